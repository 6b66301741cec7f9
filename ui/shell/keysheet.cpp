#include "ui/shell/keysheet.h"

#include "ui/common/widgets.h"

#include <QGridLayout>
#include <QKeyEvent>
#include <QMenuBar>

namespace mutalens {

KeySheet::KeySheet(const QMenuBar& menus, QWidget* window) : QFrame(window), m_focusBefore(window->focusWidget())
{
    constexpr int kRowsPerColumn = 23;
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(22, 12, 22, 18);
    grid->setHorizontalSpacing(14);
    grid->setVerticalSpacing(5);
    int row = 0;
    int column = 0;
    for (const QAction* menu : menus.actions()) {
        QList<QAction*> actions = menu->menu()->actions();
        actions.removeIf([](const QAction* action) { return action->shortcuts().isEmpty(); });
        if (row > 0 && row + actions.size() >= kRowsPerColumn) {
            row = 0;
            grid->setColumnMinimumWidth(column + 2, 10);
            column += 3;
        }
        QLabel* title = makeSectionTitle(menu->iconText());
        title->setAlignment(Qt::AlignBottom);
        grid->addWidget(title, row++, column, 1, 2);
        for (const QAction* action : actions) {
            grid->addWidget(makeLabel(keysText(action), "keys"), row, column, Qt::AlignLeft);
            grid->addWidget(makeLabel(commandTitle(action)), row++, column + 1);
        }
    }
    setObjectName("keys");
    setRole(this, "overlay");
    adjustSize();
    move(window->rect().center() - rect().center());
    show();
    setFocus();
}

bool KeySheet::event(QEvent* event)
{
    const QEvent::Type type = event->type();
    if (type == QEvent::ShortcutOverride) {
        event->accept();
        return true;
    }
    if (type != QEvent::KeyPress && type != QEvent::MouseButtonPress && type != QEvent::FocusOut)
        return QFrame::event(event);
    if (type != QEvent::FocusOut && m_focusBefore)
        m_focusBefore->setFocus();
    hide();
    deleteLater();
    return true;
}

} // namespace mutalens
