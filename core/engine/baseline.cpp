#include "core/engine/baseline.h"

#include "core/base/result.h"

namespace mutalens {
namespace {

/// Each round leaves out at least one more test.
constexpr int kMostRounds = 25;
constexpr double kSecondsForRepeats = 0.25;
constexpr int kFewestRepeats = 3;
constexpr int kMostRepeats = 24;

/// By test name, with the message.
std::map<QString, QString> failuresOf(const TestRun& run)
{
    std::map<QString, QString> failures;
    for (const TestResult& result : run.results) {
        if (result.outcome == TestResult::Outcome::Failed)
            failures[result.name] = result.message;
    }
    if (!run.interruptedTest.isEmpty())
        failures[run.interruptedTest] = run.message;
    return failures;
}

bool hasRun(const TestRun& run, const QString& name)
{
    return run.end == TestRun::End::Completed || std::ranges::contains(run.results, name, &TestResult::name);
}

bool failedOutsideTests(const TestRun& run)
{
    return !run.passed() && failuresOf(run).empty();
}

bool failAlike(const TestRun& left, const TestRun& right)
{
    const auto haveSameName = [](const auto& one, const auto& other) { return one.first == other.first; };
    return left.end == right.end && std::ranges::equal(failuresOf(left), failuresOf(right), haveSameName);
}

class Baseline
{
public:
    Baseline(WorkerPool& workers, Suite& suite, const NoticeHandler& notice)
        : m_workers(workers), m_subject(workers.subject()), m_suite(suite), m_notice(notice)
    {
    }

    void measurePlain()
    {
        for (int round = 0; round < kMostRounds; ++round) {
            const auto [first, second] = runTwo([&](Worker& worker) { return runPlain(worker); },
                                                [&](Worker& worker) { return runPlain(worker); });
            requireSomeTests(first);
            if (first.passed() && second.passed()) {
                adopt(first);
                requireCanaryToDie();
                goSerialIfWorkersCollide(Weave::Plain, m_suite.plainRequest(Patience::Long));
                return;
            }
            requireSomeTests(second);
            leaveOutFailures(first, second);
            leaveOutFailures(second, first);
        }
        failUnsteady();
    }

    std::optional<Trace> measureWoven(const QStringList& nonUnitFolders)
    {
        for (int round = 0; round < kMostRounds; ++round) {
            auto [control, traced] = runTwo([&](Worker& worker) { return runSwitched(worker); },
                                            [&](Worker& worker) { return runTraced(worker); });
            if (traced.passed() && control.passed() && !control.results.empty()) {
                control.loadSeconds = traced.loadSeconds;
                adopt(control);
                if (control.startedAnew) {
                    m_notice(
                        Tr::tr("The test framework is started anew for each mutant, which is slow. It cannot be "
                               "paused if it has a loader's thread, or is of a version that Mutalens does not know."));
                } else if (control.missedStage) {
                    m_notice(
                        Tr::tr("Loading the tests leaves a thread, a process, a socket or a file open, so they are "
                               "loaded again for each mutant. Opening it in a fixture would make runs much faster."));
                }
                return finishWoven(traced, nonUnitFolders);
            }
            if (!failAlike(traced, control) && m_suite.forbidShortcuts())
                continue;
            const TestRun plain = runPlain(m_workers[m_workers.size() - 1]);
            requireSomeTests(plain);
            if (failedOutsideTests(traced) || failedOutsideTests(control) || control.results.empty()) {
                m_notice(
                    Tr::tr(
                        "The tests do not run on instrumented code, so each mutant is edited in and the whole suite is "
                        "run. That is slow, and measures no coverage. %1")
                        .arg((traced.passed() ? control : traced).message));
                return std::nullopt;
            }
            sortOutFailures(plain, control, traced);
        }
        failUnsteady();
    }

private:
    using Step = std::function<TestRun(Worker&)>;

    /// At the same time only where the two cannot meet.
    std::pair<TestRun, TestRun> runTwo(const Step& first, const Step& second)
    {
        std::pair<TestRun, TestRun> runs;
        if (m_workers.size() > 1 && m_subject.sandbox.hasPrivateNetwork()) {
            m_workers.together(2, [&](int index) {
                (index == 0 ? runs.first : runs.second) = (index == 0 ? first : second)(m_workers[index]);
            });
        } else {
            runs.second = second(m_workers[m_workers.size() - 1]);
            runs.first = first(m_workers[0]);
        }
        return runs;
    }

    static TestRequest pastFailures(TestRequest request)
    {
        request.keepGoing = true;
        return request;
    }

    TestRun runPlain(Worker& worker)
    {
        return worker.run(Weave::Plain, pastFailures(m_suite.plainRequest(Patience::Unlimited)));
    }

    TestRun runSwitched(Worker& worker)
    {
        // The trace takes the shortcuts and this run does not, so the two check each other.
        TestRequest request = pastFailures(m_suite.request({Stage::Kind::Loaded}, {}, Patience::Unlimited));
        request.shortcuts = false;
        request.findsChanges = true;
        return worker.run(Weave::Switches, request);
    }

    TestRun runTraced(Worker& worker)
    {
        TestRequest request = pastFailures(m_suite.request({}, {}, Patience::Unlimited));
        request.probeCount = std::max(1, m_subject.program.probeCount);
        return worker.run(Weave::Probes, request);
    }

    void requireSomeTests(const TestRun& plain) const
    {
        const QString command = m_subject.framework.commandLine();
        const bool isEmpty = plain.hasLoaded && plain.results.empty() && plain.interruptedTest.isEmpty();
        if (isEmpty || (plain.passed() && plain.results.empty())) {
            const std::vector<TestCase> leftOut = m_suite.cases();
            if (!leftOut.empty())
                failAlready(leftOut.front().name, leftOut.front().message);
            failTests(
                Tr::tr("No tests were found by `%1`. Add a test, or say where they are with `arguments` or `command` "
                       "under [tests] in mutalens.toml.")
                    .arg(command));
        }
        if (failedOutsideTests(plain))
            failTests(Tr::tr("The tests cannot be run, even without a mutant. Get `%1` to work first.\n%2")
                          .arg(command, plain.message));
        // A command is a single test, so there would be none left.
        if (const auto failures = failuresOf(plain); !failures.empty() && !m_subject.framework.canTrace())
            failAlready(failures.begin()->first, failures.begin()->second);
    }

    [[noreturn]] void failAlready(const QString& test, const QString& message) const
    {
        failTests((Tr::tr("No test passes, even without a mutant. Get `%1` to pass first.\n%2: %3")
                       .arg(m_subject.framework.commandLine(), test, message)
                   + u'\n' + adviceOn(message))
                      .trimmed());
    }

    [[noreturn]] static void failUnsteady()
    {
        failTests(Tr::tr(
            "Other tests fail each time the suite is run, so no verdict could be trusted. Fix the flaky tests first."));
    }

    QString adviceOn(const QString& failure) const
    {
        static const QRegularExpression network(
            "Network is unreachable|Connection refused|name resolution|Name or service not known|"
            "gaierror|ConnectionError|URLError|could not connect",
            QRegularExpression::CaseInsensitiveOption);
        static const QRegularExpression writing("Read-only file system|Permission denied");
        if (m_subject.sandbox.confinement == Confinement::None)
            return {};
        if (!m_subject.sandbox.allowNetwork && failure.contains(network))
            return Tr::tr("Tests have no network in the sandbox. If they need one, and mutated code can do no harm "
                          "there, pass --allow-network.");
        if (failure.contains(writing))
            return Tr::tr(
                "In the sandbox, tests can write only to the project and the temp folder, and reach no outside server. "
                "See --allow-network and --no-sandbox.");
        return {};
    }

    void leaveOutFailures(const TestRun& run, const TestRun& other)
    {
        const auto others = failuresOf(other);
        for (const auto& [name, message] : failuresOf(run)) {
            const bool isSteady = others.contains(name) || !hasRun(other, name);
            m_suite.leaveOut(name, isSteady ? TestCase::State::Failing : TestCase::State::Flaky, message);
        }
    }

    /// Tells red and flaky tests from those that weaving broke.
    void sortOutFailures(const TestRun& plain, const TestRun& control, const TestRun& traced)
    {
        const auto inControl = failuresOf(control);
        auto woven = failuresOf(traced);
        for (const auto& [name, message] : failuresOf(plain)) {
            const bool isSteady =
                (woven.contains(name) || !hasRun(traced, name)) && (inControl.contains(name) || !hasRun(control, name));
            m_suite.leaveOut(name,
                             isSteady && !usedChance(traced, name) ? TestCase::State::Failing : TestCase::State::Flaky,
                             message);
        }
        woven.insert(inControl.begin(), inControl.end());
        for (const auto& [name, message] : woven) {
            if (m_suite.isLeftOut(name) || !hasRun(plain, name))
                continue;
            if (usedChance(traced, name))
                m_suite.leaveOut(name, TestCase::State::Flaky, message);
            else
                m_suite.keepPlain(name);
        }
    }

    static bool usedChance(const TestRun& traced, const QString& test)
    {
        return std::ranges::any_of(traced.trace,
                                   [&](const TraceRecord& record) { return record.usedChance && record.test == test; });
    }

    void adopt(const TestRun& run)
    {
        m_suite.learn(run);
        if (!std::ranges::contains(run.results, TestResult::Outcome::Passed, &TestResult::outcome))
            failTests(Tr::tr("No test passes without a mutant: `%1` skips or fails them all. Get one to pass first.")
                          .arg(m_subject.framework.commandLine()));
        QStringList advice;
        for (const TestCase& test : m_suite.cases())
            advice << adviceOn(test.message);
        advice.removeDuplicates();
        advice.removeAll(QString());
        std::ranges::for_each(advice, m_notice);
    }

    Trace finishWoven(const TestRun& traced, const QStringList& nonUnitFolders)
    {
        Trace trace(m_subject.program, m_suite, traced.trace, nonUnitFolders);
        requireOwnCopy(trace, traced);
        if (std::ranges::any_of(traced.trace, &TraceRecord::usedFixedPort) && mayCollide())
            goSerial();
        goSerialIfWorkersCollide(Weave::Switches, m_suite.request({Stage::Kind::Loaded}, {}, Patience::Long));
        m_workers.preload(traced.preloadable);
        repeatTestsOfChance(traced);
        if (const auto count = static_cast<int>(m_suite.plainOnly().size()); count > 0) {
            m_notice(
                Tr::tr(
                    "%n test(s) cannot run on instrumented code, such as %1. Each undetected mutant is edited in and "
                    "tried against them, and they earn no coverage.",
                    nullptr, count)
                    .arg(m_suite.plainOnly().front()));
        }
        return trace;
    }

    void requireOwnCopy(const Trace& trace, const TestRun& traced) const
    {
        bool isAnyLoaded = !m_suite.plainOnly().isEmpty();
        for (const ProgramFile& file : m_subject.program.files) {
            isAnyLoaded |= trace.wasLoaded(file.index);
            if (const auto foreign = traced.foreignCopies.find(file.source.path);
                foreign != traced.foreignCopies.end() && !trace.wasLoaded(file.index)) {
                failTests(Tr::tr("The tests load %1 instead of the project's %2, so no mutant would reach them. Remove "
                                 "that copy, "
                                 "or install the project in editable mode.")
                              .arg(foreign->second, file.source.path));
            }
        }
        if (!isAnyLoaded)
            failUnreached();
    }

    void requireCanaryToDie()
    {
        if (m_workers[0].runCanary(m_suite.plainRequest(Patience::Long)).passed())
            failUnreached();
    }

    [[noreturn]] static void failUnreached()
    {
        failTests(Tr::tr("The tests load none of the source files, so no mutant would reach them. If they load a "
                         "build, set `build` under [tests] in mutalens.toml, and if an installed copy, install the "
                         "project in editable mode. Otherwise correct `include` under [source]."));
    }

    bool mayCollide() const { return m_workers.size() > 1 && !m_subject.sandbox.hasPrivateNetwork(); }

    void goSerialIfWorkersCollide(Weave form, const TestRequest& request)
    {
        if (!mayCollide())
            return;
        // Starting up takes each worker its own time, so an empty run comes first.
        TestRequest warmUp = request;
        warmUp.tests.emplace();
        if (m_subject.framework.canTrace())
            m_workers.together(2, [&](int index) { m_workers[index].run(form, warmUp); });
        std::atomic<bool> hasFailed = false;
        m_workers.together(2,
                           [&](int index) { hasFailed = !m_workers[index].run(form, request).passed() || hasFailed; });
        if (hasFailed)
            goSerial();
    }

    void goSerial()
    {
        m_workers.goSerial();
        m_notice(Tr::tr(
            "The tests share a port, file or database, so mutants are judged one at a time. To run several at once, "
            "give each worker its own, by the number in MUTALENS_WORKER."));
    }

    /// A test that draws random numbers may have passed by luck.
    void repeatTestsOfChance(const TestRun& traced)
    {
        TestList tests;
        for (const TraceRecord& record : traced.trace) {
            if (const int index = m_suite.indexOf(record.test);
                record.usedChance && index >= 0 && (tests.empty() || tests.back() != index))
                tests.push_back(index);
        }
        if (tests.empty())
            return;
        const double seconds = m_suite.seconds(tests) + (m_suite.startsAnew() ? kSecondsForRepeats : 1e-3);
        const int repeats = std::clamp(static_cast<int>(kSecondsForRepeats / seconds), kFewestRepeats, kMostRepeats);
        const TestRequest request = pastFailures(m_suite.request({Stage::Kind::Loaded}, tests, Patience::Long));
        std::map<QString, QStringList> messages;
        for (int repeat = 0; repeat < repeats; ++repeat) {
            for (const auto& [name, message] : failuresOf(m_workers[0].run(Weave::Switches, request)))
                messages[name] << message;
        }
        // One that fails every time depends on a test that was not selected.
        for (const auto& [name, failures] : messages) {
            if (failures.size() < repeats)
                m_suite.leaveOut(name, TestCase::State::Flaky, failures.front());
        }
    }

    WorkerPool& m_workers;
    const Subject& m_subject;
    Suite& m_suite;
    const NoticeHandler& m_notice;
};

} // namespace

void measurePlainBaseline(WorkerPool& workers, Suite& suite, const NoticeHandler& notice)
{
    Baseline(workers, suite, notice).measurePlain();
}

std::optional<Trace> measureBaseline(WorkerPool& workers, Suite& suite, const QStringList& nonUnitFolders,
                                     const NoticeHandler& notice)
{
    if (workers.subject().framework.canTrace()) {
        if (std::optional<Trace> trace = Baseline(workers, suite, notice).measureWoven(nonUnitFolders))
            return trace;
    }
    measurePlainBaseline(workers, suite, notice);
    return std::nullopt;
}

} // namespace mutalens
