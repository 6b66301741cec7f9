#include "core/git/churn.h"

#include "core/git/git.h"

namespace mutalens {

Churn readChurn(const QString& folder, const QString& commit)
{
    constexpr qint64 kSecondsPerDay = 86'400;
    const QString head = commit.isEmpty() ? "HEAD" : commit;
    const QString newest = askGitFor(folder, {"log", "-1", "--format=%ct", "--end-of-options", head, "--", "."});
    if (newest.isEmpty())
        return {};
    const bool isShallow = askGitFor(folder, {"rev-parse", "--is-shallow-repository"}) == "true";
    Churn churn{isShallow ? Churn::Source::ShallowClone : Churn::Source::Git};
    const QByteArrayList fields =
        askGit(folder,
               {"log", "--no-merges", "--topo-order", "--format=", "--name-status", "-z", "--find-renames",
                "--relative",
                "--max-age=" + QString::number(std::max<qint64>(0, newest.toLongLong() - kChurnDays * kSecondsPerDay)),
                "--end-of-options", head, "--", "."})
            .value_or(QByteArray())
            .split('\0');

    // From the newest back: the present name of what had each path then, or the empty name for another file.
    QHash<QString, QString> present;
    for (qsizetype field = 0; field + 1 < fields.size();) {
        const QByteArray status = fields[field++].trimmed();
        const QString before = QString::fromUtf8(fields[field++]);
        const bool isRename = status.startsWith('R');
        const QString after = isRename ? QString::fromUtf8(fields.value(field++)) : before;
        const QString name = present.value(after, after);
        if (!name.isEmpty() && status != "R100")
            ++churn.commits[name];
        if (isRename || status == "A")
            present[after] = QString();
        if (isRename)
            present[before] = name;
    }
    return churn;
}

} // namespace mutalens
