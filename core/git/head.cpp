#include "core/git/head.h"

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

} // namespace mutalens
