#include "ui/triage/filetreemodel.h"

#include "core/triage/wording.h"
#include "ui/common/celldelegate.h"
#include "ui/shell/projectsession.h"

#include <QDir>

#include <set>

namespace mutalens {
namespace {

constexpr int kColumns = 4;

QString parentOf(const QString& path)
{
    return path.section(u'/', 0, -2);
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
        if (!file.statements.empty())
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

        const auto parentItem = [&](const QString& path) {
            return m_rows.at(parentOf(path) == common ? QString() : parentOf(path)).front();
        };
        for (const auto& [folder, counts] : countFolders(m_session.state())) {
            if (counts.lines > 0 && folder.size() > common.size())
                addRow(parentItem(folder), folder, folder.section(u'/', -1));
        }
        for (const QString& path : paths.mid(1))
            addRow(parentItem(path), path, path.section(u'/', -1));
    }
    for (const auto& [path, items] : m_rows)
        refresh(path);
    return isOther;
}

void FileTreeModel::refresh(const std::vector<MutantRef>& judged)
{
    std::set<QString> paths{QString()};
    for (const MutantRef ref : judged) {
        for (QString path = m_session.state().files[ref.file].path; paths.insert(path).second;)
            path = parentOf(path);
    }
    for (const QString& path : paths) {
        if (m_rows.contains(path))
            refresh(path);
    }
}

QModelIndex FileTreeModel::indexOf(const QString& path) const
{
    const auto found = m_rows.find(path);
    return found == m_rows.end() ? QModelIndex() : found->second.front()->index();
}

void FileTreeModel::addRow(QStandardItem* parent, const QString& path, const QString& name)
{
    QList<QStandardItem*>& items = m_rows[path];
    for (int column = 0; column < kColumns; ++column) {
        items << new QStandardItem(column == 0 ? name : QString());
        items.back()->setData(path, PathRole);
    }
    parent->appendRow(items);
}

void FileTreeModel::refresh(const QString& path)
{
    const int file = m_session.fileIndex(path);
    const Counts counts = file >= 0 ? m_session.countsOfFile(file) : m_session.counts(path);
    const QList<QStandardItem*>& items = m_rows.at(path);
    const std::array<Cell, kColumns> cells{Cell{items.front()->text()},
                                           Cell::ofCount(counts.undetected(), Tone::Danger), Cell::ofBar(counts.eqs()),
                                           Cell{pointsText(counts.eqs()), Tone::Muted, true}};
    const QString toolTip = Tr::tr("%Ln undetected mutant(s)", nullptr, counts.undetected()) + u'\n'
                            + productText(counts) + u' ' + Tr::tr("EQS %1").arg(eqsText(counts));
    for (int column = 0; column < kColumns; ++column) {
        Cell cell = cells.at(column);
        cell.toolTip = toolTip;
        for (const int role :
             std::initializer_list<int>{Qt::DisplayRole, Qt::TextAlignmentRole, Qt::ToolTipRole, ToneRole, BarRole})
            items[column]->setData(cell.data(role), role);
    }
}

} // namespace mutalens
