#pragma once

#include "core/model/runstate.h"

namespace mutalens {

/// Finds mutants by what users type. Each function throws if what is named is not there.

/// An id may be shortened while it stays unique.
MutantRef findMutant(const RunState& state, const QString& id);

/// Each place is a file or folder, relative to `root` or absolute, with `:LINE` or `:FROM-TO` after a file.
/// No place at all stands for the whole project. Ignored mutants are included.
std::vector<MutantRef> findMutantsAt(const RunState& state, const QString& root, const QStringList& places);

} // namespace mutalens
