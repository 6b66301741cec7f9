#include "core/history/trend.h"

#include <ranges>

namespace mutalens {

std::vector<TrendPoint> trendOf(const std::vector<TrendPoint>& history, const QString& tool,
                                const std::optional<QString>& branch)
{
    std::vector<TrendPoint> points;
    for (const TrendPoint& point : history) {
        const bool isComplete = point.run.seconds && point.isInScope && point.counts.isComplete();
        const bool addsNothing = point.run.kind == RunInfo::Kind::Partial && !points.empty()
                                 && points.back().run.inputs == point.run.inputs
                                 && points.back().counts == point.counts;
        if (point.run.tool == tool && point.run.branch == branch.value_or(point.run.branch)
            && (point.isGap() || (isComplete && !addsNothing)))
            points.push_back(point);
    }
    return points;
}

std::vector<TrendPoint> withCurrentCounts(std::vector<TrendPoint> trend, const RunState& state, const Scope& scope)
{
    const auto own = std::ranges::find(trend, state.info.id, [](const TrendPoint& point) { return point.run.id; });
    if (const Counts counts = countScope(state, scope);
        own != trend.end() && areComparable(own->run, state.info) && counts.isComplete())
        own->counts = counts;
    return trend;
}

bool areComparable(const RunInfo& left, const RunInfo& right)
{
    return left.configuration == right.configuration && !left.configuration.isEmpty();
}

std::optional<qint64> runBeforeLastChange(const std::vector<TrendPoint>& history, const RunInfo& current)
{
    std::vector<TrendPoint> points = trendOf(history, current.tool);
    std::erase_if(points,
                  [&](const TrendPoint& point) { return point.isGap() || point.run.started > current.started; });
    if (points.empty())
        return std::nullopt;
    // After a test was added and one mutant run again, the survivors of the last complete run are still the new ones.
    const RunInfo& newest = points.back().run;
    const QByteArray inputs =
        current.kind == RunInfo::Kind::Partial && newest.branch == current.branch ? newest.inputs : current.inputs;
    const auto isEarlier = [&](const TrendPoint& point) {
        // A backfilled head is today's state again, though its copy may lack an empty folder.
        const bool isHeadAgain = point.run.kind == RunInfo::Kind::Backfilled && point.run.commit == newest.commit
                                 && newest.id == current.id && point.counts == points.back().counts;
        return point.run.inputs != inputs && point.run.id != current.id && !isHeadAgain;
    };
    for (const bool needsBranch : {true, false}) {
        for (const TrendPoint& point : std::views::reverse(points)) {
            if (isEarlier(point) && (!needsBranch || point.run.branch == current.branch))
                return point.run.id;
        }
    }
    return newest.inputs == current.inputs || newest.id == current.id ? std::nullopt : std::optional(newest.id);
}

} // namespace mutalens
