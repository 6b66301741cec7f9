#pragma once

#include "core/languages/languagepack.h"

namespace mutalens {

/// What Stryker's settings, the coverage settings in package.json, and the layout of each package say is source.
SourceConventions readNodePackaging(const QString& root, const QStringList& paths);

} // namespace mutalens
