#pragma once

#include "core/syntax/outline.h"

namespace mutalens {

/// Sets the kind of each of the file's methods from what the language's query says about access.
void applyAccessRules(SourceFile& file, const Outline& outline);

} // namespace mutalens
