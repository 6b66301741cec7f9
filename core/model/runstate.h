#pragma once

#include "core/model/sourcefile.h"

#include <QDateTime>
#include <QHash>

#include <map>

namespace mutalens {

struct TestCase {
    /// The numbers are stored: add new states at the end.
    enum class State { Passing, Skipped, Failing, Flaky };

    QString name;
    State state = State::Passing;
    double seconds = 0;
    /// Why a failing or flaky test failed.
    QString message;
    /// It cannot run on woven code, so what it reaches is unknown.
    bool isUntraced = false;

    bool isLeftOut() const { return state == State::Failing || state == State::Flaky; }
};

/// Whatever the framework, a test's name is its file, then `::` before each group and before its own name.
inline QString testFileOf(const QString& name)
{
    return name.section("::", 0, 0);
}

struct RunInfo {
    /// The numbers are stored: add new kinds at the end.
    enum class Kind { Full, Partial, Backfilled };

    qint64 id = 0;
    /// For a backfilled run, the date of its commit.
    QDateTime started;
    /// Unset until the run ends, and for one that was cancelled or killed.
    std::optional<double> seconds;
    /// Empty outside git.
    QString commit;
    QString branch;
    /// "bubblewrap", "landlock" or "none".
    QString confinement;
    /// A hash of the project's files, which tells whether an earlier verdict is out of date.
    QByteArray inputs;
    /// What the user should know about this run, such as that it went serial.
    QStringList notices;
    /// A hash of the settings that decide what is measured. Figures are only compared where it is the same.
    QByteArray configuration;
    Kind kind = Kind::Full;
    /// Why a backfilled commit could not be measured.
    QString failure;
    QString label;
    /// Whose results these are. Empty for our own engine. Each tool has its own trend.
    QString tool;
    /// The mutation score by that tool's own rule, from 0 to 1, where it has one.
    std::optional<double> toolScore;
    /// The hashes of the files that it was imported from, with spaces between them.
    QByteArray imports;
};

struct MutantRef {
    int file = 0;
    int mutant = 0;

    auto operator<=>(const MutantRef&) const = default;
};

struct Judgement {
    MutantRef ref;
    Outcome outcome;
};

struct Progress {
    int done = 0;
    int total = 0;
    /// Unset until enough is done to tell.
    std::optional<double> secondsLeft;
    /// Which of several runs this is, or empty.
    QString heading;
    /// What is being done, if that is not testing mutants.
    QString activity;
};

struct Churn {
    enum class Source { None, ShallowClone, Git };

    Source source = Source::None;
    /// By path.
    QHash<QString, int> commits;
};

struct MarkFiles {
    /// By file name.
    std::map<QString, std::shared_ptr<const Mark>> marks;
    /// For each file that could not be read, its name and why.
    QStringList damaged;
};

/// A mark, and where it is in a state.
struct PlacedMark {
    std::shared_ptr<const Mark> mark;
    /// Its mutant, or those that it might be meant for, or none.
    std::vector<MutantRef> mutants;
    bool isCertain = false;
};

/// Everything known about a project after a run, or so far during one.
struct RunState {
    RunInfo info;
    std::vector<TestCase> tests;
    /// Sorted by path.
    std::vector<SourceFile> files;
    MarkFiles markFiles;
    /// The oldest first.
    std::vector<PlacedMark> marks;
    /// Read only where it is shown, and not stored.
    Churn churn;

    /// -1 if there is no such file.
    int fileIndex(const QString& path) const
    {
        const auto found = std::ranges::lower_bound(files, path, {}, &SourceFile::path);
        return found != files.end() && found->path == path ? static_cast<int>(found - files.begin()) : -1;
    }
    Standing standingOf(const PlacedMark& placed) const
    {
        return placed.isCertain ? mutant(placed.mutants.front()).standing() : Standing::ToReview;
    }

    Mutant& mutant(MutantRef ref) { return files[ref.file].mutants[ref.mutant]; }
    const Mutant& mutant(MutantRef ref) const { return files[ref.file].mutants[ref.mutant]; }

    /// The mutants for which `wanted(file, mutant)` holds, by path and position.
    template <typename Predicate>
    std::vector<MutantRef> select(Predicate wanted) const
    {
        std::vector<MutantRef> refs;
        for (int file = 0; file < std::ssize(files); ++file) {
            for (int index = 0; index < std::ssize(files[file].mutants); ++index) {
                if (wanted(files[file], files[file].mutants[index]))
                    refs.push_back({file, index});
            }
        }
        return refs;
    }
};

} // namespace mutalens
