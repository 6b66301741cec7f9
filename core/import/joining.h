#pragma once

#include "core/import/toolreport.h"

namespace mutalens {

/// Makes a reported file whole: its methods, its mutants' spans and ids, and its coverage by method.
/// `reported.source.text` is embedded, from the project, or empty. A project's text that the report plainly does not
/// speak of is dropped.
SourceFile joinWithSource(ReportedFile reported);

/// The same in a fraction of the time, without parsing: there are no methods, and the mutants have no ids.
SourceFile sketchOf(const ReportedFile& reported);

/// Puts the lines in order, each once, and gives them to the file's methods.
void setCoverage(SourceFile& file, ReportedCoverage coverage);

} // namespace mutalens
