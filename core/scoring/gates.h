#pragma once

#include "core/history/comparison.h"
#include "core/model/settings.h"

namespace mutalens {

struct GateResult {
    bool hasPassed = false;
    /// What was found against what was asked.
    QString text;
    /// The mutants that failed it, if single ones did.
    std::vector<MutantRef> culprits;
};

/// One result for each gate that is set. `against` is needed for the gate on new survivors.
std::vector<GateResult> judgeGates(const Gates& gates, const RunState& state, const Comparison* against);

} // namespace mutalens
