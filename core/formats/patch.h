#pragma once

#include "core/model/sourcefile.h"

namespace mutalens {

/// The mutant as a unified diff that `git apply` and `patch -p1` take.
/// Throws for an imported mutant whose edit is not known.
QByteArray writePatch(const SourceFile& file, const Mutant& mutant);

} // namespace mutalens
