#pragma once

#include "core/project/project.h"
#include "core/project/reporting.h"

namespace mutalens {

/// A state with each file's counts, which take too long to find on the window's thread.
struct CountedState {
    RunState state;
    std::vector<Counts> counts;

    CountedState() = default;
    explicit CountedState(RunState whole);
};

/// All that the window reads of a project, on another thread.
struct LoadedProject {
    Project project;
    CountedState counted;
    std::vector<TrendPoint> history;
    QString author;
    Result<Gatekeeper> gatekeeper = std::unexpected(Error());
    std::shared_ptr<const RunState> earlier;
    bool isPreview = false;
    std::optional<qint64> runToCompareLater;
};

/// `current` saves reading a state that is at hand.
Result<LoadedProject> loadProject(const QString& folder, std::optional<qint64> comparedRun = {},
                                  std::optional<RunState> current = {});

} // namespace mutalens
