#pragma once

#include "core/base/result.h"
#include "core/engine/runobserver.h"
#include "core/import/assembly.h"

namespace mutalens {

struct Imported {
    QString root;
    /// The current state afterwards, as loadState() gives it.
    RunState state;
    /// The runs that are new.
    std::vector<qint64> added;
};

struct ImportOptions {
    /// Reports, coverage files, or folders of them.
    QStringList paths;
    /// Makes the newest of our own exports the current state even if the project has a newer run.
    bool showsOlder = false;
    /// How long the tool took, if it has just been run.
    std::optional<double> seconds;
    /// As Preview, with the folder that the run is going to.
    std::function<void(const QString& root, RunState)> preview;
};

/// All of other tools' files become one run, and each of our own exports is restored as its own. A file that was
/// imported before adds nothing. If any file is refused, nothing is stored.
Result<Imported> importReports(const QString& folder, const ImportOptions& options, RunObserver& observer,
                               const std::stop_token& stop = {});

/// The two halves of that, for a caller that picks the project by what the files hold. Both throw.
class Import
{
public:
    Import(ImportOptions options, RunObserver& observer, const std::stop_token& stop);

    const std::vector<ToolReport>& reports() const { return m_reports; }
    /// Once only. The history goes to `root`, and the source comes from `project`.
    Imported storeIn(const QString& root, const ProjectFiles& project);
    /// Once only. The run that the files make, or the newest export among them.
    RunState read(const ProjectFiles& project);

private:
    class Storing;

    ImportOptions m_options;
    RunObserver& m_observer;
    Pace m_pace;
    /// Of our own exports, which can be hundreds, only the newest keeps its files. The others are read again in turn.
    std::vector<ToolReport> m_reports;
};

ProjectFiles listProjectFiles(const QString& root, const std::stop_token& stop = {});

} // namespace mutalens
