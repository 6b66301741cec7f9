#include "ui/shell/loadedproject.h"

#include "core/base/parallel.h"
#include "core/git/churn.h"
#include "core/git/head.h"
#include "core/history/trend.h"
#include "core/project/history.h"
#include "ui/shell/preferences.h"

namespace mutalens {
namespace {

/// Past this, the earlier run takes so long to load that the window opens without it.
constexpr int kMutantsThatDelayComparing = 50'000;

int countMutants(const std::vector<Counts>& files)
{
    return std::transform_reduce(files.begin(), files.end(), 0, std::plus(), [](const Counts& counts) {
        return std::reduce(counts.verdicts.begin(), counts.verdicts.end());
    });
}

} // namespace

CountedState::CountedState(RunState whole) : state(std::move(whole)), counts(state.files.size())
{
    forEachIndex(static_cast<int>(counts.size()), [this](int file) { counts[file] = countFile(state.files[file]); });
}

Result<LoadedProject> loadProject(const QString& folder, std::optional<qint64> comparedRun,
                                  std::optional<RunState> current)
{
    return attempt([&] {
        const QString root = resolveRoot(folder);
        // Most of this waits for git, so it goes on beside the loading of the results.
        LoadedProject loaded;
        Churn churn;
        inParallel(2, [&](int part) {
            if (part == 0) {
                loaded.counted =
                    CountedState(current ? std::move(*current) : orThrow(loadState(root)).value_or(RunState()));
                return;
            }
            // A project with a mistake in its settings still opens, so that its results and the mistake can be read.
            const Result<Project> project = openProject(root, preferences::conditionsFor(root).interpreter);
            loaded.project = project ? *project : Project{.root = root, .problem = project.error().message};
            loaded.history = orThrow(loadHistory(root));
            loaded.author = readAuthor(root);
            loaded.gatekeeper = gatekeeperOf(root);
            churn = readChurn(root);
        });
        RunState& state = loaded.counted.state;
        state.churn = churn;
        const bool isStored = std::ranges::any_of(
            loaded.history, [&](const TrendPoint& point) { return point.run.id == comparedRun && !point.isGap(); });
        const std::optional<qint64> run = isStored ? comparedRun : runBeforeLastChange(loaded.history, state.info);
        if (run && countMutants(loaded.counted.counts) > kMutantsThatDelayComparing) {
            loaded.runToCompareLater = run;
        } else if (run && !state.files.empty()) {
            loaded.earlier = std::make_shared<RunState>(requireState(root, run));
            flagNewSurvivors(*loaded.earlier, state);
        }
        return loaded;
    });
}

} // namespace mutalens
