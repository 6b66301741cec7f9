#include "core/project/run.h"

#include "core/engine/engine.h"
#include "core/marks/markfile.h"
#include "core/marks/matching.h"
#include "core/project/lookup.h"
#include "core/project/project.h"
#include "core/store/runstore.h"

namespace mutalens {
namespace {

/// Stores a run as it goes, and passes everything on.
class Recorder final : public RunObserver
{
public:
    Recorder(RunStore& store, RunInfo& info, RunObserver& next) : m_store(store), m_info(info), m_next(next) {}

    void phaseStarted(const QString& description) override { m_next.phaseStarted(description); }
    void noticed(const QString& notice) override { m_next.noticed(notice); }

    void measured(const RunState& state) override
    {
        m_info.id = m_store.begin(state);
        m_next.measured(state);
    }

    void judged(const std::vector<Judgement>& judgements, const Progress& progress) override
    {
        m_store.addVerdicts(m_info.id, judgements);
        m_next.judged(judgements, progress);
    }

private:
    RunStore& m_store;
    RunInfo& m_info;
    RunObserver& m_next;
};

void lockProject(QLockFile& lock)
{
    lock.setStaleLockTime(0);
    if (lock.tryLock())
        return;
    qint64 process = 0;
    QString program;
    if (!lock.getLockInfo(&process, nullptr, &program))
        failInput(Tr::tr("Cannot write %1. Check that you may write there.").arg(lock.fileName()));
    failInput(Tr::tr("A run is under way in this project, in %1 (process %2). Wait for it, or cancel it there.")
                  .arg(program, QString::number(process)));
}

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
                mutant.outcome.outOfDate |= earlier.info.inputs != state.info.inputs;
            }
        }
    }
}

Assignment assign(const QString& root, const RunState& state, const RunOptions& options)
{
    Assignment assignment{.jobs = options.conditions.workerCount()};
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
        observer.phaseStarted(Tr::tr("Reading the project"));
        const Workspace workspace(root, options.conditions, stop);

        RunStore::prepareFolder(root);
        QLockFile lock(RunStore::folderOf(root) + "/run.lock");
        lockProject(lock);
        RunStore store(root);
        RunState state = workspace.blankState();
        if (const std::optional<RunState> earlier = store.load())
            carryOver(*earlier, state);
        Assignment assignment = assign(root, state, options);
        assignment.nonUnitFolders = workspace.settings().nonUnitFolders;

        attachMarks(state, readMarks(root));
        Recorder recorder(store, state.info, observer);
        const Result<void> result =
            attempt([&] { judgeMutants(workspace.subject(), assignment, state, recorder, stop); });
        if (result)
            state.info.seconds = static_cast<double>(timer.elapsed()) / 1000;
        attachMarks(state, readMarks(root));
        if (state.info.id != 0)
            store.finish(state);
        orThrow(result);
        return state;
    });
}

} // namespace mutalens
