#include "ui/trends/trendchart.h"

#include "core/base/tr.h"
#include "core/triage/wording.h"
#include "ui/common/theme.h"
#include "ui/common/widgets.h"

#include <qcustomplot.h>

namespace mutalens {
namespace {

constexpr int kLabelRoom = 84;
constexpr int kLabelHeight = 15;
constexpr int kPixelsPerDate = 130;
constexpr size_t kMostMarkedPoints = 40;

struct Series {
    QString name;
    QColor colour;
    qreal width = 1.6;
    Ratio (Counts::*ratio)() const = nullptr;
};

std::array<Series, 4> allSeries()
{
    const Theme& colours = theme();
    return {Series{Tr::tr("Coverage"), colours.good, 1.6, &Counts::coverage},
            Series{Tr::tr("Mutation"), colours.warning, 1.6, &Counts::mutationScore},
            Series{Tr::tr("Scope"), colours.scope, 1.6, &Counts::scopeCoverage},
            Series{Tr::tr("EQS"), colours.accent, 3, &Counts::eqs}};
}

QCPItemText* addText(QCustomPlot* plot, const QString& text, const QColor& colour, const QFont& font)
{
    auto* item = new QCPItemText(plot);
    item->setText(text);
    item->setColor(colour);
    item->setFont(font);
    item->setClipToAxisRect(false);
    return item;
}

} // namespace

TrendChart::TrendChart() : m_plot(new QCustomPlot)
{
    setAccessibleName(Tr::tr("Trend of EQS and its factors"));
    setLayout(columnOf({m_plot}));
    setMinimumHeight(180);
    m_plot->setFocusPolicy(Qt::NoFocus);
    m_plot->axisRect()->setMinimumMargins({0, 10, kLabelRoom, 0});
    connect(m_plot, &QCustomPlot::mouseMove, this, &TrendChart::describePointAt);
}

void TrendChart::setPoints(std::vector<TrendPoint> points)
{
    m_points = std::move(points);
    redraw();
}

void TrendChart::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::StyleChange)
        redraw();
}

void TrendChart::resizeEvent(QResizeEvent* /*event*/)
{
    redraw();
}

void TrendChart::redraw()
{
    m_plot->clearGraphs();
    m_plot->clearItems();
    m_plot->setBackground(theme().surface);
    drawAxes();
    drawSeries();
    if (m_points.size() < 2) {
        const QString hint = m_points.empty() ? Tr::tr("Each complete run adds a point here.")
                                              : Tr::tr("After the next complete run, this becomes a trend.");
        QCPItemText* text = addText(m_plot, hint, theme().muted, font());
        text->position->setType(QCPItemPosition::ptAxisRectRatio);
        text->position->setCoords(0.5, 0.87);
    }
    m_plot->replot(QCustomPlot::rpQueuedReplot);
}

void TrendChart::drawAxes()
{
    const auto count = static_cast<int>(m_points.size());
    auto dates = QSharedPointer<QCPAxisTickerText>::create();
    const bool isWithinDays = count > 0 && m_points.front().run.started.daysTo(m_points.back().run.started) < 3;
    for (int index = count - 1; index >= 0; index -= 1 + count * kPixelsPerDate / std::max(kPixelsPerDate, width()))
        dates->addTick(index, QLocale().toString(m_points[index].run.started,
                                                 isWithinDays ? Tr::tr("d MMM HH:mm") : Tr::tr("d MMM yyyy")));
    auto quarters = QSharedPointer<QCPAxisTickerFixed>::create();
    quarters->setTickStep(25);

    const double last = std::max(1, count - 1);
    m_plot->xAxis->setTicker(dates);
    m_plot->xAxis->setRange(count - 1 - last * 1.04, count - 1 + last * 0.01);
    m_plot->xAxis->grid()->setVisible(false);
    m_plot->yAxis->setTicker(quarters);
    m_plot->yAxis->setRange(-2, 102);
    m_plot->yAxis->grid()->setPen(QPen(theme().chip));
    m_plot->yAxis->grid()->setZeroLinePen(QPen(theme().border));
    for (QCPAxis* axis : {m_plot->xAxis, m_plot->yAxis}) {
        axis->setBasePen(Qt::NoPen);
        axis->setTickPen(Qt::NoPen);
        axis->setSubTicks(false);
        axis->setTickLabelFont(smallFont());
        axis->setTickLabelColor(theme().muted);
    }
}

void TrendChart::drawSeries()
{
    std::multimap<double, Series, std::greater<>> byLastValue;
    for (const Series& series : allSeries()) {
        QCPGraph* graph = m_plot->addGraph();
        graph->setPen(QPen(series.colour, series.width));
        if (m_points.size() <= kMostMarkedPoints)
            graph->setScatterStyle(
                QCPScatterStyle(QCPScatterStyle::ssCircle, series.colour, series.colour, series.width + 3));
        // An unknown figure is a gap in the line, never a zero.
        for (const TrendPoint& point : m_points)
            graph->addData(graph->dataCount(), 100 * (point.counts.*series.ratio)().value_or(qQNaN()));
        if (const Ratio last = m_points.empty() ? Ratio() : (m_points.back().counts.*series.ratio)())
            byLastValue.emplace(100 * *last, series);
    }

    const double leastApart = 104.0 * kLabelHeight / std::max(kLabelHeight, height() - 40);
    double highestFree = std::numeric_limits<double>::max();
    auto below = static_cast<double>(byLastValue.size());
    for (const auto& [value, series] : byLastValue) {
        const double place = std::min(std::max(value, --below * leastApart), highestFree);
        highestFree = place - leastApart;
        QCPItemText* label = addText(m_plot, series.name, series.colour, smallFont(QFont::Bold));
        label->setPositionAlignment(Qt::AlignLeft | Qt::AlignVCenter);
        label->setPadding({10, 0, 0, 0});
        label->position->setCoords(static_cast<double>(m_points.size() - 1), place);
    }
}

void TrendChart::describePointAt(const QMouseEvent* event)
{
    if (m_points.empty())
        return;
    const TrendPoint& point = m_points[std::clamp(qRound(m_plot->xAxis->pixelToCoord(event->position().x())), 0,
                                                  static_cast<int>(m_points.size()) - 1)];
    const QString text = QString("%1  %2\n%3 %4")
                             .arg(QLocale().toString(point.run.started, QLocale::ShortFormat), headText(point.run),
                                  productText(point.counts), Tr::tr("EQS %1").arg(eqsText(point.counts)));
    QToolTip::showText(event->globalPosition().toPoint(), plainToolTip(text), m_plot);
}

} // namespace mutalens
