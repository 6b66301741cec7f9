#pragma once

#include <QStringList>

namespace mutalens {

/// The folders that a copy of a project treats specially, wherever they are.
struct FolderRules {
    /// Tools rebuild these at will. They are not copied, and not cleaned between mutants.
    /// A file of such a name is copied, but is no reason for a verdict to be out of date.
    QStringList cacheNames;
    /// A folder with a file of such a name is one too.
    QStringList cacheMarkers;
    /// Dependencies are shared read-only. They go by their name, or by a file in them.
    QStringList dependencyNames;
    QStringList dependencyMarkers;
    /// The user's own choice of shared folders, relative to the project.
    QStringList sharedPaths;
};

} // namespace mutalens
