#pragma once

#include "core/mutation/program.h"

namespace mutalens {

/// Adds probes or switches to a file. The `_ml` names in the result are defined by the shim's switches.py and
/// probes.py.
QByteArray weavePython(const Program& program, const ProgramFile& file, Weave form, const QString& harness);

} // namespace mutalens
