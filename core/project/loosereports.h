#pragma once

#include "core/project/importing.h"

/// A report that is opened without a project gets a folder in the user's data folder, which stands in for one: it keeps
/// the history and the marks.
namespace mutalens {

bool isLooseFolder(const QString& root);

/// Imports into `openFolder`, or else the repository that the first file lies in, if the reported files are there.
/// Otherwise into the loose folder that has earlier reports of the same files, or a new one.
Result<Imported> openReports(const QString& openFolder, const ImportOptions& options, RunObserver& observer,
                             const std::stop_token& stop = {});

/// Joins a loose folder's last reports with the project's source, and moves its marks and its history there.
Result<Imported> moveToProject(const QString& looseRoot, const QString& folder, RunObserver& observer,
                               const std::stop_token& stop = {});

} // namespace mutalens
