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

std::vector<PathMatcher::Match> PathMatcher::match(const QStringList& reported, const QStringList& roots,
                                                   const QString& nearby) const
{
    QStringList paths;
    std::ranges::transform(reported, std::back_inserter(paths), cleaned);
    QStringList bases;
    std::ranges::transform(roots.mid(0, kMostCandidates), std::back_inserter(bases), cleaned);
    bases.removeAll(QString());

    // Files of one report mostly moved from the same folder to the same folder, so each votes for its move.
    std::vector<std::vector<Candidate>> candidates;
    QHash<std::pair<QString, QString>, int> votes;
    for (const QString& path : paths) {
        std::vector<Candidate>& best = candidates.emplace_back(candidatesFor(path));
        for (const QString& base : isAbsoluteAnywhere(path) || best.size() < 2 ? QStringList() : bases) {
            if (std::vector<Candidate> longer = candidatesFor(base + u'/' + path);
                !longer.empty() && longer.front().names > best.front().names)
                best = std::move(longer);
        }
        for (const Candidate& candidate : best)
            ++votes[candidate.heads];
    }
    const int mostVotes = votes.isEmpty() ? 0 : *std::ranges::max_element(votes);
    const QStringList nearbyNames = nearby.split(u'/');
    const auto rank = [&](const Candidate& candidate) {
        const QString& head = candidate.heads.second;
        return std::tuple(candidate.names, !isInOutputFolder(head), votes[candidate.heads], candidate.hasSameCase,
                          commonFolder(head, nearby + u'/').size(), countSharedNames(head, nearbyNames),
                          head.isEmpty());
    };
    const auto isCredible = [&](const Candidate& candidate) {
        const auto& [reportedHead, ownHead] = candidate.heads;
        const int support = votes[candidate.heads];
        if (reportedHead.isEmpty())
            return bases.size() != 1 || !isSiblingOf(bases.front(), candidate.heads.second);
        // A dependency or a system header can share the end of its path with a file of the project.
        if (reportedHead.contains("node_modules/"))
            return false;
        return ownHead.isEmpty() ? candidate.names > 1 || support == mostVotes
                                 : (candidate.names > 1 || support > 1) && support == mostVotes;
    };

    // Of two different paths that lead to one file, only the better is that file.
    std::vector<const Candidate*> chosen(paths.size());
    QHash<int, const Candidate*> owners;
    for (size_t index = 0; index < chosen.size(); ++index) {
        std::vector<Candidate>& all = candidates[index];
        std::ranges::sort(all, std::greater(), rank);
        if (all.empty() || !isCredible(all[0]) || (all.size() > 1 && rank(all[0]) == rank(all[1])))
            continue;
        chosen[index] = all.data();
        const Candidate*& owner = owners[all[0].file];
        owner = owner && rank(*owner) >= rank(all[0]) ? owner : all.data();
    }

    std::optional<QString> common = commonAbsoluteFolder(paths);
    // The files that were found show where the project was.
    for (const Candidate* found : chosen) {
        if (found && votes[found->heads] == mostVotes && found->heads.second.isEmpty()
            && isAbsoluteAnywhere(found->heads.first))
            common = found->heads.first;
    }
    std::vector<Match> matches;
    for (qsizetype index = 0; index < paths.size(); ++index) {
        if (const Candidate* own = chosen[index];
            own
            && std::pair(own->names, votes[own->heads])
                   == std::pair(owners[own->file]->names, votes[owners[own->file]->heads])) {
            matches.push_back({m_files[own->file], true});
            continue;
        }
        matches.push_back({nameFor(paths[index], bases, common), false, candidates[index].size() > 1});
    }
    return matches;
}

} // namespace mutalens
