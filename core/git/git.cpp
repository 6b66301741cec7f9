#include "core/git/git.h"

namespace mutalens {

std::optional<QByteArray> askGit(const QString& folder, const QStringList& arguments,
                                 const QProcessEnvironment& environment)
{
    QProcess git;
    git.setProcessEnvironment(environment);
    QStringList options{"-C", folder, "--no-optional-locks"};
    for (const char* setting : {"core.hooksPath=/dev/null", "core.fsmonitor=false", "core.splitIndex=false",
                                "core.sparseCheckout=false", "log.showSignature=false", "log.showRoot=true"})
        options << "-c" << setting;
    git.start("git", options + arguments, QIODevice::ReadOnly);
    const bool hasWorked = git.waitForFinished(-1) && git.exitStatus() == QProcess::NormalExit && git.exitCode() == 0;
    return hasWorked ? std::optional(git.readAllStandardOutput()) : std::nullopt;
}

QString askGitFor(const QString& folder, const QStringList& arguments)
{
    return QString::fromUtf8(askGit(folder, arguments).value_or(QByteArray())).trimmed();
}

} // namespace mutalens
