#include "core/formats/svgcharts.h"

#include "core/base/tr.h"
#include "core/history/trend.h"
#include "core/triage/wording.h"

#include <QRectF>

#include <cmath>

namespace mutalens {
namespace {

constexpr int kSvgHeight = 280;
constexpr int kNamedSpots = 3;
constexpr double kLineOfText = 13;

QString svgText(QPointF place, const char* style, const char* anchor, const QString& text)
{
    return QString("<text x='%1' y='%2' class='%3' text-anchor='%4'>").arg(place.x()).arg(place.y()).arg(style, anchor)
           + text.toHtmlEscaped() + "</text>";
}

QString svgLine(QPointF from, QPointF to, const char* style)
{
    return QString("<path d='M%1 %2L%3 %4' class='%5'/>")
        .arg(from.x())
        .arg(from.y())
        .arg(to.x())
        .arg(to.y())
        .arg(style);
}

QString svgDot(QPointF centre, double radius, const char* style, const QString& title)
{
    return QString("<circle cx='%1' cy='%2' r='%3' class='%4'><title>")
               .arg(centre.x())
               .arg(centre.y())
               .arg(radius)
               .arg(style)
           + title.toHtmlEscaped() + "</title></circle>";
}

QString svgOf(int width, const QString& name, const QString& content)
{
    return QString("<svg viewBox='0 0 %1 %2' role='img' aria-label=\"%3\">")
               .arg(width)
               .arg(kSvgHeight)
               .arg(name.toHtmlEscaped())
           + content + "</svg>";
}

} // namespace

QString trendSvg(const std::vector<TrendPoint>& trend, std::optional<double> gate)
{
    const QRectF area(36, 12, 590, kSvgHeight - 40);
    const auto placeOf = [&](size_t index, double ratio) {
        const double share = trend.size() < 2 ? 1 : static_cast<double>(index) / static_cast<double>(trend.size() - 1);
        return QPointF(area.left() + share * area.width(), area.bottom() - ratio * area.height());
    };
    QString svg;
    for (int points = 0; points <= 100; points += 25) {
        const double y = placeOf(0, points / 100.0).y();
        svg += svgLine({area.left(), y}, {area.right(), y}, "grid")
               + svgText({area.left() - 8, y + 4}, "muted", "end", QString::number(points));
    }
    if (gate) {
        const double y = placeOf(0, *gate / 100).y();
        svg += svgLine({area.left(), y}, {area.right(), y}, "gate")
               + svgText({area.left() + 4, y + kLineOfText}, "bad", "start", Tr::tr("gate"));
    }
    const std::array<std::tuple<const char*, QString, Ratio (Counts::*)() const>, 4> allSeries{
        {{"coverage", Tr::tr("Coverage"), &Counts::coverage},
         {"mutation", Tr::tr("Mutation"), &Counts::mutationScore},
         {"scope", Tr::tr("Scope"), &Counts::scopeCoverage},
         {"eqs", Tr::tr("EQS"), &Counts::eqs}}};
    std::multimap<double, std::pair<const char*, QString>> labels;
    for (const auto& [style, name, figure] : allSeries) {
        std::optional<QPointF> last;
        for (size_t index = 0; index < trend.size(); ++index) {
            const Ratio ratio = (trend[index].counts.*figure)();
            const std::optional<QPointF> before =
                std::exchange(last, ratio ? std::optional(placeOf(index, *ratio)) : std::nullopt);
            if (!last)
                continue;
            if (before && areComparable(trend[index - 1].run, trend[index].run))
                svg += svgLine(*before, *last, style);
            svg += svgDot(*last, trend.size() > 60 ? 1.2 : 3, style,
                          runText(trend[index].run) + u'\n' + name + u' ' + pointsText(ratio));
        }
        if (last)
            labels.insert({last->y(), {style, name}});
    }
    for (double y = 0; const auto& [wanted, label] : labels) {
        y = std::max(wanted + 4, y + kLineOfText);
        svg += svgText({area.right() + 10, y}, label.first, "start", label.second);
    }
    if (trend.size() > 1)
        svg += svgText({area.left(), kSvgHeight - 8}, "muted", "start",
                       trend.front().run.started.date().toString(Qt::ISODate));
    if (!trend.empty())
        svg += svgText({area.right(), kSvgHeight - 8}, "muted", "end",
                       trend.back().run.started.date().toString(Qt::ISODate));
    return svgOf(700, Tr::tr("Trend of EQS and its factors"), svg);
}

QString hotSpotSvg(const RunState& state, const std::vector<HotSpot>& spots)
{
    const QRectF area(36, 20, 410, kSvgHeight - 48);
    HotSpot most{0, 1, 1, 1};
    for (const HotSpot& spot : spots)
        most = {0, std::max(most.commits, spot.commits), std::max(most.open, spot.open),
                std::max(most.lines, spot.lines)};
    QString svg =
        svgLine(area.topLeft(), area.bottomLeft(), "grid") + svgLine(area.bottomLeft(), area.bottomRight(), "grid")
        + svgText({area.left() - 6, area.top() + 4}, "muted", "end", QString::number(most.open))
        + svgText({area.right(), kSvgHeight - 8}, "muted", "end", Tr::tr("%Ln commit(s)", nullptr, most.commits));
    std::vector<double> labelled;
    for (size_t rank = 0; rank < spots.size(); ++rank) {
        const HotSpot& spot = spots[rank];
        const QString& path = state.files[spot.file].path;
        const QPointF centre(area.left() + area.width() * spot.commits / most.commits,
                             area.bottom() - area.height() * spot.open / most.open);
        const double radius = 4 + 9 * std::sqrt(static_cast<double>(spot.lines) / most.lines);
        const bool isHot = rank < kNamedSpots && spot.heat() > 0;
        svg += svgDot(centre, radius, isHot ? "hot" : "spot", path + u'\n' + hotSpotText(spot));
        const bool isOnRight = centre.x() > area.center().x();
        if (isHot && std::ranges::none_of(labelled, [&](double y) { return std::abs(y - centre.y()) < kLineOfText; })) {
            svg += svgText(centre + QPointF(isOnRight ? -radius - 5 : radius + 5, 4), "", isOnRight ? "end" : "start",
                           path.section(u'/', -1));
            labelled.push_back(centre.y());
        }
    }
    return svgOf(470, Tr::tr("Open mutants against commits, for each file"), svg);
}

} // namespace mutalens
