#pragma once

#include "core/triage/codeindex.h"

namespace mutalens {

/// A Markdown note that is enough to write the missing test from. It holds no operand values, which can be secrets.
QString writeMutantNote(const RunState& state, MutantRef ref, const CodeIndex& index);

} // namespace mutalens
