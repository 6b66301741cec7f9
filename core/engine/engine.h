#pragma once

#include "core/engine/runobserver.h"
#include "core/engine/worker.h"

namespace mutalens {

struct Assignment {
    std::vector<MutantRef> mutants;
    int jobs = 1;
    QStringList nonUnitFolders;
    /// By mutant id, the tests to try first.
    QHash<QString, QString> earlierKillers;
    bool isFullMatrix = false;
};

/// Measures the baseline, then judges the mutants. `state` holds the subject's files, and takes in the results as
/// they come, so it is sound when this throws.
void judgeMutants(const Subject& subject, const Assignment& assignment, RunState& state, RunObserver& observer,
                  const std::stop_token& stop);

/// Judges them by plain patching alone, without the tests that `state` has left out.
void judgeMutantsPlainly(const Subject& subject, const Assignment& assignment, RunState& state, RunObserver& observer,
                         const std::stop_token& stop);

} // namespace mutalens
