#pragma once

#include "core/scoring/counts.h"

namespace mutalens {

/// The runs of a history that make a trend: those that finished with a complete state, and backfilled commits that
/// could not be measured, which are gaps. Each tool has its own. Without a branch, those of all.
std::vector<TrendPoint> trendOf(const std::vector<TrendPoint>& history, const QString& tool,
                                const std::optional<QString>& branch = {});

/// Gives the state's own point today's marks, so that the line ends at the figures that are shown.
std::vector<TrendPoint> withCurrentCounts(std::vector<TrendPoint> trend, const RunState& state,
                                          const Scope& scope = {});

/// Whether a difference between the two is one of the code and its tests, and not of what was measured.
bool areComparable(const RunInfo& left, const RunInfo& right);

/// The last complete run before the project changed, on the same branch if there is one. Judging single mutants again
/// does not move it.
std::optional<qint64> runBeforeLastChange(const std::vector<TrendPoint>& history, const RunInfo& current);

} // namespace mutalens
