#include "core/git/head.h"

#include <QDir>
#include <QProcess>

namespace mutalens {
namespace {

QString askGit(const QString& folder, const QStringList& arguments)
{
    QProcess git;
    git.start("git", QStringList{"-C", folder} + arguments);
    return git.waitForFinished() && git.exitCode() == 0 ? QString::fromUtf8(git.readAllStandardOutput()).trimmed()
                                                        : QString();
}

} // namespace

GitHead readGitHead(const QString& folder)
{
    return {askGit(folder, {"rev-parse", "--verify", "--quiet", "HEAD"}), askGit(folder, {"branch", "--show-current"})};
}

QString readAuthor(const QString& folder)
{
    const QString name = qEnvironmentVariable("GIT_AUTHOR_NAME", askGit(folder, {"config", "user.name"}));
    return name.isEmpty() ? qEnvironmentVariable("USER", QDir::home().dirName()) : name;
}

} // namespace mutalens
