#pragma once

#include "core/model/runstate.h"

namespace mutalens {

/// What one test contributes.
struct TestScore {
    enum class Worth {
        Unknown,
        Needed,
        KillsNothing,
        Repeated ///< The tests that are Needed kill all that it kills.
    };

    /// File and method of those that it is a unit test of.
    std::vector<std::pair<int, int>> methods;
    int reached = 0;
    /// Without a full matrix, only the mutants that it was the first to kill.
    int killed = 0;
    Worth worth = Worth::Unknown;
};

/// Whether every verdict is current, and every detected mutant was tried against all its tests.
bool hasFullMatrix(const RunState& state);

/// In step with the state's tests. Their worth is known only from a full matrix.
std::vector<TestScore> scoreTests(const RunState& state);

/// "kills nothing", "already fails" and the like, or empty.
QString testRemark(const TestCase& test, const TestScore& score);

} // namespace mutalens
