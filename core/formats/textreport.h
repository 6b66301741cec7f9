#pragma once

#include "core/formats/digest.h"
#include "core/triage/codeindex.h"

namespace mutalens {

/// Text for a terminal. Control characters from the project's code and tests are made harmless.

/// The figures, the tests left out, and the first survivors.
QString writeRunSummary(const RunState& state);
/// The same, with a row for each file.
QString writeTextReport(const Digest& digest);
QString writeGateResults(const RunState& state, const std::vector<GateResult>& results);
/// A row for each run.
QString writeHistory(const std::vector<TrendPoint>& history);
/// One `file:line:column:` line for each, which editors can jump to.
QString writeMutantLines(const RunState& state, const std::vector<MutantRef>& refs);
/// The diff, the reason for the verdict, and the tests.
QString writeMutantDetails(const RunState& state, MutantRef ref);
QString writeReferences(const References& references);
/// Every mark with its author, date and reason, the newest first.
QString writeMarkList(const RunState& state);

QString withoutControlCharacters(QString text);

} // namespace mutalens
