#pragma once

#include "core/project/importing.h"
#include "tests/support/sampleproject.h"

namespace mutalens::testing {

/// The path of a file in tests/projects/reports.
inline QString sampleReport(const QString& name)
{
    return MUTALENS_FIXTURES "/reports/" + name;
}

inline Result<Imported> tryImport(const SampleProject& project, const QStringList& paths)
{
    RunObserver unobserved;
    return importReports(project.root(), {paths}, unobserved);
}

inline RunState imported(const SampleProject& project, const QStringList& paths)
{
    return valueOf(tryImport(project, paths)).state;
}

/// Writes a report into the project, and imports it.
inline RunState importedText(const SampleProject& project, const QByteArray& report)
{
    project.write("report", report);
    return imported(project, {project.root() + "/report"});
}

} // namespace mutalens::testing
