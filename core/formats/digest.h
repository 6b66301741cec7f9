#pragma once

#include "core/scoring/gates.h"

namespace mutalens {

/// What a report for people tells of.
struct Digest {
    const RunState& state;
    QString projectName;
    std::optional<Comparison> comparison;
    std::vector<TrendPoint> trend;
    Gates gates;
    std::vector<GateResult> gateResults;

    /// EQS and then its factors, each with a name, a figure, its change if that is known, and its counts.
    std::array<std::array<QString, 4>, 4> figures() const;
    /// The open mutants in the queue's order.
    std::vector<MutantRef> openMutants() const;
};

/// "Entered scope" and "Left scope" with the methods' names, where there are any.
QList<std::pair<QString, QStringList>> scopeChanges(const RunState& state, const Comparison& comparison);

/// Sentences on what changed, for those kinds of change that there were.
QStringList describeChanges(const Comparison& comparison);

} // namespace mutalens
