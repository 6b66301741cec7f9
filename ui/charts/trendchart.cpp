#include "ui/charts/trendchart.h"

#include "core/history/trend.h"
#include "ui/common/theme.h"

#include <qcustomplot.h>

namespace mutalens {
namespace {

constexpr int kLabelRoom = 92;
constexpr int kLabelHeight = 15;
constexpr int kPixelsPerTick = 130;
constexpr size_t kMostMarkedPoints = 40;
constexpr double kSecondsPerDay = 86'400;

} // namespace

struct TrendChart::Series {
    QString name;
    QColor colour;
    qreal width = 1.6;
    std::function<std::optional<double>(const Counts&)> value;
};

TrendChart::TrendChart(bool zooms) : Chart(Tr::tr("Trend of EQS and its factors"))
{
    plot().axisRect()->setMinimumMargins({0, 10, kLabelRoom, 0});
    if (!zooms)
        return;
    plot().setInteractions(QCP::iRangeZoom | QCP::iRangeDrag);
    plot().axisRect()->setRangeZoom(Qt::Horizontal);
    plot().axisRect()->setRangeDrag(Qt::Horizontal);
    connect(&plot(), &QCustomPlot::mouseDoubleClick, this, &TrendChart::showAll, Qt::QueuedConnection);
    connect(plot().xAxis, qOverload<const QCPRange&>(&QCPAxis::rangeChanged), this, [this](const QCPRange& wanted) {
        if (m_isDrawing)
            return;
        const QScopedValueRollback drawing(m_isDrawing, true);
        const auto [first, last] = wholeRange();
        const QCPRange range = wanted.bounded(first, last);
        plot().xAxis->setRange(range);
        m_zoom = {range.lower, range.upper};
        drawTicks();
    });
}

void TrendChart::setPoints(std::vector<TrendPoint> points, const View& view)
{
    if (view.isByCommit) {
        QSet<QString> seen;
        std::ranges::reverse(points);
        std::erase_if(points, [&](const TrendPoint& point) {
            const bool isRepeat = seen.contains(point.run.commit) && !point.run.commit.isEmpty();
            seen.insert(point.run.commit);
            return isRepeat;
        });
        std::ranges::reverse(points);
    }
    if (points.size() != m_points.size() || view.isByCommit != m_view.isByCommit)
        m_zoom.reset();
    m_points = std::move(points);
    m_view = view;
    redraw();
}

QPoint TrendChart::pixelOf(int point) const
{
    return {qRound(plot().xAxis->coordToPixel(keyOf(point))), plot().axisRect()->center().y()};
}

void TrendChart::showAll()
{
    m_zoom.reset();
    redraw();
}

std::vector<TrendChart::Series> TrendChart::allSeries() const
{
    const Theme& colours = theme();
    const auto points = [](Ratio (Counts::*figure)() const) {
        return [figure](const Counts& counts) {
            return (counts.*figure)() ? Ratio(100 * (counts.*figure)().value_or(0)) : Ratio();
        };
    };
    if (!m_view.showsVerdicts) {
        return {{Tr::tr("Coverage"), colours.good, 1.6, points(&Counts::coverage)},
                {Tr::tr("Mutation"), colours.warning, 1.6, points(&Counts::mutationScore)},
                {Tr::tr("Scope"), colours.scope, 1.6, points(&Counts::scopeCoverage)},
                {Tr::tr("EQS"), colours.accent, 3, points(&Counts::eqs)}};
    }
    std::vector<Series> series;
    for (const Verdict verdict : {Verdict::Killed, Verdict::Timeout, Verdict::NoCoverage, Verdict::Survived}) {
        series.push_back({verdictLabel(verdict),
                          verdict == Verdict::Timeout ? colours.muted : colours.colourOf(verdict), 2,
                          [verdict](const Counts& counts) { return counts[verdict]; }});
    }
    series.push_back({standingLabel(Standing::Equivalent), colours.scope, 1.6,
                      [](const Counts& counts) { return counts.equivalent; }});
    return series;
}

double TrendChart::keyOf(int point) const
{
    return m_view.isByCommit ? point : QCPAxisTickerDateTime::dateTimeToKey(m_points[point].run.started);
}

std::pair<double, double> TrendChart::wholeRange() const
{
    const double last = m_points.empty() ? 1 : keyOf(static_cast<int>(m_points.size()) - 1);
    const double span = m_points.size() < 2 ? 1 : std::max(1e-3, last - keyOf(0));
    return {last - span * 1.04, last + span * 0.01};
}

std::optional<int> TrendChart::pointNear(QPointF pixel) const
{
    if (m_points.empty() || !plot().axisRect()->rect().adjusted(-8, 0, 8, 0).contains(pixel.toPoint()))
        return std::nullopt;
    const double key = plot().xAxis->pixelToCoord(pixel.x());
    int nearest = 0;
    for (int point = 1; point < std::ssize(m_points); ++point)
        nearest = std::abs(keyOf(point) - key) <= std::abs(keyOf(nearest) - key) ? point : nearest;
    return nearest;
}

bool TrendChart::breaksBefore(int point) const
{
    return point > 0 && !m_points[point].isGap() && !m_points[point - 1].isGap()
           && !areComparable(m_points[point - 1].run, m_points[point].run);
}

void TrendChart::draw()
{
    const QScopedValueRollback drawing(m_isDrawing, true);
    const auto [first, last] = m_zoom.value_or(wholeRange());
    plot().xAxis->setRange(first, last);
    drawTicks();
    drawSeries();
    drawBreaks();
    if (!m_view.showsVerdicts) {
        drawGate(m_view.eqsGate, Tr::tr("EQS gate"), theme().accent);
        drawGate(m_view.scoreGate, Tr::tr("mutation gate"), theme().warning);
    }
    if (m_points.size() < 2) {
        addHint(m_points.empty()
                    ? Tr::tr("Each complete run adds a point here.")
                    : Tr::tr("The next complete run makes this a trend, and so does measuring earlier commits."),
                0.9);
    }
}

void TrendChart::drawTicks()
{
    const QCPRange range = plot().xAxis->range();
    const double leastApart = range.size() * kPixelsPerTick / std::max(2 * kPixelsPerTick, width() - kLabelRoom);
    const QString format =
        range.size() < 3 * kSecondsPerDay || m_view.isByCommit ? Tr::tr("d MMM HH:mm") : Tr::tr("d MMM yyyy");
    auto ticks = QSharedPointer<QCPAxisTickerText>::create();
    double free = range.upper;
    for (int point = static_cast<int>(m_points.size()) - 1; point >= 0; --point) {
        if (const RunInfo& run = m_points[point].run; keyOf(point) <= free) {
            ticks->addTick(keyOf(point), m_view.isByCommit && !run.commit.isEmpty()
                                             ? headText({.commit = run.commit})
                                             : QLocale().toString(run.started, format));
            free = keyOf(point) - leastApart;
        }
    }
    plot().xAxis->setTicker(ticks);
}

void TrendChart::drawSeries()
{
    const std::vector<Series> all = allSeries();
    double highest = m_view.showsVerdicts ? 4 : 100;
    double lowest = m_view.showsVerdicts ? 0 : std::min(m_view.eqsGate.value_or(100), m_view.scoreGate.value_or(100));
    for (const Series& series : all) {
        QVector<double> keys;
        QVector<double> values;
        for (int point = 0; point < std::ssize(m_points); ++point) {
            // An unknown figure is a gap in the line, never a zero.
            if (breaksBefore(point) || (point > 0 && m_points[point].run.branch != m_points[point - 1].run.branch)) {
                keys << keyOf(point);
                values << qQNaN();
            }
            const std::optional<double> value =
                m_points[point].isGap() ? std::nullopt : series.value(m_points[point].counts);
            highest = std::max(highest, value.value_or(0));
            lowest = std::min(lowest, value.value_or(lowest));
            keys << keyOf(point);
            values << value.value_or(qQNaN());
        }
        QCPGraph* graph = plot().addGraph();
        graph->setPen(QPen(series.colour, series.width, Qt::SolidLine, Qt::RoundCap));
        graph->setData(keys, values, true);
        graph->setAdaptiveSampling(false);
        const double dot = m_points.size() <= kMostMarkedPoints ? series.width + 3 : series.width - 1;
        graph->setScatterStyle(QCPScatterStyle(QCPScatterStyle::ssCircle, series.colour, series.colour, dot));
    }
    auto steps = QSharedPointer<QCPAxisTickerFixed>::create();
    steps->setTickStep(m_view.showsVerdicts ? 1 : 25);
    steps->setScaleStrategy(m_view.showsVerdicts ? QCPAxisTickerFixed::ssMultiples : QCPAxisTickerFixed::ssNone);
    plot().yAxis->setTicker(steps);
    // Down to a quarter that leaves room below the lowest line, so that high scores are not squeezed together.
    const double bottom = m_points.empty() ? 0 : std::clamp(std::floor((lowest - 10) / 25) * 25, 0.0, 50.0);
    plot().yAxis->setRange(bottom - (highest - bottom) * 0.02, highest + (highest - bottom) * 0.02);
    drawLabels(all);
}

void TrendChart::drawLabels(const std::vector<Series>& all)
{
    const auto last =
        std::find_if(m_points.rbegin(), m_points.rend(), [](const TrendPoint& point) { return !point.isGap(); });
    std::multimap<double, const Series*, std::greater<>> byLastValue;
    for (const Series& series : all) {
        if (const std::optional<double> value = last == m_points.rend() ? std::nullopt : series.value(last->counts))
            byLastValue.emplace(*value, &series);
    }
    const double leastApart = plot().yAxis->range().size() * kLabelHeight / std::max(kLabelHeight, height() - 40);
    double highestFree = std::numeric_limits<double>::max();
    auto below = static_cast<double>(byLastValue.size());
    for (const auto& [value, series] : byLastValue) {
        const double place =
            std::min(std::max(value, plot().yAxis->range().lower + (--below + 0.5) * leastApart), highestFree);
        highestFree = place - leastApart;
        QCPItemText* label = addText(series->name, series->colour, smallFont(QFont::Bold));
        label->setPositionAlignment(Qt::AlignLeft | Qt::AlignVCenter);
        label->setPadding({4, 0, 0, 0});
        label->position->setTypeX(QCPItemPosition::ptAxisRectRatio);
        label->position->setCoords(1, place);
    }
}

void TrendChart::drawBreaks()
{
    for (int point = 0; point < std::ssize(m_points); ++point) {
        if (!breaksBefore(point) && !m_points[point].isGap())
            continue;
        const double key = m_points[point].isGap() ? keyOf(point) : (keyOf(point - 1) + keyOf(point)) / 2;
        auto* line = new QCPItemStraightLine(&plot());
        line->point1->setCoords(key, 0);
        line->point2->setCoords(key, 1);
        line->setPen(QPen(m_points[point].isGap() ? theme().danger : theme().faint, 1, Qt::DotLine));
        if (m_points.size() > kMostMarkedPoints)
            continue;
        QCPItemText* text = addText(m_points[point].isGap() ? Tr::tr("not measured") : Tr::tr("settings changed"),
                                    theme().muted, smallFont());
        text->setClipToAxisRect(true);
        text->setRotation(-90);
        text->setPositionAlignment(Qt::AlignLeft | Qt::AlignBottom);
        text->setPadding({4, 0, 0, 2});
        text->position->setCoords(key, plot().yAxis->range().lower);
    }
}

void TrendChart::drawGate(std::optional<double> gate, const QString& name, const QColor& colour)
{
    if (!gate)
        return;
    auto* line = new QCPItemStraightLine(&plot());
    line->point1->setCoords(0, *gate);
    line->point2->setCoords(1, *gate);
    line->setPen(QPen(colour, 1, Qt::DashLine));
    QCPItemText* text = addText(name + u' ' + QLocale().toString(*gate), colour, smallFont());
    text->setPositionAlignment(Qt::AlignLeft | Qt::AlignTop);
    text->position->setTypeX(QCPItemPosition::ptAxisRectRatio);
    text->position->setCoords(0.005, *gate);
}

QString TrendChart::describeAt(QPointF pixel)
{
    const std::optional<int> near = pointNear(pixel);
    if (!near)
        return {};
    const TrendPoint& point = m_points[*near];
    QStringList lines{runText(point.run), runRemark(point),
                      breaksBefore(*near) ? Tr::tr("The settings differ from the run before.") : QString()};
    for (const Series& series : point.isGap() ? std::vector<Series>() : allSeries()) {
        const std::optional<double> value = series.value(point.counts);
        lines << series.name + u' '
                     + (value ? QLocale().toString(*value, 'f', m_view.showsVerdicts ? 0 : 1) : pointsText({}));
    }
    lines.removeAll(QString());
    return lines.join(u'\n');
}

void TrendChart::activateAt(QPointF pixel)
{
    if (const std::optional<int> point = pointNear(pixel))
        emit runChosen(m_points[*point].run.id);
}

} // namespace mutalens
