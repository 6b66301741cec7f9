#include "core/engine/engine.h"

#include "core/base/tr.h"
#include "core/engine/baseline.h"
#include "core/engine/docket.h"
#include "core/engine/fastjudge.h"
#include "core/engine/matrix.h"
#include "core/engine/plainjudge.h"

#include <QScopeGuard>

namespace mutalens {
namespace {

constexpr size_t kLargestBatch = 16;
constexpr size_t kLargestBatchWhileLoading = 2;
constexpr double kSecondsOfLongRun = 1200;

class Engine
{
public:
    Engine(const Subject& subject, const Assignment& assignment, RunState& state, RunObserver& observer,
           const std::stop_token& stop)
        : m_program(subject.program), m_assignment(assignment), m_state(state), m_observer(observer),
          m_workers(subject, assignment.jobs, stop), m_docket(m_workers, state, observer)
    {
    }

    void run()
    {
        m_observer.phaseStarted(Tr::tr("Running the tests without mutants"));
        if (auto trace = measureBaseline(m_workers, m_suite, m_assignment.nonUnitFolders, noticeHandler()))
            m_trace.emplace(std::move(*trace));
        judgeAll();
    }

    void runPlainly()
    {
        for (const TestCase& test : m_state.tests) {
            if (test.isLeftOut())
                m_suite.leaveOut(test.name, test.state, test.message);
        }
        m_observer.phaseStarted(Tr::tr("Running the tests without mutants"));
        measurePlainBaseline(m_workers, m_suite, noticeHandler());
        judgeAll();
    }

private:
    NoticeHandler noticeHandler()
    {
        return [this](const QString& notice) {
            m_state.info.notices << notice;
            m_observer.noticed(notice);
        };
    }

    void judgeAll()
    {
        describeBaseline();
        m_observer.measured(m_state);
        // Tests can turn out to be flaky on the way, also in a run that is then cancelled.
        const auto describeAgain = qScopeGuard([this] { describeBaseline(); });
        if (!m_assignment.mutants.empty())
            m_observer.phaseStarted(Tr::tr("Testing mutants"));
        for (std::vector<MutantRef> open = m_assignment.mutants; !open.empty(); open = killedByFlakyTests()) {
            m_docket.expect(open.size());
            const std::vector<MutantRef> unswitchable = m_trace ? judgeWoven(open, *m_trace) : open;
            m_docket.hearEach(unswitchable, [&](int worker, MutantRef ref) {
                const auto undetected = m_awaitingPlainTests.find(ref);
                return undetected == m_awaitingPlainTests.end()
                           ? m_plain.judge(m_workers[worker], ref)
                           : m_plain.judgeByPlainOnlyTests(m_workers[worker], ref, undetected->second);
            });
            m_awaitingPlainTests.clear();
        }
        if (m_trace && m_assignment.isFullMatrix)
            findAllKillers(*m_trace);
    }

    void describeBaseline()
    {
        m_state.tests = m_suite.cases();
        if (m_trace)
            m_trace->annotate(m_state);
    }

    /// Returns the mutants that have to be patched in.
    std::vector<MutantRef> judgeWoven(const std::vector<MutantRef>& refs, const Trace& trace)
    {
        std::vector<Judgement> evident;
        std::vector<MutantRef> unswitchable;
        std::map<Stage, std::vector<MutantRef>> byStage;
        for (const MutantRef ref : refs) {
            const bool isSwitchable = m_program.plan(ref).site >= 0;
            // An edit that no switch can imitate may change a function even where it does not run, as by ending a
            // generator.
            const std::optional<Outcome> outcome = judgeWithoutRun(trace, ref);
            if (!outcome || (!isSwitchable && !trace.nearby(ref).empty()))
                (isSwitchable ? byStage[stageFor(trace, ref)] : unswitchable).push_back(ref);
            else if (ifFinal(ref, outcome))
                evident.push_back({ref, *outcome});
            else
                unswitchable.push_back(ref);
        }
        m_docket.enter(evident);
        warnOfLongRun(byStage);

        const std::vector<MutantRef> undecided = judgeByRuns(byStage, trace);
        unswitchable.insert(unswitchable.end(), undecided.begin(), undecided.end());
        return unswitchable;
    }

    /// Waiting for a hang costs a worker its warm process, so those waits come last.
    std::vector<MutantRef> judgeByRuns(const std::map<Stage, std::vector<MutantRef>>& byStage, const Trace& trace)
    {
        Killers killers(m_program, m_suite, trace, m_assignment.earlierKillers);
        const Dependencies dependencies(m_program, m_suite, trace);
        const Court court{m_program, trace, dependencies, m_suite, m_controls, killers};
        std::vector<std::optional<FastJudge>> judges(m_workers.size());
        const auto judgeOf = [&](int worker) -> FastJudge& {
            return judges[worker] ? *judges[worker] : judges[worker].emplace(court, m_workers[worker]);
        };
        std::map<MutantRef, FastJudge::Hang> hangs;
        std::vector<MutantRef> undecided = m_docket.hear(batchesOf(byStage), [&](int worker, MutantRef ref) {
            const std::optional<Outcome> outcome = judgeOf(worker).judge(ref);
            if (const std::optional<FastJudge::Hang>& hang = judgeOf(worker).postponed()) {
                const std::scoped_lock lock(m_mutex);
                hangs[ref] = *hang;
            }
            return ifFinal(ref, outcome);
        });
        const auto postponed =
            std::ranges::stable_partition(undecided, [&](MutantRef ref) { return !hangs.contains(ref); });
        const std::vector<MutantRef> stillUndecided =
            m_docket.hearEach({postponed.begin(), postponed.end()}, [&](int worker, MutantRef ref) {
                return ifFinal(ref, judgeOf(worker).judge(ref, hangs.at(ref)));
            });
        undecided.erase(postponed.begin(), postponed.end());
        undecided.insert(undecided.end(), stillUndecided.begin(), stillUndecided.end());
        return undecided;
    }

    void findAllKillers(const Trace& trace)
    {
        m_observer.phaseStarted(Tr::tr("Finding every test that kills each mutant"));
        std::map<MutantRef, Outcome> detected;
        std::map<Stage, std::vector<MutantRef>> byStage;
        for (const MutantRef ref : m_assignment.mutants) {
            if (const Outcome& outcome = m_state.mutant(ref).outcome; isDetected(outcome.verdict)) {
                detected[ref] = outcome;
                byStage[stageFor(trace, ref)].push_back(ref);
            }
        }
        m_docket.expect(detected.size());
        const Dependencies dependencies(m_program, m_suite, trace);
        const MatrixJudge judge(m_program, trace, dependencies, m_suite, m_controls);
        m_docket.hear(batchesOf(byStage), [&](int worker, MutantRef ref) {
            return judge.complete(m_workers[worker], ref, detected.at(ref));
        });
    }

    void warnOfLongRun(const std::map<Stage, std::vector<MutantRef>>& byStage)
    {
        int count = 0;
        for (const auto& [stage, refs] : byStage)
            count += stage.kind <= Stage::Kind::BeforeTestFiles ? 0 : static_cast<int>(refs.size());
        const TestList tests = m_suite.all();
        if (count * m_suite.seconds(tests) < kSecondsOfLongRun)
            return;
        const int slowest = std::ranges::max(tests, {}, [&](int test) { return m_suite.test(test).seconds; });
        noticeHandler()(
            Tr::tr("%L1 mutants run while the code is loaded, and each that survives needs the whole suite. They come "
                   "last and take long. To speed them up, leave out slow tests such as %2, with `arguments` under "
                   "[tests] in mutalens.toml.")
                .arg(count)
                .arg(m_suite.test(slowest).name));
    }

    /// A method's mutants share their killers and controls, and a change of stage costs a load.
    std::vector<Docket::Batch> batchesOf(const std::map<Stage, std::vector<MutantRef>>& byStage) const
    {
        std::vector<Docket::Batch> batches;
        for (const auto& [stage, refs] : byStage) {
            const MutantRef* previous = nullptr;
            for (const MutantRef& ref : refs) {
                const bool isNeighbour = previous && previous->file == ref.file
                                         && (stage.kind != Stage::Kind::Loaded
                                             || m_program.mutant(*previous).method == m_program.mutant(ref).method);
                if (!isNeighbour
                    || batches.back().size()
                           >= (stage.kind == Stage::Kind::Loaded ? kLargestBatch : kLargestBatchWhileLoading))
                    batches.emplace_back();
                batches.back().push_back(ref);
                previous = &ref;
            }
        }
        return batches;
    }

    /// A mutant is not undetected until the tests that cannot run woven have had their say.
    std::optional<Outcome> ifFinal(MutantRef ref, const std::optional<Outcome>& woven)
    {
        if (!woven || !isUndetected(woven->verdict) || m_suite.plainOnly().isEmpty())
            return woven;
        const std::scoped_lock lock(m_mutex);
        m_awaitingPlainTests[ref] = *woven;
        return std::nullopt;
    }

    std::vector<MutantRef> killedByFlakyTests() const
    {
        std::vector<MutantRef> refs = m_assignment.mutants;
        std::erase_if(refs, [&](MutantRef ref) { return !m_suite.isLeftOut(m_state.mutant(ref).outcome.killedBy); });
        return refs;
    }

    const Program& m_program;
    const Assignment& m_assignment;
    RunState& m_state;
    RunObserver& m_observer;
    WorkerPool m_workers;
    Docket m_docket;
    Suite m_suite;
    Controls m_controls{m_suite};
    PlainJudge m_plain{m_suite, m_controls};
    std::optional<Trace> m_trace;
    std::mutex m_mutex;
    std::map<MutantRef, Outcome> m_awaitingPlainTests;
};

} // namespace

void judgeMutants(const Subject& subject, const Assignment& assignment, RunState& state, RunObserver& observer,
                  const std::stop_token& stop)
{
    Engine(subject, assignment, state, observer, stop).run();
}

void judgeMutantsPlainly(const Subject& subject, const Assignment& assignment, RunState& state, RunObserver& observer,
                         const std::stop_token& stop)
{
    Engine(subject, assignment, state, observer, stop).runPlainly();
}

} // namespace mutalens
