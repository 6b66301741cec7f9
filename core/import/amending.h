#pragma once

#include "core/marks/markfile.h"

/// Changes to an imported run that is already whole.
namespace mutalens {

/// They must have new paths.
void addFiles(RunState& state, std::vector<SourceFile> files);
/// Takes the coverage of `covered` in place of what other files gave before.
void replaceCoverage(RunState& state, RunState covered);
/// A coverage tool's own choice of files makes its figure, so those that it leaves out count no lines.
void closeCoverage(RunState& state);

/// Source changes ids and anchors. This puts the marks of `blind` on the same mutants of `joined`, where that has none.
/// Both must have just been read from the same reports. `carried` gets the marks that were.
MarkChange carryMarks(const RunState& blind, const RunState& joined, std::vector<std::shared_ptr<const Mark>>& carried);

/// The first few, for a notice.
QString someOf(const QStringList& paths);

} // namespace mutalens
