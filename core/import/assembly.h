#pragma once

#include "core/import/pace.h"
#include "core/import/projectfiles.h"

namespace mutalens {

/// Is given a large run before its methods are found, which takes most of the time.
using Preview = std::function<void(RunState)>;

/// The two parts of RunInfo::imports. A run is known by its reports with verdicts, or else by all its files.
QByteArrayList definingHashes(const std::vector<ToolReport>& reports);
QByteArrayList coverageHashes(const std::vector<ToolReport>& reports);

/// One run from other tools' reports, joined with the project's source. Its info has all but the commit and the
/// settings. `knownPaths` are those of an earlier import, for coverage to find.
RunState assembleRun(std::vector<ToolReport> reports, const ProjectFiles& project, Pace& pace,
                     const QStringList& knownPaths = {}, const Preview& preview = {});

} // namespace mutalens
