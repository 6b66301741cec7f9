#pragma once

#include "core/scoring/counts.h"

namespace mutalens {

/// The words that both front ends use for what was measured. All are translated and in the user's locale.

QString verdictLabel(Verdict verdict);
/// Goes with every status colour.
QString verdictSymbol(Verdict verdict);

/// "84%", or a dash if unknown. Only all or nothing is rounded to 100 or 0.
QString percentText(Ratio ratio);
/// The same without the percent sign.
QString pointsText(Ratio ratio);
/// "47", "at most 41", "not applicable" or a dash.
QString eqsText(const Counts& counts);
QString durationText(double seconds);
/// "Testing 1,204 of 1,671 · 4 s left".
QString progressText(const Progress& progress);

/// One of EQS's factors, with the counts behind it or the reason that it is unknown.
struct Factor {
    QString name;
    Ratio ratio;
    QString detail;
};
/// Line coverage, mutation score, scope coverage.
std::array<Factor, 3> factorsOf(const Counts& counts);
/// "coverage 94 × mutation 69 × scope 33 =".
QString productText(const Counts& counts);
/// Why the figures are not final, or empty.
QString incompletenessText(const Counts& counts);

/// "main · 4f2a9c1", or empty outside git.
QString headText(const RunInfo& info);
/// "flaky" or "already fails".
QString leftOutReason(const TestCase& test);
/// The test's name, that reason, and the first line of its failure.
QString leftOutText(const TestCase& test);

/// "in scope", or why not.
QString scopeText(const Method& method, const MethodScore& score);

} // namespace mutalens
