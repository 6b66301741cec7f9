#pragma once

#include "core/import/toolreport.h"
#include "core/syntax/outline.h"

namespace mutalens {

/// Gives spans to those of PIT's mutants whose line has exactly as many places of their kind as it has such mutants.
/// They are then matched in the order in which Java evaluates them. Returns how many mutants have no such place on
/// their line.
int findBytecodeSites(const Outline& outline, const LineIndex& lines, const std::vector<Lead>& leads, SourceFile& file);

} // namespace mutalens
