#pragma once

#include "core/project/verify.h"
#include "tests/support/sampleproject.h"

namespace mutalens::testing {

/// Against the `expect:` comments in the source.
void checkExpectations(const RunState& state);
void checkAgainstPlainPatching(const SampleProject& project, const VerifyOptions& options);
/// Sorted, each with "flaky" or "failing" after it.
QStringList leftOut(const RunState& state);

} // namespace mutalens::testing
