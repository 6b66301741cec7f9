#pragma once

#include <QString>

namespace mutalens {

struct GitHead {
    /// Empty outside git, and before the first commit.
    QString commit;
    /// Empty on a detached head.
    QString branch;
};

GitHead readGitHead(const QString& folder);

/// The name that git would put on a commit, or else the login name.
QString readAuthor(const QString& folder);

} // namespace mutalens
