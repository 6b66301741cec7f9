#include "core/engine/plainjudge.h"

#include "core/base/tr.h"

namespace mutalens {
namespace {

constexpr QLatin1String kWholeSuite("plain");
constexpr int kAttempts = 4;

} // namespace

PlainJudge::PlainJudge(Suite& suite, Controls& controls) : m_suite(suite), m_controls(controls)
{
    controls.trust(kWholeSuite);
}

Outcome PlainJudge::judge(Worker& worker, MutantRef ref) const
{
    for (int attempt = 0; attempt < kAttempts; ++attempt) {
        const TestRequest request = m_suite.plainRequest(Patience::Long);
        // A test command is a single test. Once that is flaky, nothing is left to judge with.
        if (m_suite.all().empty())
            break;
        const TestRun run = worker.runPatched(ref, request);
        if (run.passed())
            return {Verdict::Survived};
        Outcome outcome = outcomeOfFailure(run);
        // The baseline saw a plain-only test pass just once, so its kills are counted apart from the rest.
        const QString counter = m_suite.plainOnly().contains(outcome.killedBy) ? outcome.killedBy : kWholeSuite;
        if (m_controls.clears(kWholeSuite, counter, [&] { return worker.run(Weave::Plain, request); }))
            return outcome;
    }
    return {.verdict = Verdict::RuntimeError, .reason = Tr::tr("The tests also fail now and then without the mutant.")};
}

Outcome PlainJudge::judgeByPlainOnlyTests(Worker& worker, MutantRef ref, const Outcome& undetected) const
{
    TestRequest request = m_suite.plainRequest(Patience::Long);
    request.tests = m_suite.plainOnly();
    request.tests->removeIf([&](const QString& name) { return m_suite.isLeftOut(name); });
    if (request.tests->isEmpty() || worker.runPatched(ref, request).passed())
        return undetected;
    const Outcome outcome = judge(worker, ref);
    return outcome.verdict == Verdict::Survived ? undetected : outcome;
}

} // namespace mutalens
