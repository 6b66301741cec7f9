#include "ui/common/widgets.h"

#include "ui/common/celldelegate.h"

#include <QHeaderView>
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
    return text.isEmpty() ? text : "<p style='white-space:pre-wrap'>" + text.toHtmlEscaped() + "</p>";
}

QString withoutMnemonic(QString text)
{
    return text.replace(u'&', "&&");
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
    view->setAccessibleName(name);
    view->setUniformRowHeights(true);
    view->setRootIsDecorated(false);
    view->setHeaderHidden(true);
    view->setEditTriggers(QAbstractItemView::NoEditTriggers);
    view->setItemDelegate(new CellDelegate(view));
    view->setIndentation(14);
    return view;
}

void setColumnWidths(QTreeView* view, const std::vector<int>& widthsAfterFirst)
{
    QHeaderView* header = view->header();
    header->setStretchLastSection(false);
    header->setMinimumSectionSize(20);
    header->setSectionResizeMode(0, QHeaderView::Stretch);
    for (int column = 1; column <= std::ssize(widthsAfterFirst); ++column)
        header->resizeSection(column, widthsAfterFirst[column - 1]);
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
