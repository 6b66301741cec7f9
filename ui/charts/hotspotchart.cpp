#include "ui/charts/hotspotchart.h"

#include "ui/common/theme.h"

#include <qcustomplot.h>

namespace mutalens {
namespace {

constexpr int kHottest = 3;
constexpr size_t kMostBubbles = 400;

} // namespace

HotSpotChart::HotSpotChart() : Chart(Tr::tr("Open mutants against commits, for each file"))
{
    plot().axisRect()->setMinimumMargins({0, 6, 12, 0});
}

void HotSpotChart::setSpots(const RunState& state, const std::vector<HotSpot>& spots)
{
    m_spots = spots;
    m_spots.resize(std::min(spots.size(), kMostBubbles));
    m_paths.clear();
    m_most = {0, 1, 1, 1};
    for (const HotSpot& spot : m_spots) {
        m_paths << state.files[spot.file].path;
        m_most = {0, std::max(m_most.commits, spot.commits), std::max(m_most.open, spot.open),
                  std::max(m_most.lines, spot.lines)};
    }
    redraw();
}

QPoint HotSpotChart::pixelOf(int spot) const
{
    return {qRound(plot().xAxis->coordToPixel(m_spots[spot].commits)),
            qRound(plot().yAxis->coordToPixel(m_spots[spot].open))};
}

double HotSpotChart::radiusOf(int spot) const
{
    return 4 + 9 * std::sqrt(static_cast<double>(m_spots[spot].lines) / m_most.lines);
}

void HotSpotChart::draw()
{
    for (const auto& [axis, most] : {std::pair(plot().xAxis, m_most.commits), std::pair(plot().yAxis, m_most.open)}) {
        auto whole = QSharedPointer<QCPAxisTickerFixed>::create();
        whole->setScaleStrategy(QCPAxisTickerFixed::ssMultiples);
        whole->setTickCount(4);
        axis->setTicker(whole);
        axis->setRange(most * -0.06, most * 1.12);
    }
    plot().xAxis->setLabel(Tr::tr("commits"));
    plot().yAxis->setLabel(Tr::tr("open mutants"));
    plot().xAxis->setLabelPadding(0);
    std::vector<int> labelled;
    for (int rank = 0; rank < std::ssize(m_spots); ++rank) {
        const HotSpot& spot = m_spots[rank];
        const bool isHot = rank < kHottest && spot.heat() > 0;
        QColor colour = isHot ? theme().danger : theme().accent;
        colour.setAlphaF(isHot ? 0.75F : 0.33F);
        auto* bubble = new QCPItemTracer(&plot());
        bubble->setStyle(QCPItemTracer::tsCircle);
        bubble->setPen(Qt::NoPen);
        bubble->setBrush(colour);
        bubble->setSize(2 * radiusOf(rank));
        bubble->setClipToAxisRect(false);
        bubble->position->setCoords(spot.commits, spot.open);
        const auto isCrowded = [&](int other) {
            return std::abs(m_spots[other].open - spot.open) < m_most.open * 0.09
                   && std::abs(m_spots[other].commits - spot.commits) < m_most.commits * 0.4;
        };
        if (!isHot || std::ranges::any_of(labelled, isCrowded))
            continue;
        const bool isOnRight = 2 * spot.commits > m_most.commits;
        const int gap = qRound(radiusOf(rank)) + 5;
        QCPItemText* label = addText(m_paths[rank].section(u'/', -1), theme().text, smallFont());
        label->setPositionAlignment((isOnRight ? Qt::AlignRight : Qt::AlignLeft) | Qt::AlignVCenter);
        label->setPadding({gap, 0, gap, 0});
        label->position->setCoords(spot.commits, spot.open);
        labelled.push_back(rank);
    }
}

std::vector<int> HotSpotChart::spotsAt(QPointF pixel) const
{
    const auto distance = [&](int spot) { return QLineF(pixel, pixelOf(spot)).length(); };
    std::vector<int> found;
    for (int spot = 0; spot < std::ssize(m_spots); ++spot) {
        if (distance(spot) <= radiusOf(spot) + 3)
            found.push_back(spot);
    }
    std::ranges::stable_sort(found, {}, distance);
    return found;
}

QString HotSpotChart::describeAt(QPointF pixel)
{
    constexpr int kMostDescribed = 8;
    QStringList lines;
    for (const int spot : spotsAt(pixel))
        lines << m_paths[spot] + ": " + hotSpotText(m_spots[spot]);
    return lines.mid(0, kMostDescribed).join(u'\n');
}

void HotSpotChart::activateAt(QPointF pixel)
{
    if (const std::vector<int> spots = spotsAt(pixel); !spots.empty())
        emit fileChosen(m_paths[spots.front()]);
}

} // namespace mutalens
