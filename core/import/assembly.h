#pragma once

#include "core/import/pace.h"
#include "core/import/pathmatcher.h"
#include "core/import/toolreport.h"

#include <QSet>

namespace mutalens {

/// The files that an import may read.
struct ProjectFiles {
    /// Empty where there is no project.
    QString root;
    /// Regular files below it, reached through no link.
    QSet<QString> paths;

    /// Whether at least half of the reports' files are here.
    bool holdsFilesOf(const std::vector<ToolReport>& reports) const;
};

/// Is given a large run before its methods are found, which takes most of the time.
using Preview = std::function<void(RunState)>;

/// The same for the same files, in any order and under any names.
QByteArray hashOfReports(const std::vector<ToolReport>& reports);
/// One run from other tools' reports, joined with the project's source. Its info has all but the commit and the
/// settings. `knownPaths` are those of an earlier import, for coverage to find.
RunState assembleRun(std::vector<ToolReport> reports, const ProjectFiles& project, Pace& pace,
                     const QStringList& knownPaths = {}, const Preview& preview = {});
/// The run that our own export holds, with the marks of its time.
RunState restoreRun(ToolReport report, const ProjectFiles& project);
/// Takes the coverage of `covered` into a run that has mutants.
void addCoverage(RunState& state, RunState covered);
/// They must have new paths.
void addFiles(RunState& state, std::vector<SourceFile> files);

} // namespace mutalens
