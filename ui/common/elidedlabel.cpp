#include "ui/common/elidedlabel.h"

#include <QPainter>

namespace mutalens {

ElidedLabel::ElidedLabel(const char* role, Qt::TextElideMode mode) : m_mode(mode)
{
    setTextFormat(Qt::PlainText);
    setProperty("role", role);
}

void ElidedLabel::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.drawText(contentsRect(), static_cast<int>(alignment()),
                     fontMetrics().elidedText(text(), m_mode, contentsRect().width() + 1));
}

} // namespace mutalens
