#pragma once

#include "core/formats/digest.h"

namespace mutalens {

/// A summary for a pull request, short enough for a comment.
QString writeMarkdownReport(const Digest& digest);

} // namespace mutalens
