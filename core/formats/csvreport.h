#pragma once

#include "core/model/runstate.h"

namespace mutalens {

/// A row for each mutant, for a spreadsheet: UTF-8 with a byte order mark, and no cell that would be a formula.
QByteArray writeCsvReport(const RunState& state);

} // namespace mutalens
