#pragma once

#include <QDateTime>

#include <vector>

namespace mutalens {

struct Commit {
    QString id;
    /// Its commit date, moved back where needed to come before its successor's.
    QDateTime date;
};

/// The newest on the head's first-parent line that changed the folder, the oldest first. Throws outside git.
std::vector<Commit> recentCommits(const QString& folder, int count);

/// Writes the commit's files below `folder` into the empty folder `target`, without touching the checkout, the index
/// or any reference. Those of `presentFiles` that no commit holds, since they are ignored or in a submodule, come too.
void exportCommit(const QString& folder, const QString& commit, const QStringList& presentFiles, const QString& target);

} // namespace mutalens
