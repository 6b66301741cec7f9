#pragma once

#include "core/scoring/counts.h"

namespace mutalens {

/// Sets Mutant::wasNoSurvivor. A mutant is the same in both states by its id, or after a move or a rename by its
/// anchor.
void flagNewSurvivors(const RunState& before, RunState& after);

/// What happened between two states. References are into the later one.
struct Comparison {
    struct MethodRef {
        int file = 0;
        int method = 0;
    };

    RunInfo earlier;
    Counts before;
    Counts after;
    /// False if settings or pending verdicts make the figures unlike.
    bool hasLikeFigures = false;
    /// Open now, and not undetected before.
    std::vector<MutantRef> newSurvivors;
    std::vector<MutantRef> newlyKilled;
    std::vector<MethodRef> enteredScope;
    /// Only methods that are still there.
    std::vector<MethodRef> leftScope;

    /// Unknown unless both are known and alike.
    Ratio change(Ratio (Counts::*figure)() const) const;
    /// The part of the change of EQS that would not be there without marks.
    Ratio changeByMarks() const;
};

Comparison compare(const RunState& before, const RunState& after, const Scope& scope = {});

} // namespace mutalens
