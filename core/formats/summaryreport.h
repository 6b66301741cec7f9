#pragma once

#include "core/base/json.h"
#include "core/history/comparison.h"

namespace mutalens {

/// The counts and ratios of any scope.
Json summaryOf(const Counts& counts);
Json describeRun(const RunInfo& info);

/// The project's figures, and those of each folder, file, class and method.
QByteArray writeSummaryReport(const RunState& state, const std::optional<Comparison>& comparison = {});

} // namespace mutalens
