#include "ui/triage/filetreemodel.h"

#include "core/triage/wording.h"
#include "ui/common/widgets.h"
#include "ui/shell/projectsession.h"

#include <QDir>

namespace mutalens {
namespace {

constexpr int kColumns = 4;

QString parentOf(const QString& path)
{
    return path.section(u'/', 0, -2);
}

/// Those below `common`, in order. One that holds only another folder shares that one's row, as in `src/main/java`.
QStringList foldersWorthARow(const QStringList& files, const QString& common)
{
    std::map<QString, QSet<QString>> children;
    for (const QString& file : files) {
        for (QString path = file; parentOf(path).size() > common.size(); path = parentOf(path))
            children[parentOf(path)] << path;
    }
    QStringList folders;
    for (const auto& [folder, inside] : children) {
        if (inside.size() > 1 || !children.contains(*inside.begin()))
            folders << folder;
    }
    return folders;
}

} // namespace

FileTreeModel::FileTreeModel(const ProjectSession& session, QObject* parent)
    : QStandardItemModel(0, kColumns, parent), m_session(session)
{
}

bool FileTreeModel::reload()
{
    QStringList paths{m_session.project().root};
    for (const SourceFile& file : m_session.state().files) {
        if (!file.statements.empty() || !file.mutants.empty() || file.reportedCoverage)
            paths << file.path;
    }
    const bool isOther = std::exchange(m_paths, paths) != paths;
    if (isOther) {
        setRowCount(0);
        m_rows.clear();
        // Every file lies below this folder, so it needs no rows of its own.
        QString common = parentOf(paths.value(1));
        while (!common.isEmpty() && !paths.back().startsWith(common + u'/'))
            common = parentOf(common);
        addRow(invisibleRootItem(), {}, common.isEmpty() ? QDir(paths.front()).dirName() : common);

        for (const QString& path : foldersWorthARow(paths.mid(1), common) + paths.mid(1)) {
            QString parent = parentOf(path);
            while (!m_rows.contains(parent))
                parent = parentOf(parent);
            addRow(m_rows[parent], path,
                   path.mid(std::max(parent.size(), common.size())).section(u'/', 0, -1, QString::SectionSkipEmpty));
        }
    }
    refresh();
    return isOther;
}

void FileTreeModel::refresh()
{
    for (const auto& [path, item] : m_rows) {
        if (path.isEmpty())
            emit dataChanged(index(0, 1), index(0, kColumns - 1));
        if (item->hasChildren())
            emit dataChanged(index(0, 1, item->index()), index(item->rowCount() - 1, kColumns - 1, item->index()));
    }
}

QModelIndex FileTreeModel::indexOf(const QString& path) const
{
    const auto found = m_rows.find(path);
    return found == m_rows.end() ? QModelIndex() : found->second->index();
}

QVariant FileTreeModel::data(const QModelIndex& index, int role) const
{
    const bool isFigure =
        role == Qt::DisplayRole || role == BarRole || role == ToneRole || role == Qt::TextAlignmentRole;
    if (!index.isValid() || (role != Qt::ToolTipRole && (index.column() == 0 || !isFigure)))
        return QStandardItemModel::data(index, role);
    const QString path = QStandardItemModel::data(index, PathRole).toString();
    const int file = m_session.state().fileIndex(path);
    if (index.column() == 1 && role != Qt::ToolTipRole) {
        const Listing& listing = m_session.listing();
        const int listed =
            file >= 0 ? static_cast<int>(listing.listedIn(file).size()) : listing.countIn(m_session.state(), path);
        return Cell::ofCount(listed,
                             std::ranges::all_of(listing.filter().verdicts, isUndetected) ? Tone::Danger : Tone::Plain)
            .data(role);
    }
    const Counts counts = file >= 0 ? m_session.countsOfFile(file) : m_session.counts(path);
    if (role == Qt::ToolTipRole) {
        return plainToolTip((path + u'\n' + Tr::tr("%Ln open mutant(s)", nullptr, counts.open()) + u'\n'
                             + productText(counts) + u' ' + Tr::tr("EQS %1").arg(eqsText(counts)))
                                .trimmed());
    }
    return (index.column() == 2
                ? Cell::ofBar(counts.foreignFiles > 0 && counts.isEqsApplicable() ? counts.eqsCeiling() : counts.eqs())
                : Cell{eqsFigure(counts), Tone::Muted, true})
        .data(role);
}

void FileTreeModel::addRow(QStandardItem* parent, const QString& path, const QString& name)
{
    QList<QStandardItem*> items;
    for (int column = 0; column < kColumns; ++column) {
        items << new QStandardItem(column == 0 ? name : QString());
        items.back()->setData(path, PathRole);
    }
    m_rows[path] = items.front();
    parent->appendRow(items);
}

} // namespace mutalens
