#pragma once

#include "core/scoring/priorities.h"

#include <variant>

namespace mutalens {

/// The words that both front ends use for what was measured. All are translated and in the user's locale.

QString verdictLabel(Verdict verdict);
/// Goes with every status colour.
QString verdictSymbol(Verdict verdict);

QString standingLabel(Standing standing);
QString standingSymbol(Standing standing);
/// What a mutant's symbol stands for: its mark where that matters, and else its verdict.
using Status = std::variant<Standing, Verdict>;
Status statusOf(const Mutant& mutant);
QString statusLabel(Status status);
QString statusSymbol(Status status);

/// Its reason, author and date.
QString markText(const Mark& mark);
/// What a person has to do about a mark that is to review or contradicted. Empty for any other.
QString markAdvice(const RunState& state, const PlacedMark& placed);
/// "3 equivalent, 1 to review", or empty.
QString marksText(const RunState& state);

/// "84%", or a dash if unknown. Only all or nothing is rounded to 100 or 0.
QString percentText(Ratio ratio);
/// The same without the percent sign.
QString pointsText(Ratio ratio);
/// "47", "at most 41", "not applicable" or a dash.
QString eqsText(const Counts& counts);
/// For a narrow column: "47", "≤41" or a dash.
QString eqsFigure(const Counts& counts);
/// "took 4 s", "not finished", or empty for a report that does not tell.
QString runDurationText(const RunInfo& info);
/// What stands below EQS: its value without marks, the open mutants, or why it is not final.
QString eqsDetail(const Counts& counts);
/// "▲ 3.1" in points. Empty for an unknown change, or one that rounds to nothing.
QString trendText(Ratio change);
/// "+0.7" in points.
QString gainText(double change);
QString gateText(bool hasPassed, const QString& finding);
QString hotSpotText(const HotSpot& spot);
/// "public", "private" and the like.
QString visibilityText(const Method& method);
/// What sets a run apart in a list of all, or empty.
QString runRemark(const TrendPoint& point);
QString durationText(double seconds);
/// "Testing 1,204 of 1,671 · 4 s left".
QString progressText(const Progress& progress);

/// One of EQS's factors, with the counts behind it or the reason that it is unknown.
struct Factor {
    QString name;
    Ratio ratio;
    QString detail;
    Ratio (Counts::*figure)() const = nullptr;
};
/// Line coverage, mutation score, scope coverage.
std::array<Factor, 3> factorsOf(const Counts& counts);
/// For a whole run: also with its tool's own score, where that differs.
std::array<Factor, 3> factorsOf(const RunInfo& info, const Counts& counts);
/// Another tool's word for the verdict, unless it is ours too.
QString rawStatusText(const Outcome& outcome);
/// "coverage 94 × mutation 69 × scope 33 =".
QString productText(const Counts& counts);
/// Why the figures are not final, or empty.
QString incompletenessText(const Counts& counts);

/// "main · 4f2a9c1", or empty outside git.
QString headText(const RunInfo& info);
/// "Run 7 · 2027-01-04 13:14 · main · 4f2a9c1".
QString runText(const RunInfo& info);
/// "flaky" or "already fails".
QString leftOutReason(const TestCase& test);
/// The test's name, that reason, and the first line of its failure.
QString leftOutText(const TestCase& test);

/// "in scope", or why not.
QString scopeText(const Method& method, const MethodScore& score);

} // namespace mutalens
