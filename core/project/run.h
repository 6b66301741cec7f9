#pragma once

#include "core/base/result.h"
#include "core/engine/runobserver.h"
#include "core/project/workspace.h"

namespace mutalens {

struct RunOptions {
    RunConditions conditions;
    /// Places as findMutantsAt() takes them. The other mutants keep their earlier verdicts.
    QStringList only;
    /// Takes no hint from earlier runs about which test to try first.
    bool fresh = false;
    /// Only these mutants, if there are any.
    QStringList ids;
    /// Goes on past the first failure, to find every test that kills each mutant.
    bool isFullMatrix = false;
    /// If not, it only measures coverage.
    bool judgesMutants = true;
};

/// Judges the project's mutants and stores the run, also what a cancelled or failed one had found.
Result<RunState> runProject(const QString& folder, const RunOptions& options, RunObserver& observer,
                            const std::stop_token& stop = {});

} // namespace mutalens
