#pragma once

#include "core/import/toolreport.h"
#include "core/syntax/outline.h"

namespace mutalens {

/// Turns the leads into spans, as far as the source bears them out. Returns how many of them contradict it.
int placeMutants(const Outline& outline, const LineIndex& lines, const ReportedFile& reported, SourceFile& file);
/// For a file without its source: each mutant keeps the line and the words that the report has for it.
void placeMutantsBlindly(const std::vector<Lead>& leads, SourceFile& file);

} // namespace mutalens
