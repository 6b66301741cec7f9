#pragma once

#include "core/project/importing.h"

namespace mutalens {

/// Another mutation tool that can be started, from resources/tools/tools.json.
struct Tool {
    /// As on the command line.
    QString name;
    /// As its reports are known.
    QString title;
    /// The first whose program is there is taken. A program with a slash is relative to the project.
    QList<QStringList> commands;
    /// Arguments in which `{}` stands for the number of workers.
    QStringList jobs;
    /// Patterns for the files that it writes.
    QStringList reports;
    /// It ends with one of these when it has judged the mutants, whatever their score.
    QList<int> exitCodes;
    QString installation;
    /// It rewrites only the results that changed, so its older files count too.
    bool keepsResults = false;

    /// With the program's whole path. Empty if the project has not installed it. This runs nothing.
    QStringList commandIn(const QString& root) const;
};

const std::vector<Tool>& tools();

/// Starts the tool in the project, as its user would, and imports the report that it writes. `jobs` 0 leaves that to
/// it.
Result<Imported> runTool(const QString& folder, const QString& name, int jobs, RunObserver& observer,
                         const std::stop_token& stop = {});

} // namespace mutalens
