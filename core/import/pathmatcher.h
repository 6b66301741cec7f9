#pragma once

#include <QHash>
#include <QStringList>

#include <optional>

namespace mutalens {

/// Finds the files of a report among those of a project by the ends of their paths, whatever machine made the report.
/// It only ever answers with a path that it was given, and opens nothing.
class PathMatcher
{
public:
    /// `files` are relative, with forward slashes.
    void add(const QStringList& files);

    struct Match {
        /// One of the known files, or else a relative name for the reported one.
        QString path;
        bool isFound = false;
        /// It fits several files equally.
        bool isAmbiguous = false;
    };

    /// `roots` are folders that the reported paths may be relative to. `nearby` is the report's own folder, seen from
    /// the project, which settles a tie.
    std::vector<Match> match(const QStringList& reported, const QStringList& roots, const QString& nearby) const;

private:
    struct Candidate;
    class Ballot;

    std::vector<Candidate> candidatesFor(const QString& path) const;
    std::vector<Candidate> candidatesUnder(const QStringList& bases, const QString& path) const;

    /// For a file that was not found: relative, and none of the known paths.
    QString nameFor(const QString& path, const QStringList& bases, const std::optional<QString>& common) const;

    QStringList m_files;
    /// By each tail of their lower-case paths.
    QHash<QString, QList<int>> m_byTail;
    QHash<QString, int> m_byPath;
};

} // namespace mutalens
