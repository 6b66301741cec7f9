#pragma once

#include "app/cli/arguments.h"

namespace mutalens {

/// Results go to standard output, and progress and errors to standard error.
ExitCode execute(const Arguments& arguments, const std::stop_token& stop);

} // namespace mutalens
