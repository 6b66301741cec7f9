#include "core/git/head.h"

#include "core/git/git.h"

#include <QDir>

namespace mutalens {

GitHead readGitHead(const QString& folder)
{
    return {askGitFor(folder, {"rev-parse", "--verify", "--quiet", "HEAD"}),
            askGitFor(folder, {"branch", "--show-current"})};
}

QString readAuthor(const QString& folder)
{
    const QString name = qEnvironmentVariable("GIT_AUTHOR_NAME", askGitFor(folder, {"config", "user.name"}));
    return name.isEmpty() ? qEnvironmentVariable("USER", QDir::home().dirName()) : name;
}

} // namespace mutalens
