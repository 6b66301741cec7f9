#pragma once

#include "core/base/result.h"
#include "core/engine/runobserver.h"
#include "core/project/workspace.h"

namespace mutalens {

struct VerifyOptions {
    RunConditions conditions;
    /// Empty for all that have a verdict.
    QStringList ids;
    /// At most this many of them, picked at random.
    std::optional<int> sample;
};

struct Verification {
    /// The run that was checked.
    RunState state;
    int checked = 0;
    /// What plain patching found, where it differs in whether the mutant is detected.
    std::vector<Judgement> disagreements;
    /// Those that it found both detected and not, as with a test that draws random input.
    std::vector<MutantRef> byChance;
};

/// Checks the current verdicts by really editing the source in the sandbox and running the whole suite. Stores nothing.
Result<Verification> verifyProject(const QString& folder, const VerifyOptions& options, RunObserver& observer,
                                   const std::stop_token& stop = {});

} // namespace mutalens
