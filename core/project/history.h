#pragma once

#include "core/base/result.h"
#include "core/engine/runobserver.h"
#include "core/project/workspace.h"
#include "core/scoring/counts.h"

namespace mutalens {

/// Every run with its counts in the scope, the oldest first.
Result<std::vector<TrendPoint>> loadHistory(const QString& folder, const Scope& scope = {});

Result<void> labelRun(const QString& folder, qint64 run, const QString& label);
Result<void> deleteRuns(const QString& folder, const std::vector<qint64>& runs);

inline constexpr int kMostBackfilledCommits = 10'000;

/// Measures those of the last commits that have no point yet, with today's settings and dependencies.
/// One whose tests cannot be run is stored as a gap.
Result<void> backfill(const QString& folder, int commits, const RunConditions& conditions, RunObserver& observer,
                      const std::stop_token& stop = {});

} // namespace mutalens
