#pragma once

#include "core/import/projectfiles.h"

namespace mutalens {

/// The run that our own export holds, with the marks of its time.
RunState restoreRun(ToolReport report, const ProjectFiles& project);

} // namespace mutalens
