#pragma once

#include "core/project/run.h"

namespace mutalens {

/// Runs the tests with our own trace, and adds line and scope coverage to the current run, which another tool made.
/// If it is our own, or there is none, this is a run that judges no mutant.
Result<RunState> measureProject(const QString& folder, const RunConditions& conditions, RunObserver& observer,
                                const std::stop_token& stop = {});

} // namespace mutalens
