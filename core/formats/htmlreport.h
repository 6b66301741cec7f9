#pragma once

#include "core/formats/digest.h"

namespace mutalens {

/// One page with its charts, and no script or outside resource.
QString writeHtmlReport(const Digest& digest);

} // namespace mutalens
