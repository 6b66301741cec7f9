#include "ui/shell/palette.h"

#include "ui/common/celltable.h"
#include "ui/common/widgets.h"
#include "ui/shell/projectsession.h"

#include <QAction>
#include <QApplication>
#include <QKeyEvent>

namespace mutalens {
namespace {

constexpr size_t kMostFound = 60;

/// Smaller is nearer: the start of a name, then anywhere, then letters in order with gaps.
std::optional<int> distanceOf(const QString& word, const QString& title, const QString& remark)
{
    if (const qsizetype at = title.lastIndexOf(word, -1, Qt::CaseInsensitive); at >= 0)
        return at == 0 || !title[at - 1].isLetterOrNumber() ? 0 : 1;
    if (remark.contains(word, Qt::CaseInsensitive))
        return 2;
    qsizetype at = 0;
    const bool hasLetters = std::ranges::all_of(word, [&](QChar letter) {
        at = title.indexOf(letter, at, Qt::CaseInsensitive) + 1;
        return at > 0;
    });
    return hasLetters ? std::optional(3) : std::nullopt;
}

} // namespace

Palette::Palette(const ProjectSession& session, QWidget* window)
    : QFrame(window), m_session(session),
      m_field(makeField(Tr::tr("A file, a method, a command, or :line"), "paletteText")),
      m_table(new CellTable({{}, {}}, this)), m_list(makeRowView(Tr::tr("Found")))
{
    m_list->setObjectName("paletteList");
    m_list->setModel(m_table);
    m_list->setFocusPolicy(Qt::NoFocus);
    setColumnWidths(m_list, {250});
    setLayout(columnOf({m_field, m_list}, {10, 10, 10, 10}, 8));
    setRole(this, "overlay");
    hide();
    m_field->installEventFilter(this);
    connect(m_field, &QLineEdit::textChanged, this, &Palette::search);
    connect(m_field, &QLineEdit::returnPressed, this, [this] { take(m_list->currentIndex().row()); });
    connect(m_list, &QTreeView::clicked, this, [this](const QModelIndex& index) { take(index.row()); });
}

void Palette::open(const QList<QAction*>& commands, const QString& text)
{
    m_entries.clear();
    for (QAction* command : commands) {
        if (command->isEnabled())
            m_entries.push_back({.title = commandTitle(command), .remark = keysText(command), .command = command});
    }
    for (const SourceFile& file : m_session.state().files) {
        m_entries.push_back({.title = file.path, .path = file.path});
        for (const Method& method : file.methods)
            m_entries.push_back({method.qualifiedName(), file.path, file.path, method.line});
    }
    const QSize size = QSize(660, 420).boundedTo(parentWidget()->size() - QSize(40, 100));
    setGeometry(QRect(QPoint((parentWidget()->width() - size.width()) / 2, 66), size));
    if (!isVisible())
        m_focusBefore = QApplication::focusWidget();
    m_field->setText(text);
    search(text);
    show();
    raise();
    m_field->setFocus();
}

bool Palette::eventFilter(QObject* /*field*/, QEvent* event)
{
    if (event->type() == QEvent::FocusOut)
        hide();
    const auto* key = dynamic_cast<QKeyEvent*>(event);
    if (key && key->key() == Qt::Key_Escape) {
        event->accept();
        if (event->type() == QEvent::KeyPress)
            dismiss();
        return true;
    }
    const bool movesInList =
        key && event->type() == QEvent::KeyPress
        && QList<int>{Qt::Key_Up, Qt::Key_Down, Qt::Key_PageUp, Qt::Key_PageDown}.contains(key->key());
    return movesInList && QCoreApplication::sendEvent(m_list, event);
}

void Palette::search(const QString& text)
{
    static const QRegularExpression withLine(R"(^(.*?):(\d{0,9})$)");
    const QRegularExpressionMatch line = withLine.match(text.trimmed());
    const QStringList words = (line.hasMatch() ? line.captured(1) : text).split(u' ', Qt::SkipEmptyParts);
    std::vector<std::tuple<int, qsizetype, size_t>> ranked;
    for (size_t index = 0; index < m_entries.size() && !(line.hasMatch() && words.isEmpty()); ++index) {
        const Entry& entry = m_entries[index];
        int sum = 0;
        const auto matches = [&](const QString& word) {
            const std::optional<int> distance = distanceOf(word, entry.title, entry.command ? QString() : entry.remark);
            sum += distance.value_or(0);
            return distance.has_value();
        };
        if ((!line.hasMatch() || entry.title == entry.path) && std::ranges::all_of(words, matches))
            ranked.emplace_back(sum, words.isEmpty() ? 0 : entry.title.size(), index);
    }
    std::ranges::sort(ranked);
    ranked.resize(std::min(ranked.size(), kMostFound));

    m_found.clear();
    if (line.hasMatch() && words.isEmpty())
        m_found.push_back({Tr::tr("Go to line %1").arg(line.captured(2))});
    for (const auto& [distance, length, index] : ranked)
        m_found.push_back(m_entries[index]);
    std::vector<CellTable::Row> rows;
    for (Entry& entry : m_found) {
        entry.line = line.hasMatch() ? std::max(1, line.captured(2).toInt()) : entry.line;
        rows.push_back({{.text = entry.title, .isCode = !entry.path.isEmpty()}, {entry.remark, Tone::Muted, true}});
    }
    if (rows.empty())
        rows.push_back({{Tr::tr("Nothing found"), Tone::Muted}, {}});
    m_table->setRows(std::move(rows));
    m_list->setCurrentIndex(m_table->index(0, 0));
}

void Palette::take(int row)
{
    if (row < 0 || row >= std::ssize(m_found))
        return;
    const Entry entry = m_found[row];
    dismiss();
    if (entry.command)
        entry.command->trigger();
    else
        emit placeChosen(entry.path, entry.line);
}

void Palette::dismiss()
{
    if (m_focusBefore)
        m_focusBefore->setFocus();
    hide();
}

} // namespace mutalens
