#pragma once

#include "core/base/result.h"
#include "core/project/sources.h"
#include "core/scoring/counts.h"

namespace mutalens {

/// What Mutalens finds in a folder, and what a run there would do.
struct Project {
    /// Absolute, with links resolved.
    QString root;
    Sources sources;
    QString testCommand;
    QString interpreter;
    QStringList interpreters;
    /// What keeps a run from starting, and the next step. Empty if nothing is known to.
    QString problem;
    /// It only stands in for the project of a report that was opened without one.
    bool isLoose = false;
};

/// Runs nothing and writes nothing. `interpreter` overrides the settings unless it is empty.
Result<Project> openProject(const QString& folder, const QString& interpreter = {});

/// Writes what was detected to a new settings file.
Result<Project> initProject(const QString& folder);

/// Changes the settings file so that exactly these files are mutated.
Result<void> chooseSources(const QString& folder, const QStringList& paths);

/// The state after the named run, or the current one: the newest, with today's marks and ignore rules, and
/// with edited files' verdicts out of date. Nothing before the first run.
Result<std::optional<RunState>> loadState(const QString& folder, std::optional<qint64> run = {});

/// Brings in what has happened since the run: edits, ignore rules and marks.
void makeCurrent(const QString& root, RunState& state);
/// Whether the file on disk is no longer the one that was judged.
bool hasChangedOnDisk(const QString& root, const SourceFile& file);

/// Changes when the settings or the history are written.
QByteArray stampOf(const QString& root);

/// Copies the bundled example to the user's data folder, unless it is there, and returns its folder.
Result<QString> installExample();

/// The folder as Project::root has it. Throws if there is none.
QString resolveRoot(const QString& folder);
/// Throws for another tool's run, whose mutants our engine cannot judge.
void requireOwnRun(const RunInfo& info);
/// As loadState(), but throws, also before the first run.
RunState requireState(const QString& folder, std::optional<qint64> run = {});

} // namespace mutalens
