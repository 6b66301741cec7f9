#pragma once

#include "core/model/runstate.h"

namespace mutalens {

/// mutation-testing-report-schema JSON, with what the schema lacks under `mutalens` properties.
QByteArray writeElementsReport(const RunState& state);

} // namespace mutalens
