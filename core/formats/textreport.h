#pragma once

#include "core/triage/codeindex.h"

namespace mutalens {

/// Text for a terminal. Control characters from the project's code and tests are made harmless.

/// The figures, the tests left out, and the first survivors.
QString writeRunSummary(const RunState& state);
/// The same, with a row for each file.
QString writeTextReport(const RunState& state);
/// One `file:line:column:` line for each, which editors can jump to.
QString writeMutantLines(const RunState& state, const std::vector<MutantRef>& refs);
/// The diff, the reason for the verdict, and the tests.
QString writeMutantDetails(const RunState& state, MutantRef ref);
QString writeReferences(const References& references);
/// Every mark with its author, date and reason, the newest first.
QString writeMarkList(const RunState& state);

QString withoutControlCharacters(QString text);

} // namespace mutalens
