#pragma once

#include "core/model/runstate.h"

namespace mutalens {

/// Restores the state that writeElementsReport() wrote, without the evidence. Throws an Error that has `name` in it.
RunState readElementsReport(const QString& name, const QByteArray& text);

} // namespace mutalens
