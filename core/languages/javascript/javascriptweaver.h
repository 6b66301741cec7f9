#pragma once

#include "core/mutation/program.h"

namespace mutalens {

/// Where the shim lies in a harness folder. Tools neither transform nor bundle what is below such a name.
inline constexpr QLatin1String kNodeShimFolder("/node_modules/mutalens");

/// Woven code calls runtime.cjs and probes.cjs of the shim.
QByteArray weaveJavaScript(const Program& program, const ProgramFile& file, Weave form, const QString& harness);

} // namespace mutalens
