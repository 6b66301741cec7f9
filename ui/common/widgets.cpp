#include "ui/common/widgets.h"

#include "ui/common/celldelegate.h"

#include <QAction>
#include <QFileDialog>
#include <QHeaderView>
#include <QRegularExpression>
#include <QStyle>

namespace mutalens {
namespace {

template <typename Layout>
Layout* layoutOf(std::initializer_list<QWidget*> items, QMargins margins, int spacing)
{
    auto* layout = new Layout;
    layout->setContentsMargins(margins);
    layout->setSpacing(spacing);
    for (QWidget* item : items) {
        if (item)
            layout->addWidget(item);
        else
            layout->addStretch(1);
    }
    return layout;
}

} // namespace

void setRole(QWidget* widget, const char* role)
{
    widget->setProperty("role", role);
    widget->style()->unpolish(widget);
    widget->style()->polish(widget);
}

QLabel* makeLabel(const QString& text, const char* role)
{
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    label->setProperty("role", role);
    return label;
}

QLabel* makeParagraph(const QString& text, const char* role)
{
    QLabel* label = makeLabel(text, role);
    label->setWordWrap(true);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    // A long word must not widen the window.
    label->setMinimumWidth(1);
    return label;
}

QLabel* makeSectionTitle(const QString& text)
{
    return makeLabel(QLocale().toUpper(text), "section");
}

QString plainToolTip(const QString& text)
{
    constexpr int kLongestUnwrapped = 100;
    const bool wraps =
        std::ranges::any_of(text.split(u'\n'), [](const QString& line) { return line.size() > kLongestUnwrapped; });
    return text.isEmpty()
               ? text
               : QString("<p style='white-space:%1'>%2</p>").arg(wraps ? "pre-wrap" : "pre", text.toHtmlEscaped());
}

QString withoutMnemonic(QString text)
{
    return text.replace(u'&', "&&");
}

QString commandTitle(const QAction* action)
{
    static const QRegularExpression mnemonic("&(.)");
    return action->text().replace(mnemonic, R"(\1)");
}

QString keysText(const QAction* action)
{
    return action->shortcut().toString(QKeySequence::NativeText);
}

QPushButton* makeButton(const QString& text, const char* role)
{
    auto* button = new QPushButton(text);
    button->setProperty("role", role);
    button->setCursor(Qt::PointingHandCursor);
    button->setFocusPolicy(Qt::TabFocus);
    return button;
}

QFrame* makeFrame(const char* role, QLayout* layout)
{
    auto* frame = new QFrame;
    frame->setProperty("role", role);
    frame->setLayout(layout);
    return frame;
}

QLabel* makePanelTitle(const QString& text)
{
    QLabel* title = makeSectionTitle(text);
    title->setContentsMargins(12, 12, 12, 8);
    return title;
}

QLineEdit* makeField(const QString& hint, const char* name)
{
    auto* field = new QLineEdit;
    field->setObjectName(name);
    field->setPlaceholderText(hint);
    field->setAccessibleName(hint);
    return field;
}

QSplitter* makeSplitter(Qt::Orientation orientation, const char* name, std::initializer_list<QWidget*> parts,
                        const QList<int>& sizes)
{
    auto* splitter = new QSplitter(orientation);
    splitter->setObjectName(name);
    splitter->setHandleWidth(1);
    splitter->setChildrenCollapsible(false);
    for (QWidget* part : parts)
        splitter->addWidget(part);
    splitter->setSizes(sizes);
    return splitter;
}

QFrame* makeCard(const QString& title, QWidget* content)
{
    QLabel* heading = makeSectionTitle(title);
    heading->setContentsMargins(6, 0, 0, 0);
    QVBoxLayout* layout = columnOf({heading, content}, {7, 12, 7, 7}, 8);
    layout->setStretch(1, 1);
    return makeFrame("card", layout);
}

QTreeView* makeRowView(const QString& name)
{
    auto* view = new QTreeView;
    styleAsRows(view, name);
    return view;
}

void styleAsRows(QTreeView* view, const QString& name)
{
    view->setAccessibleName(name);
    view->setUniformRowHeights(true);
    view->setRootIsDecorated(false);
    view->setHeaderHidden(true);
    view->setEditTriggers(QAbstractItemView::NoEditTriggers);
    view->setItemDelegate(new CellDelegate(view));
    view->setIndentation(14);
}

QComboBox* makeChoice(const char* name, const QString& title, const QList<std::pair<const char*, QString>>& choices)
{
    auto* box = new QComboBox;
    box->setObjectName(name);
    box->setAccessibleName(title);
    box->setProperty("role", "small");
    for (const auto& [choice, text] : choices)
        box->addItem(text, choice);
    return box;
}

QLayout* masterAndDetail(const char* name, QWidget* top, QWidget* left, QWidget* right)
{
    QHBoxLayout* below = rowOf({}, {}, 12);
    below->addWidget(left, 5);
    below->addWidget(right, 3);
    QSplitter* splitter = makeSplitter(Qt::Vertical, name, {top, makeFrame("", below)}, {5400, 4600});
    splitter->setProperty("role", "between-cards");
    splitter->setHandleWidth(12);
    return columnOf({splitter}, {14, 14, 14, 14});
}

void askWhereToSave(QWidget* parent, const QString& title, const QString& fileName, const QStringList& filters,
                    const std::function<void(const QString&)>& save)
{
    auto* dialog = new QFileDialog(parent, title, QDir::home().filePath(fileName));
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setNameFilters(filters);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    const auto follow = [dialog](const QString& filter) {
        dialog->setDefaultSuffix(filter.section("*.", -1).remove(u')'));
    };
    follow(filters.front());
    QObject::connect(dialog, &QFileDialog::filterSelected, dialog, follow);
    QObject::connect(dialog, &QFileDialog::fileSelected, parent, save);
    dialog->open();
}

void setColumnWidths(QTreeView* view, const std::vector<int>& widthsAfterFirst)
{
    QHeaderView* header = view->header();
    header->setStretchLastSection(false);
    header->setMinimumSectionSize(20);
    header->setSectionResizeMode(0, QHeaderView::Stretch);
    for (int column = 1; column <= std::ssize(widthsAfterFirst); ++column) {
        if (widthsAfterFirst[column - 1] == 0)
            header->setSectionResizeMode(column, QHeaderView::Stretch);
        else
            header->resizeSection(column, widthsAfterFirst[column - 1]);
    }
}

void onRowChosen(QTreeView* view, const std::function<void(const QModelIndex&)>& handler)
{
    view->viewport()->setCursor(Qt::PointingHandCursor);
    QObject::connect(view, &QTreeView::clicked, view, handler);
    QObject::connect(view, &QTreeView::activated, view, handler);
}

QHBoxLayout* rowOf(std::initializer_list<QWidget*> items, QMargins margins, int spacing)
{
    return layoutOf<QHBoxLayout>(items, margins, spacing);
}

QVBoxLayout* columnOf(std::initializer_list<QWidget*> items, QMargins margins, int spacing)
{
    return layoutOf<QVBoxLayout>(items, margins, spacing);
}

} // namespace mutalens
