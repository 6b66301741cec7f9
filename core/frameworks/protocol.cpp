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

double secondsAllowedFor(const TestRequest& request, const QStringList& running)
{
    double seconds = running.isEmpty() ? request.secondsAllowed({}) : 0;
    for (const QString& test : running)
        seconds = std::max(seconds, request.secondsAllowed(test));
    return seconds;
}

QString describeExit(int status)
{
    return status < 0 ? Tr::tr("The test process crashed with signal %1.").arg(-status)
                      : Tr::tr("The test process exited with code %1 before the tests had finished.").arg(status);
}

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
    TestRun run{.end = TestRun::End::Aborted};
    QElapsedTimer timer;
    timer.start();
    process.takeOutput();
    Watchdog watchdog(process, request.limits, stop);
    watchdog.allow(isStarting ? kSecondsToStart : request.secondsAllowed({}));
    const auto noteWait = [&] {
        run.loadSeconds = std::max(run.loadSeconds, static_cast<double>(timer.elapsed()) / 1000);
    };

    // Some frameworks run tests side by side.
    QStringList running;
    bool isInCompartment = false;
    std::optional<int> status;
    std::optional<int> frameworkCode;
    for (std::optional<QByteArray> line; !status && (line = watchdog.nextLine());) {
        const Json event = parseEvent(*line);
        const std::string name = event.is_null() ? "" : event["event"];
        if (name == "start") {
            if (running.isEmpty())
                noteWait();
            running << event.at("name").get<QString>();
            run.interruptedTest = running.front();
            watchdog.allow(secondsAllowedFor(request, running));
        } else if (name == "test") {
            run.results.push_back(readTestResult(event));
            running.removeOne(run.results.back().name);
            run.interruptedTest = running.value(0);
            watchdog.allow(secondsAllowedFor(request, running));
            timer.start();
        } else if (name == "entered") {
            run.lastCompartment = event.at("compartment").get<QString>();
            isInCompartment = true;
            watchdog.allow(request.secondsAllowed({}));
            timer.start();
        } else if (name == "left") {
            isInCompartment = false;
            watchdog.allow(kSecondsToStart);
        } else if (name == "loaded") {
            run.hasLoaded = true;
            noteWait();
            run.loadSteps = std::max(run.loadSteps, event.at("steps").get<qint64>());
            run.leftoversOfLoad = event.value("leftovers", QString());
        } else if (name == "trace") {
            run.trace.push_back(readTraceRecord(event, run.interruptedTest));
        } else if (name == "steps" && event.at("endless")) {
            run.end = TestRun::End::Endless;
            run.message = event.contains("stuck")
                              ? Tr::tr("A loop came no closer to its end in a hundred times the usual steps.")
                              : Tr::tr("A loop came back to the very same state, so it would never end.");
        } else if (name == "steps") {
            run.end = TestRun::End::OutOfSteps;
            run.message = Tr::tr("It went on for more than %L1 steps.").arg(event.at("budget").get<qint64>());
        } else if (name == "unknown-test" || name == "too-late") {
            run.end = TestRun::End::Inconclusive;
        } else if (name == "done") {
            frameworkCode = event.at("code");
        } else if (name == "exit") {
            status = event.at("status");
        } else if (!name.empty()) {
            readOwnEvent(event, run);
        }
    }

    run.peakUsage = watchdog.peak();
    const bool hasStopped = frameworkCode == 0 && run.firstFailure() && !request.keepGoing;
    const bool isExplained = frameworkCode == 0 || (frameworkCode && run.firstFailure() && isStarting);
    if (hasStopped || (isExplained && running.isEmpty() && !isInCompartment && run.end == TestRun::End::Aborted)) {
        run.interruptedTest.clear();
        run.end = TestRun::End::Completed;
    } else if (watchdog.breach() != Watchdog::Breach::None) {
        run.end = watchdog.breach() == Watchdog::Breach::Time ? TestRun::End::OutOfTime : TestRun::End::Aborted;
        run.message = describeBreach(watchdog.breach());
    } else if (run.end == TestRun::End::Aborted) {
        const int code = frameworkCode.value_or(status.value_or(process.exitCode().value_or(1)));
        run.message = (describeExit(code) + u'\n' + process.takeOutput()).trimmed();
    }
    // A mutant can take the server with it. If that is all that went wrong, the control run says so.
    const bool hasCrashed =
        run.end == TestRun::End::Aborted && status < 0 && watchdog.breach() == Watchdog::Breach::None;
    return {run, status && !hasCrashed};
}

} // namespace mutalens
