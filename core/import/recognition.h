#pragma once

#include "core/import/reportfile.h"
#include "core/import/toolreport.h"

namespace mutalens {

/// Goes by the content. Nothing for a file that is no report, and throws for a report with a flaw.
std::optional<ToolReport> readReport(const ReportFile& file);

/// Whether a folder is a tool's output or holds only reports, rather than being a project. This goes by names.
bool isReportFolder(const QString& path);

/// Each path is a report, or a folder that holds some. Throws unless each gives at least one.
void readReports(const QStringList& paths, Pace& pace, const std::function<void(ToolReport)>& take);

} // namespace mutalens
