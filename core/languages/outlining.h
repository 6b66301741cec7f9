#pragma once

#include "core/syntax/outline.h"

namespace mutalens {

/// The lower-case name, as in reports, of a language whose methods can be found. Empty for any other file.
QString outlinedLanguageOf(const QString& path);

/// Fills in the classes, methods and statements of any file, as far as it parses. Of a file in another language, or
/// one past the parser's limits, only the words and lines are known.
Outline outlineLeniently(SourceFile& file);

} // namespace mutalens
