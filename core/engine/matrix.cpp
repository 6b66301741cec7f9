#include "core/engine/matrix.h"

namespace mutalens {

Outcome MatrixJudge::complete(Worker& worker, MutantRef ref, Outcome outcome) const
{
    const Stage stage = stageFor(m_trace, ref);
    const auto woven = [&](const TestList& tests, int mutant) {
        TestRequest request = m_suite.request(stage, tests, Patience::Long);
        request.mutant = mutant;
        request.keepGoing = true;
        return worker.run(Weave::Switches, request);
    };
    const auto passes = [&](const TestList& tests) {
        return m_controls.clears(settingOf(stage, tests), {}, [&] { return woven(tests, 0); });
    };
    const Attempt switched = [&](const TestList& tests) {
        return woven(tests, m_program.files[ref.file].switchNumber(ref.mutant));
    };
    const Attempt patched = [&](const TestList& tests) {
        TestRequest request = m_suite.plainRequest(Patience::Long);
        request.keepGoing = true;
        for (const int test : m_suite.all()) {
            if (!std::ranges::binary_search(tests, test))
                request.skipped << m_suite.test(test).name;
        }
        return worker.runPatched(ref, request);
    };

    const TestList tests = testsThatCouldFail(ref);
    std::optional<TestList> failed =
        m_program.plan(ref).site >= 0 && passes(tests) ? failuresAmong(tests, switched) : std::nullopt;
    const Attempt& attempt = failed ? switched : patched;
    if (!failed)
        failed = failuresAmong(m_suite.all(), patched);
    if (!failed)
        return outcome;

    // A test that fails before it has cleaned up takes later ones with it, so each of those is tried without it.
    TestList killers;
    for (const int test : *failed) {
        TestList alone = m_dependencies.closure({test});
        std::erase_if(alone, [&](int other) { return other != test && std::ranges::binary_search(*failed, other); });
        if (test == failed->front()
            || (passes(alone) && std::ranges::binary_search(failuresAmong(alone, attempt).value_or(TestList()), test)))
            killers.push_back(test);
    }
    if (const int first = m_suite.indexOf(outcome.killedBy); first >= 0)
        killers = (Reach{killers} += {{first}}).tests;
    else if (killers.empty() && m_trace.reached(ref).loaders.contains(outcome.killedBy) && !outcome.killedBy.isEmpty())
        killers = m_suite.inFiles({outcome.killedBy}); // The file's own code failed.
    outcome.allKillers.emplace(killers.begin(), killers.end());
    return outcome;
}

TestList MatrixJudge::testsThatCouldFail(MutantRef ref) const
{
    const Reach affected = m_trace.affected(ref);
    if (m_suite.hasCompartments() && !affected.isShared && !affected.loaders.contains({})) {
        TestList tests = m_suite.inCompartments(affected.tests, affected.outsideTests());
        std::ranges::sort(tests);
        return tests;
    }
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
