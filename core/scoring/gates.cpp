#include "core/scoring/gates.h"

#include "core/base/tr.h"
#include "core/triage/wording.h"

#include <QLocale>

#include <cmath>

namespace mutalens {
namespace {

/// A product of ratios can miss a round number by a hair.
constexpr double kRoundingError = 1e-9;

QString whyUnknown(const Counts& counts, bool needsAllFactors)
{
    const std::array<Factor, 3> factors = factorsOf(counts);
    const Factor& missing =
        needsAllFactors
            ? *std::ranges::min_element(factors, {}, [](const Factor& factor) { return factor.ratio.has_value(); })
            : factors[1];
    return missing.name + ": " + missing.detail;
}

GateResult judgeMinimum(const QString& name, Ratio figure, double least, const QString& ifUnknown)
{
    const QString wanted = QLocale().toString(least);
    if (!figure)
        return {false, Tr::tr("%1 is unknown, and must be at least %2. %3.").arg(name, wanted, ifUnknown)};
    // Rounded down, so that a figure below the gate never reads as reaching it.
    const QString found = QLocale().toString(std::floor(*figure * 10'000 + kRoundingError) / 100);
    if (*figure * 100 + kRoundingError >= least)
        return {true, Tr::tr("%1 is %2, and %3 is needed.").arg(name, found, wanted)};
    return {false, Tr::tr("%1 is %2, below the %3 that is needed.").arg(name, found, wanted)};
}

GateResult judgeNew(const RunState& state, const Comparison& against)
{
    std::vector<MutantRef> undecided = against.newSurvivors;
    std::erase_if(undecided, [&](MutantRef ref) { return state.mutant(ref).standing() == Standing::NeedsTest; });
    if (undecided.empty())
        return {true, Tr::tr("No new survivor is undecided.")};
    return {false,
            Tr::tr("New survivors that are undecided: %L1. Write a test for each, or mark it.").arg(undecided.size()),
            undecided};
}

} // namespace

std::vector<GateResult> judgeGates(const Gates& gates, const RunState& state, const Comparison* against)
{
    const Counts counts = countPath(state);
    if (!gates.areSet())
        return {};
    if (!counts.isComplete())
        return {{false, Tr::tr("Gates judge a complete result, and this one has %1.").arg(incompletenessText(counts))}};
    if (const int unknown = counts[Verdict::Unknown]; unknown > 0)
        return {{false, Tr::tr("Gates judge a complete result, and this one has %1.")
                            .arg(Tr::tr("%Ln mutant(s) with an unknown status", nullptr, unknown))}};
    std::vector<GateResult> results;
    if (gates.minEqs)
        results.push_back(judgeMinimum(Tr::tr("EQS"), counts.eqs(), *gates.minEqs, whyUnknown(counts, true)));
    if (gates.minScore)
        results.push_back(judgeMinimum(Tr::tr("The mutation score"), counts.mutationScore(), *gates.minScore,
                                       whyUnknown(counts, false)));
    if (gates.failsOnNew)
        results.push_back(against ? judgeNew(state, *against)
                                  : GateResult{false, Tr::tr("There is nothing to tell new survivors by.")});
    return results;
}

} // namespace mutalens
