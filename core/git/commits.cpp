#include "core/git/commits.h"

#include "core/base/files.h"
#include "core/base/result.h"
#include "core/git/git.h"

#include <QDir>
#include <QTemporaryDir>

namespace mutalens {
namespace {

QSet<QString> filesThatCommitsCouldHold(const QString& folder)
{
    const QByteArray listed =
        askGit(folder, {"ls-files", "-z", "--cached", "--others", "--exclude-standard"}).value_or(QByteArray());
    const QStringList paths = QString::fromUtf8(listed).split(QChar(0));
    return {paths.begin(), paths.end()};
}

} // namespace

std::vector<Commit> recentCommits(const QString& folder, int count)
{
    const QString log =
        askGitFor(folder, {"log", "--first-parent", "--format=%H %ct", "-n", QString::number(count), "--", "."});
    if (log.isEmpty())
        failInput(Tr::tr("%1 has no commits in git, so there are no earlier states to measure.").arg(folder));
    std::vector<Commit> commits;
    for (const QString& line : log.split(u'\n')) {
        const QDateTime date = QDateTime::fromSecsSinceEpoch(line.section(u' ', 1).toLongLong());
        commits.push_back(
            {line.section(u' ', 0, 0), commits.empty() ? date : std::min(date, commits.back().date.addMSecs(-1))});
    }
    std::ranges::reverse(commits);
    return commits;
}

void exportCommit(const QString& folder, const QString& commit, const QStringList& presentFiles, const QString& target)
{
    // `git archive` would leave out what is marked export-ignore, which tests often are.
    const QTemporaryDir scratch;
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert("GIT_INDEX_FILE", scratch.filePath("index"));
    environment.insert("GIT_DIR", askGitFor(folder, {"rev-parse", "--absolute-git-dir"}));
    environment.insert("GIT_WORK_TREE", target);
    const QString tree = commit + u':' + askGitFor(folder, {"rev-parse", "--show-prefix"});
    if (!scratch.isValid() || !askGit(target, {"read-tree", "--no-recurse-submodules", tree}, environment)
        || !askGit(target, {"checkout-index", "--all"}, environment))
        failInput(Tr::tr("git could not write out the files of commit %1.").arg(commit));

    const QSet<QString> versioned = filesThatCommitsCouldHold(folder);
    const QString inside = QDir(target).canonicalPath();
    for (const QString& path : presentFiles) {
        const QFileInfo copy(target + u'/' + path);
        QFileInfo parent = copy;
        while (!parent.exists() && !parent.isSymLink())
            parent.setFile(parent.path());
        // The commit may have a link where there is a folder today.
        if (!versioned.contains(path) && parent.isDir() && isWithin(parent.canonicalFilePath(), inside)
            && QDir().mkpath(copy.path()))
            QFile::copy(folder + u'/' + path, copy.filePath());
    }
}

} // namespace mutalens
