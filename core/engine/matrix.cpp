#include "core/engine/matrix.h"

namespace mutalens {

Outcome MatrixJudge::complete(Worker& worker, MutantRef ref, Outcome outcome) const
{
    const Stage stage = stageFor(m_trace, ref);
    const auto run = [&](const TestList& tests, int mutant) {
        TestRequest request = m_suite.request(stage, tests, Patience::Long);
        request.mutant = mutant;
        request.keepGoing = true;
        return worker.run(Weave::Switches, request);
    };
    std::optional<TestList> killers;
    if (const TestList tests = testsThatCouldFail(ref);
        m_program.plan(ref).site >= 0 && m_controls.clears(settingOf(stage, tests), {}, [&] { return run(tests, 0); }))
        killers = failuresAmong(
            tests, [&](const TestList& left) { return run(left, m_program.files[ref.file].switchNumber(ref.mutant)); });
    if (!killers) {
        killers = failuresAmong(m_suite.all(), [&](const TestList& left) {
            TestRequest request = m_suite.plainRequest(Patience::Long);
            request.keepGoing = true;
            const TestList all = m_suite.all();
            for (const int test : all) {
                if (!std::ranges::binary_search(left, test))
                    request.skipped << m_suite.test(test).name;
            }
            return worker.runPatched(ref, request);
        });
    }
    if (const int first = m_suite.indexOf(outcome.killedBy); killers && first >= 0)
        killers = (Reach{* killers} += {{first}}).tests;
    outcome.allKillers = killers;
    return outcome;
}

TestList MatrixJudge::testsThatCouldFail(MutantRef ref) const
{
    const Reach affected = m_trace.affected(ref);
    // What a test leaves behind, such as a filled cache, can fail a later one that never runs the mutant.
    const bool leavesState =
        std::ranges::any_of(affected.tests, [&](int test) { return !m_suite.test(test).changedNames.isEmpty(); });
    return affected.whileLoading || affected.isShared || leavesState ? m_suite.all()
                                                                     : m_dependencies.closure(affected.tests);
}

std::optional<TestList> MatrixJudge::failuresAmong(TestList tests, const Attempt& attempt) const
{
    std::set<int> failed;
    while (!tests.empty()) {
        const TestRun run = attempt(tests);
        if (run.end == TestRun::End::Inconclusive)
            return std::nullopt;
        for (const TestResult& result : run.results) {
            const int test = m_suite.indexOf(result.name);
            std::erase(tests, test);
            if (test >= 0 && result.outcome == TestResult::Outcome::Failed)
                failed.insert(test);
        }
        // A crash or a hang ends the process, and the rest go on in another. One outside any test is no test's kill.
        const int interrupted = m_suite.indexOf(run.interruptedTest);
        if (interrupted < 0 || std::erase(tests, interrupted) == 0)
            break;
        failed.insert(interrupted);
    }
    return TestList(failed.begin(), failed.end());
}

} // namespace mutalens
