#pragma once

#include "core/languages/languagepack.h"

namespace mutalens {

/// Reads what the settings of coverage.py and of the usual build back ends declare. setup.py is read, never run.
SourceConventions readPythonPackaging(const QString& root, const QStringList& paths);

} // namespace mutalens
