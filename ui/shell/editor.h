#pragma once

#include "core/base/result.h"

namespace mutalens {

/// The user's choice, or else the first editor found, with `{file}` and `{line}` in it. Empty if none is found.
QString editorCommand();

/// `file` is absolute. No shell is involved.
Result<void> openInEditor(const QString& file, int line);

} // namespace mutalens
