#pragma once

#include "core/scoring/counts.h"

namespace mutalens {

/// One piece of work, with what the project's EQS would gain by it alone.
struct NextStep {
    int file = 0;
    /// -1 for the file's code outside methods.
    int method = -1;
    QString title;
    QString action;
    /// Of the ceiling, where EQS is unknown.
    double gain = 0;
};

/// The better step for each method: to bring it into scope, or to kill its open mutants. The largest gain first.
std::vector<NextStep> nextSteps(const RunState& state);

struct HotSpot {
    int file = 0;
    int commits = 0;
    int open = 0;
    int lines = 0;

    qint64 heat() const { return static_cast<qint64>(commits) * open; }
};

/// The files with open mutants, the hottest first.
std::vector<HotSpot> hotSpots(const RunState& state);
/// What limits them, or empty.
QString churnCaveat(const Churn& churn);

} // namespace mutalens
