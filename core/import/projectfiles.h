#pragma once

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
    /// Without a root, what stands for the text of each: its landmarks, from an earlier report.
    QHash<QString, QByteArray> landmarks;

    PathMatcher matcher() const;
    /// Empty for any other path, and for a file too large to show.
    QByteArray textOf(const QString& path) const;
    /// Whether half of the reports' files are here, and not only by name: many projects have a `src/lib.rs`.
    bool holdsFilesOf(const std::vector<ToolReport>& reports) const;
};

/// Some lines or method names that a report shows to be in a file.
QByteArrayList landmarksOf(const SourceFile& reported);

} // namespace mutalens
