#include "core/project/history.h"

#include "core/base/files.h"
#include "core/git/commits.h"
#include "core/git/head.h"
#include "core/history/trend.h"
#include "core/project/project.h"
#include "core/project/recording.h"
#include "core/project/settingsfile.h"
#include "core/triage/wording.h"

namespace mutalens {
namespace {

constexpr int kLongestLabel = 200;

/// Says which commit the news are of, and keeps its verdicts from being taken for today's.
class CommitObserver final : public RunObserver
{
public:
    CommitObserver(QString heading, RunObserver& next) : m_heading(std::move(heading)), m_next(next) {}

    void phaseStarted(const QString& description) override { m_next.phaseStarted(m_heading + ": " + description); }
    void judged(const std::vector<Judgement>& /*judgements*/, const Progress& progress) override
    {
        Progress named = progress;
        named.heading = m_heading;
        m_next.judged({}, named);
    }

private:
    QString m_heading;
    RunObserver& m_next;
};

void requireHistory(const QString& root)
{
    if (!RunStore::existsIn(root))
        failInput(Tr::tr("This project has no results yet. Start with `mutalens run`."));
}

class Backfill
{
public:
    Backfill(const QString& root, const RunConditions& conditions, const std::stop_token& stop)
        : m_root(root), m_conditions(conditions), m_stop(stop), m_settings(readSettings(root)), m_recording(root),
          m_branch(readGitHead(root).branch), m_history(m_recording.store().history())
    {
    }

    /// Whether it is measured on this branch, or could be taken over from another.
    bool takeOver(const Commit& commit)
    {
        const TrendPoint* elsewhere = nullptr;
        for (const TrendPoint& point : m_history) {
            if (point.run.kind != RunInfo::Kind::Backfilled || point.run.commit != commit.id)
                continue;
            const bool isUsable = point.run.seconds && point.counts.isComplete()
                                  && point.run.configuration.startsWith(fingerprintOf(m_settings));
            if (point.run.branch != m_branch)
                elsewhere = isUsable ? &point : elsewhere;
            else if (isUsable)
                return true;
            else
                m_outdated.insert({commit.id, point.run});
        }
        RunStore& store = m_recording.store();
        std::optional<RunState> state = elsewhere ? store.load(elsewhere->run.id) : std::nullopt;
        if (!state)
            return false;
        state->info.branch = m_branch;
        store.add(*state);
        replaceOutdated(commit, state->info.id);
        return true;
    }

    /// The reason, if it could not be.
    QString measure(const Commit& commit, RunObserver& observer)
    {
        const auto dated = [&](RunState state) {
            std::tie(state.info.started, state.info.commit, state.info.branch, state.info.kind) =
                std::tuple(commit.date, commit.id, m_branch, RunInfo::Kind::Backfilled);
            return state;
        };
        RunState state;
        const Result<void> result = attempt([&] {
            QElapsedTimer timer;
            timer.start();
            observer.phaseStarted(Tr::tr("Reading the project"));
            const Workspace workspace(m_root, m_conditions, m_stop, commit.id);
            state = dated(workspace.blankState());
            const Assignment assignment{state.select([](const SourceFile&, const Mutant& mutant) {
                                            return mutant.outcome.verdict != Verdict::Ignored;
                                        }),
                                        m_conditions.workerCount(), workspace.settings().nonUnitFolders, m_killers};
            m_recording.judge(workspace.subject(), assignment, workspace.subject().snapshot.commitFolder(), timer,
                              state, observer, m_stop);
            for (const MutantRef ref : assignment.mutants)
                m_killers[state.mutant(ref).id] = state.mutant(ref).outcome.killedBy;
        });
        RunStore& store = m_recording.store();
        if (!result && state.info.id != 0)
            store.remove({state.info.id});
        throwIfStopped(m_stop);
        if (result) {
            replaceOutdated(commit, state.info.id);
            return {};
        }
        // A measurement under other settings is worth more than a gap.
        const auto [first, end] = m_outdated.equal_range(commit.id);
        if (std::none_of(first, end, [](const auto& old) { return old.second.seconds.has_value(); })) {
            RunState gap = dated({});
            gap.info.failure = result.error().message;
            replaceOutdated(commit, store.begin(gap));
        }
        return result.error().message;
    }

private:
    void replaceOutdated(const Commit& commit, qint64 run)
    {
        for (auto [old, end] = m_outdated.equal_range(commit.id); old != end; ++old) {
            if (!old->second.label.isEmpty())
                m_recording.store().setLabel(run, old->second.label);
            m_recording.store().remove({old->second.id});
        }
    }

    QString m_root;
    RunConditions m_conditions;
    std::stop_token m_stop;
    Settings m_settings;
    Recording m_recording;
    QString m_branch;
    std::vector<TrendPoint> m_history;
    /// By commit, the runs that measuring it again replaces.
    std::multimap<QString, RunInfo> m_outdated;
    QHash<QString, QString> m_killers;
};

} // namespace

Result<std::vector<TrendPoint>> loadHistory(const QString& folder, const Scope& scope)
{
    return attempt([&] {
        const QString root = resolveRoot(folder);
        return RunStore::existsIn(root) ? RunStore(root).history(scope) : std::vector<TrendPoint>();
    });
}

Result<void> labelRun(const QString& folder, qint64 run, const QString& label)
{
    return attempt([&] {
        requireHistory(resolveRoot(folder));
        if (label.size() > kLongestLabel)
            failInput(Tr::tr("A label can have up to %L1 characters. Shorten it.").arg(kLongestLabel));
        RunStore(resolveRoot(folder)).setLabel(run, label.simplified());
    });
}

Result<void> deleteRuns(const QString& folder, const std::vector<qint64>& runs)
{
    return attempt([&] {
        requireHistory(resolveRoot(folder));
        Recording recording(resolveRoot(folder));
        recording.store().remove(runs);
    });
}

Result<void> backfill(const QString& folder, int commits, const RunConditions& conditions, RunObserver& observer,
                      const std::stop_token& stop)
{
    return attempt([&] {
        const QString root = resolveRoot(folder);
        std::vector<Commit> due = recentCommits(root, commits);
        // What no commit could get past is an error, and no row of gaps.
        chooseConfinement(conditions.sandbox);
        if (const Project project = orThrow(openProject(root, conditions.interpreter)); !project.problem.isEmpty())
            failTests(project.problem);
        Backfill work(root, conditions, stop);
        std::erase_if(due, [&](const Commit& commit) { return work.takeOver(commit); });
        for (int index = 0; index < std::ssize(due); ++index) {
            const QString name = headText({.commit = due[index].id});
            CommitObserver named(Tr::tr("Commit %L1 of %L2").arg(index + 1).arg(due.size()), observer);
            if (const QString failure = work.measure(due[index], named); !failure.isEmpty())
                observer.noticed(Tr::tr("Commit %1 could not be measured. %2").arg(name, failure));
        }
    });
}

} // namespace mutalens
