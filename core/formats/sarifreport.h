#pragma once

#include "core/formats/digest.h"

namespace mutalens {

/// SARIF 2.1.0, with a result for each undetected mutant. Those that a mark takes out of the queue are suppressed.
QByteArray writeSarifReport(const Digest& digest);

} // namespace mutalens
