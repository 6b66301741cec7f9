#include "core/frameworks/protocol.h"

#include "core/base/tr.h"

namespace mutalens {
namespace {

/// A line that a killed process left half written is null.
Json parseEvent(const QByteArray& line)
{
    Json event = Json::parse(line.begin(), line.end(), nullptr, false);
    return event.is_object() && event.contains("event") ? event : Json();
}

TestResult readTestResult(const Json& event)
{
    const std::string outcome = event.at("outcome");
    return {.name = event.at("name").get<QString>(),
            .outcome = outcome == "passed"    ? TestResult::Outcome::Passed
                       : outcome == "skipped" ? TestResult::Outcome::Skipped
                                              : TestResult::Outcome::Failed,
            .message = event.value("message", QString()),
            .seconds = event.value("seconds", 0.0),
            .steps = event.value("steps", qint64(0)),
            .usedMutant = event.value("usedMutant", false),
            .leftovers = event.value("leftovers", QString()),
            .changedNames = event.value("changed", QStringList()),
            .compartment = event.value("compartment", QString())};
}

TraceRecord readTraceRecord(const Json& event, const QString& runningTest)
{
    const std::string part = event.at("part");
    TraceRecord record{.part = part == "load"   ? TraceRecord::Part::Load
                               : part == "test" ? TraceRecord::Part::Test
                                                : TraceRecord::Part::Shared,
                       .test = event.value("test", runningTest),
                       .testFile = event.value("testFile", QString()),
                       .outlivesTest = event.value("outlivesTest", false),
                       .inChildProcess = event.value("inChildProcess", false),
                       .usedChance = event.value("usedChance", false),
                       .usedFixedPort = event.value("usedFixedPort", false)};
    for (const Json& fact : event.at("facts")) {
        const auto& kind = fact.at(0).get_ref<const std::string&>();
        const int number = fact.at(1);
        if (kind == "hit")
            record.hitProbes.push_back(number);
        else if (kind == "direct")
            record.directProbes.push_back(number);
        else if (kind == "called")
            record.calledMethods.push_back(number);
        else if (kind == "loaded")
            record.loadedFiles.push_back(number);
        else if (kind == "unsure")
            record.unsureProbes.push_back(number);
        else if (kind == "unwatched")
            record.unwatchedProbes.push_back(number);
        else if (kind == "differs")
            record.differences.emplace_back(number, fact.at(2).get<QByteArray>());
        else if (kind == "sample")
            record.samples.emplace_back(number, fact.at(2).get<QString>());
    }
    return record;
}

QString describeExit(int status)
{
    return status < 0 ? Tr::tr("The test process crashed with signal %1.").arg(-status)
                      : Tr::tr("The test process exited with code %1 before the tests had finished.").arg(status);
}

class Collector
{
public:
    Collector(Process& process, const TestRequest& request, const std::stop_token& stop, bool isStarting)
        : m_process(process), m_request(request), m_watchdog(process, request.limits, stop), m_isStarting(isStarting)
    {
    }

    CollectedRun collect(const OwnEventReader& readOwnEvent)
    {
        m_sinceProgress.start();
        m_process.takeOutput();
        m_watchdog.allow(m_isStarting ? kSecondsToStart : m_request.secondsAllowed({}));
        for (std::optional<QByteArray> line; !m_status && (line = m_watchdog.nextLine());) {
            const Json event = parseEvent(*line);
            if (!event.is_null() && !readProgress(event["event"], event) && !readEnd(event["event"], event))
                readOwnEvent(event, m_run);
        }
        conclude();
        // A mutant can take the server with it. If that is all that went wrong, the control run says so.
        const bool hasCrashed =
            m_run.end == TestRun::End::Aborted && m_status < 0 && m_watchdog.breach() == Watchdog::Breach::None;
        return {m_run, m_status && !hasCrashed};
    }

private:
    void noteWait()
    {
        m_run.loadSeconds = std::max(m_run.loadSeconds, static_cast<double>(m_sinceProgress.elapsed()) / 1000);
    }

    void followRunningTests()
    {
        double seconds = m_running.isEmpty() ? m_request.secondsAllowed({}) : 0;
        for (const QString& test : m_running)
            seconds = std::max(seconds, m_request.secondsAllowed(test));
        m_watchdog.allow(seconds);
        m_run.interruptedTest = m_running.value(0);
        m_sinceProgress.start();
    }

    bool readProgress(const std::string& name, const Json& event)
    {
        if (name == "start") {
            if (m_running.isEmpty())
                noteWait();
            m_running << event.at("name").get<QString>();
            followRunningTests();
        } else if (name == "test") {
            m_run.results.push_back(readTestResult(event));
            m_running.removeOne(m_run.results.back().name);
            followRunningTests();
        } else if (name == "entered") {
            m_run.lastCompartment = event.at("compartment").get<QString>();
            m_isInCompartment = true;
            followRunningTests();
        } else if (name == "left") {
            m_isInCompartment = false;
            m_watchdog.allow(kSecondsToStart);
        } else if (name == "loaded") {
            m_run.hasLoaded = true;
            noteWait();
            m_run.loadSteps = std::max(m_run.loadSteps, event.at("steps").get<qint64>());
            m_run.leftoversOfLoad = event.value("leftovers", QString());
        } else if (name == "trace") {
            m_run.trace.push_back(readTraceRecord(event, m_run.interruptedTest));
        } else {
            return false;
        }
        return true;
    }

    bool readEnd(const std::string& name, const Json& event)
    {
        if (name == "steps" && event.at("endless")) {
            m_run.end = TestRun::End::Endless;
            m_run.message = event.contains("stuck")
                                ? Tr::tr("A loop came no closer to its end in a hundred times the usual steps.")
                                : Tr::tr("A loop came back to the very same state, so it would never end.");
        } else if (name == "steps") {
            m_run.end = TestRun::End::OutOfSteps;
            m_run.message = Tr::tr("It went on for more than %L1 steps.").arg(event.at("budget").get<qint64>());
        } else if (name == "unknown-test" || name == "too-late") {
            m_run.end = TestRun::End::Inconclusive;
        } else if (name == "done") {
            m_frameworkCode = event.at("code");
        } else if (name == "exit") {
            m_status = event.at("status");
        } else {
            return false;
        }
        return true;
    }

    bool isComplete() const
    {
        if (m_frameworkCode == 0 && m_run.firstFailure() && !m_request.keepGoing)
            return true;
        // A framework that runs to its own end exits with an error for any test that has failed.
        const bool isExplained = m_frameworkCode == 0 || (m_frameworkCode && m_run.firstFailure() && m_isStarting);
        return isExplained && m_running.isEmpty() && !m_isInCompartment && m_run.end == TestRun::End::Aborted;
    }

    void conclude()
    {
        m_run.peakUsage = m_watchdog.peak();
        if (isComplete()) {
            m_run.interruptedTest.clear();
            m_run.end = TestRun::End::Completed;
        } else if (const Watchdog::Breach breach = m_watchdog.breach(); breach != Watchdog::Breach::None) {
            m_run.end = breach == Watchdog::Breach::Time ? TestRun::End::OutOfTime : TestRun::End::Aborted;
            m_run.message = describeBreach(breach);
        } else if (m_run.end == TestRun::End::Aborted) {
            const int code = m_frameworkCode.value_or(m_status.value_or(m_process.exitCode().value_or(1)));
            m_run.message = (describeExit(code) + u'\n' + m_process.takeOutput()).trimmed();
        }
    }

    Process& m_process;
    const TestRequest& m_request;
    Watchdog m_watchdog;
    bool m_isStarting;
    TestRun m_run{.end = TestRun::End::Aborted};
    QElapsedTimer m_sinceProgress;
    /// Some frameworks run tests side by side.
    QStringList m_running;
    bool m_isInCompartment = false;
    std::optional<int> m_status;
    std::optional<int> m_frameworkCode;
};

} // namespace

Json runMessage(const TestRequest& request)
{
    Json moreSteps = Json::object();
    for (const auto& [test, budget] : request.largerStepBudgets)
        moreSteps[test.toStdString()] = budget;
    return {{"op", "run"},
            {"mutant", request.mutant},
            {"tests", request.tests ? Json(*request.tests) : Json()},
            {"skip", request.skipped},
            {"keepGoing", request.keepGoing},
            {"shortcuts", request.shortcuts},
            {"findChanges", request.findsChanges},
            {"probes", request.probeCount},
            {"observe", request.observed},
            {"steps", request.stepBudget},
            {"moreSteps", moreSteps}};
}

bool awaitReady(Process& process, double seconds, const std::stop_token& stop, Json* last)
{
    Watchdog watchdog(process, ResourceLimits::none(), stop);
    watchdog.allow(seconds);
    while (const std::optional<QByteArray> line = watchdog.nextLine()) {
        const Json event = parseEvent(*line);
        if (event.is_null())
            continue;
        if (last && event["event"] != "exit")
            *last = event;
        if (event["event"] == "ready" || event["event"] == "exit")
            return event["event"] == "ready";
    }
    return false;
}

CollectedRun collectRun(Process& process, const TestRequest& request, const std::stop_token& stop,
                        const OwnEventReader& readOwnEvent, bool isStarting)
{
    return Collector(process, request, stop, isStarting).collect(readOwnEvent);
}

} // namespace mutalens
