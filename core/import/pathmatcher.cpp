#include "core/import/pathmatcher.h"

#include "core/base/pathpattern.h"

#include <QRegularExpression>

namespace mutalens {
namespace {

constexpr int kMostCandidates = 200;

bool isAbsoluteAnywhere(const QString& path)
{
    return path.startsWith(u'/') || (path.size() > 2 && path[1] == u':' && path[2] == u'/');
}

QString cleaned(const QString& path)
{
    return cleanRelativePath(path.startsWith("file://") ? path.mid(7) : path);
}

/// Build tools copy sources into these.
bool isInOutputFolder(const QString& folder)
{
    static const QRegularExpression output(R"((^|/)(target|build|dist|out|obj|bin|mutants|\.stryker-tmp)/)");
    return folder.contains(output);
}

/// Ends in a slash, or is empty.
QString commonFolder(const QString& left, const QString& right)
{
    const QString common = left.left(std::ranges::mismatch(left, right).in1 - left.begin());
    return common.left(common.lastIndexOf(u'/') + 1);
}

std::optional<QString> commonAbsoluteFolder(const QStringList& paths)
{
    std::optional<QString> common;
    for (const QString& path : paths) {
        if (isAbsoluteAnywhere(path))
            common = commonFolder(common.value_or(path), path);
    }
    return common;
}

qsizetype countSharedNames(const QString& folder, const QStringList& names)
{
    return std::ranges::count_if(folder.split(u'/', Qt::SkipEmptyParts),
                                 [&](const QString& name) { return names.contains(name); });
}

/// As `/ci/packages/b` is of `packages/a/`.
bool isSiblingOf(const QString& root, const QString& folder)
{
    const QString parent = folder.section(u'/', -3, -3);
    return folder.count(u'/') > 1 && root.section(u'/', -2, -2) == parent
           && root.section(u'/', -1) != folder.section(u'/', -2, -2);
}

} // namespace

struct PathMatcher::Candidate {
    int file = 0;
    /// How many names at the end are the same.
    int names = 0;
    /// What comes before them in the report, and in the project.
    std::pair<QString, QString> heads;
    bool hasSameCase = false;
};

void PathMatcher::add(const QStringList& files)
{
    for (const QString& file : files) {
        if (m_byPath.contains(file))
            continue;
        const auto index = static_cast<int>(m_files.size());
        m_files << file;
        m_byPath.insert(file, index);
        const QString lower = file.toCaseFolded();
        for (qsizetype begin = 0, slash = 0; slash >= 0; begin = slash + 1) {
            m_byTail[lower.mid(begin)] << index;
            slash = lower.indexOf(u'/', begin);
        }
    }
}

std::vector<PathMatcher::Candidate> PathMatcher::candidatesFor(const QString& path) const
{
    constexpr int kLongestPath = 4096;
    const QString lower = path.toCaseFolded();
    std::vector<Candidate> candidates;
    for (qsizetype begin = 0, slash = 0; slash >= 0 && candidates.empty() && path.size() < kLongestPath;
         begin = slash + 1) {
        const QString tail = path.mid(begin);
        QList<int> files = m_byTail.value(lower.mid(begin));
        if (files.size() > kMostCandidates)
            files = m_byPath.contains(tail) ? QList{m_byPath[tail]} : QList<int>();
        for (const int file : files)
            candidates.push_back({file,
                                  static_cast<int>(tail.count(u'/')) + 1,
                                  {path.left(begin), m_files[file].chopped(tail.size())},
                                  m_files[file].endsWith(tail)});
        slash = lower.indexOf(u'/', begin);
    }
    return candidates;
}

QString PathMatcher::nameFor(const QString& path, const QStringList& bases, const std::optional<QString>& common) const
{
    const auto base = std::ranges::find_if(
        bases, [&](const QString& each) { return isAbsoluteAnywhere(each) && path.startsWith(each + u'/'); });
    QString name = base != bases.end()                  ? path.mid(base->size())
                   : common && path.startsWith(*common) ? path.mid(common->size())
                                                        : path;
    name = name.split(u'/', Qt::SkipEmptyParts).join(u'/');
    while (name.isEmpty() || m_byPath.contains(name))
        name = "elsewhere" + (name.isEmpty() ? name : u'/' + name);
    return name;
}

/// Files of one report mostly moved from the same folder to the same folder, so each votes for its move.
class PathMatcher::Ballot
{
public:
    Ballot(const std::vector<std::vector<Candidate>>& candidates, QStringList bases, const QString& nearby)
        : m_bases(std::move(bases)), m_nearby(nearby + u'/'), m_nearbyNames(nearby.split(u'/'))
    {
        for (const std::vector<Candidate>& all : candidates) {
            for (const Candidate& candidate : all)
                m_mostVotes = std::max(m_mostVotes, ++m_votes[candidate.heads]);
        }
    }

    /// Of two paths that lead to one file, the one with less of this is another file.
    std::pair<int, int> claimOf(const Candidate& candidate) const
    {
        return {candidate.names, m_votes[candidate.heads]};
    }
    bool hasMostVotes(const Candidate& candidate) const { return m_votes[candidate.heads] == m_mostVotes; }

    /// Null if none is credible, or two are alike.
    const Candidate* winnerOf(std::vector<Candidate>& all) const
    {
        const auto rank = [this](const Candidate& candidate) {
            const QString& head = candidate.heads.second;
            return std::tuple(candidate.names, !isInOutputFolder(head), m_votes[candidate.heads], candidate.hasSameCase,
                              commonFolder(head, m_nearby).size(), countSharedNames(head, m_nearbyNames),
                              head.isEmpty());
        };
        std::ranges::sort(all, std::greater(), rank);
        return all.empty() || !isCredible(all[0]) || (all.size() > 1 && rank(all[0]) == rank(all[1])) ? nullptr
                                                                                                      : all.data();
    }

private:
    bool isCredible(const Candidate& candidate) const
    {
        const auto& [reportedHead, ownHead] = candidate.heads;
        if (reportedHead.isEmpty())
            return m_bases.size() != 1 || !isSiblingOf(m_bases.front(), ownHead);
        // A dependency or a system header can share the end of its path with a file of the project.
        if (reportedHead.contains("node_modules/"))
            return false;
        return ownHead.isEmpty() ? candidate.names > 1 || hasMostVotes(candidate)
                                 : (candidate.names > 1 || m_votes[candidate.heads] > 1) && hasMostVotes(candidate);
    }

    QStringList m_bases;
    QString m_nearby;
    QStringList m_nearbyNames;
    QHash<std::pair<QString, QString>, int> m_votes;
    int m_mostVotes = 0;
};

std::vector<PathMatcher::Candidate> PathMatcher::candidatesUnder(const QStringList& bases, const QString& path) const
{
    std::vector<Candidate> best = candidatesFor(path);
    for (const QString& base : isAbsoluteAnywhere(path) || best.size() < 2 ? QStringList() : bases) {
        if (std::vector<Candidate> longer = candidatesFor(base + u'/' + path);
            !longer.empty() && longer.front().names > best.front().names)
            best = std::move(longer);
    }
    return best;
}

std::vector<PathMatcher::Match> PathMatcher::match(const QStringList& reported, const QStringList& roots,
                                                   const QString& nearby) const
{
    QStringList paths;
    std::ranges::transform(reported, std::back_inserter(paths), cleaned);
    QStringList bases;
    std::ranges::transform(roots.mid(0, kMostCandidates), std::back_inserter(bases), cleaned);
    bases.removeAll(QString());
    std::vector<std::vector<Candidate>> candidates;
    std::ranges::transform(paths, std::back_inserter(candidates),
                           std::bind_front(&PathMatcher::candidatesUnder, this, bases));

    const Ballot ballot(candidates, bases, nearby);
    std::vector<const Candidate*> winners;
    QHash<int, std::pair<int, int>> bestClaims;
    std::optional<QString> common = commonAbsoluteFolder(paths);
    for (std::vector<Candidate>& all : candidates) {
        const Candidate* winner = winners.emplace_back(ballot.winnerOf(all));
        if (!winner)
            continue;
        bestClaims[winner->file] = std::max(bestClaims.value(winner->file), ballot.claimOf(*winner));
        // The files that were found show where the project was.
        if (ballot.hasMostVotes(*winner) && winner->heads.second.isEmpty() && isAbsoluteAnywhere(winner->heads.first))
            common = winner->heads.first;
    }
    std::vector<Match> matches;
    for (qsizetype index = 0; index < paths.size(); ++index) {
        if (const Candidate* winner = winners[index]; winner && ballot.claimOf(*winner) == bestClaims[winner->file])
            matches.push_back({m_files[winner->file], true});
        else
            matches.push_back({nameFor(paths[index], bases, common), false, candidates[index].size() > 1});
    }
    return matches;
}

} // namespace mutalens
