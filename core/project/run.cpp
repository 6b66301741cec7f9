#include "core/project/run.h"

#include "core/project/lookup.h"
#include "core/project/project.h"
#include "core/project/recording.h"

namespace mutalens {
namespace {

/// Gives each mutant its newest verdict, so that a partial or cancelled run loses none.
void carryOver(const RunState& earlier, RunState& state)
{
    QHash<QString, const Outcome*> outcomes;
    for (const MutantRef ref :
         earlier.select([](const SourceFile&, const Mutant& mutant) { return isJudged(mutant.outcome.verdict); }))
        outcomes.insert(earlier.mutant(ref).id, &earlier.mutant(ref).outcome);
    for (SourceFile& file : state.files) {
        for (Mutant& mutant : file.mutants) {
            if (const Outcome* outcome = outcomes.value(mutant.id);
                outcome && mutant.outcome.verdict == Verdict::Pending) {
                mutant.outcome = *outcome;
                // They are indexes into the earlier run's tests.
                mutant.outcome.allKillers.reset();
                mutant.outcome.outOfDate |= earlier.info.inputs != state.info.inputs;
            }
        }
    }
}

Assignment assign(const QString& root, const RunState& state, const RunOptions& options)
{
    Assignment assignment{.jobs = options.conditions.workerCount(), .isFullMatrix = options.isFullMatrix};
    if (!options.judgesMutants)
        return assignment;
    std::set<MutantRef> chosen;
    for (const QString& id : options.ids)
        chosen.insert(findMutant(state, id));
    if (options.ids.isEmpty() || !options.only.isEmpty())
        std::ranges::copy(findMutantsAt(state, root, options.only), std::inserter(chosen, chosen.end()));
    for (const MutantRef ref : chosen) {
        const Mutant& mutant = state.mutant(ref);
        if (mutant.outcome.verdict == Verdict::Ignored)
            continue;
        assignment.mutants.push_back(ref);
        if (!options.fresh)
            assignment.earlierKillers.insert(mutant.id, mutant.outcome.killedBy);
    }
    return assignment;
}

} // namespace

Result<RunState> runProject(const QString& folder, const RunOptions& options, RunObserver& observer,
                            const std::stop_token& stop)
{
    return attempt([&] {
        QElapsedTimer timer;
        timer.start();
        const QString root = resolveRoot(folder);
        if (!options.ids.isEmpty() && RunStore::existsIn(root))
            requireOwnRun(RunStore(root).current().value_or(RunInfo()));
        observer.phaseStarted(Tr::tr("Reading the project"));
        const Workspace workspace(root, options.conditions, stop);

        Recording recording(root);
        RunState state = workspace.blankState();
        if (!options.only.isEmpty() || !options.ids.isEmpty() || !options.judgesMutants)
            state.info.kind = RunInfo::Kind::Partial;
        const std::optional<RunInfo> lastOwn = recording.store().current(QString());
        if (const std::optional<RunState> earlier = lastOwn ? recording.store().load(lastOwn->id) : std::nullopt)
            carryOver(*earlier, state);
        Assignment assignment = assign(root, state, options);
        assignment.nonUnitFolders = workspace.settings().nonUnitFolders;
        recording.judge(workspace.subject(), assignment, root, timer, state, observer, stop);
        return state;
    });
}

} // namespace mutalens
