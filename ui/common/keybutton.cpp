#include "ui/common/keybutton.h"

#include "ui/common/theme.h"

#include <QAction>
#include <QPainter>

namespace mutalens {

KeyButton::KeyButton(QAction* action, const char* role)
    : m_key(action->shortcut().toString(QKeySequence::NativeText).replace(u'+', u' '))
{
    setObjectName(action->objectName());
    setProperty("role", role);
    setCursor(Qt::PointingHandCursor);
    setFocusPolicy(Qt::TabFocus);
    const auto follow = [this, action] {
        setText(action->iconText());
        setToolTip(action->statusTip());
        setEnabled(action->isEnabled());
    };
    connect(action, &QAction::changed, this, follow);
    connect(this, &QPushButton::clicked, action, &QAction::trigger);
    follow();
}

QSize KeyButton::sizeHint() const
{
    return QPushButton::sizeHint() + QSize(capWidth() + 3, 0);
}

void KeyButton::paintEvent(QPaintEvent* event)
{
    QPushButton::paintEvent(event);
    constexpr int kCapHeight = 16;
    const QRectF cap(width() - capWidth() - 7.5, std::floor((height() - kCapHeight) / 2.0) + 0.5, capWidth(),
                     kCapHeight - 1);
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(theme().control);
    painter.drawRoundedRect(cap, 3, 3);
    painter.setFont(smallFont());
    painter.setPen(isEnabled() ? theme().muted : theme().faint);
    painter.drawText(cap, Qt::AlignCenter, m_key);
}

int KeyButton::capWidth() const
{
    return QFontMetrics(smallFont()).horizontalAdvance(m_key) + 9;
}

} // namespace mutalens
