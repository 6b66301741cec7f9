#include "ui/charts/chart.h"

#include "ui/common/theme.h"
#include "ui/common/widgets.h"

#include <qcustomplot.h>

namespace mutalens {

Chart::Chart(const QString& name) : m_plot(new QCustomPlot)
{
    setAccessibleName(name);
    setLayout(columnOf({m_plot}));
    setMinimumHeight(150);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    m_plot->setObjectName("plot");
    m_plot->setFocusPolicy(Qt::NoFocus);
    m_plot->setPlottingHint(QCP::phFastPolylines);
    connect(m_plot, &QCustomPlot::mouseMove, this, [this](const QMouseEvent* event) {
        const QString text = event->buttons() == Qt::NoButton ? describeAt(event->position()) : QString();
        m_plot->setCursor(text.isEmpty() ? Qt::ArrowCursor : Qt::PointingHandCursor);
        QToolTip::showText(event->globalPosition().toPoint(), plainToolTip(text), m_plot);
    });
    connect(m_plot, &QCustomPlot::mousePress, this, [this](const QMouseEvent* event) { m_pressed = event->pos(); });
    connect(m_plot, &QCustomPlot::mouseRelease, this, [this](const QMouseEvent* event) {
        // What it leads to may redraw the plot, which is still handling the event.
        if (event->button() == Qt::LeftButton
            && (event->pos() - m_pressed).manhattanLength() < QApplication::startDragDistance())
            QMetaObject::invokeMethod(
                this, [this, pixel = event->position()] { activateAt(pixel); }, Qt::QueuedConnection);
    });
}

Result<void> Chart::save(const QString& path)
{
    constexpr double kSharpness = 2;
    return attempt([&] {
        if (!(path.endsWith(".pdf", Qt::CaseInsensitive) ? m_plot->savePdf(path)
                                                         : m_plot->savePng(path, 0, 0, kSharpness)))
            failInput(Tr::tr("Cannot write %1. Check that you may write there.").arg(path));
    });
}

void Chart::redraw()
{
    m_plot->clearPlottables();
    m_plot->clearItems();
    m_plot->setBackground(theme().surface);
    m_plot->xAxis->grid()->setVisible(false);
    m_plot->yAxis->grid()->setPen(QPen(theme().chip));
    m_plot->yAxis->grid()->setZeroLinePen(QPen(theme().border));
    for (QCPAxis* axis : {m_plot->xAxis, m_plot->yAxis}) {
        axis->setBasePen(Qt::NoPen);
        axis->setTickPen(Qt::NoPen);
        axis->setSubTicks(false);
        // Or a commit such as c6320e0 would be set as a power of ten.
        axis->setNumberFormat("g");
        axis->setTickLabelFont(smallFont());
        axis->setTickLabelColor(theme().muted);
        axis->setLabelFont(smallFont());
        axis->setLabelColor(theme().muted);
    }
    draw();
    m_plot->replot(QCustomPlot::rpQueuedReplot);
}

QCPItemText* Chart::addText(const QString& text, const QColor& colour, const QFont& font) const
{
    auto* item = new QCPItemText(m_plot);
    item->setText(text);
    item->setColor(colour);
    item->setFont(font);
    item->setClipToAxisRect(false);
    return item;
}

void Chart::addHint(const QString& hint, double shareFromTop) const
{
    QCPItemText* text = addText(hint, theme().muted, font());
    text->position->setType(QCPItemPosition::ptAxisRectRatio);
    text->position->setCoords(0.5, shareFromTop);
}

void Chart::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::StyleChange && isVisible())
        redraw();
}

void Chart::resizeEvent(QResizeEvent* /*event*/)
{
    redraw();
}

void Chart::showEvent(QShowEvent* /*event*/)
{
    redraw();
}

} // namespace mutalens
