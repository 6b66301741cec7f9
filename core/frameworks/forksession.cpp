#include "core/frameworks/forksession.h"

#include "core/base/result.h"

namespace mutalens {
namespace {

constexpr double kSecondsToStart = 300;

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
            .changedNames = event.value("changed", QStringList())};
}

TraceRecord readTraceRecord(const Json& event, const QString& runningTest)
{
    const std::string part = event.at("part");
    TraceRecord record{.part = part == "load"   ? TraceRecord::Part::Load
                               : part == "test" ? TraceRecord::Part::Test
                                                : TraceRecord::Part::Shared,
                       .test = runningTest,
                       .testFile = event.at("testFile").get<QString>(),
                       .outlivesTest = event.at("outlivesTest"),
                       .inChildProcess = event.at("inChildProcess"),
                       .usedChance = event.at("usedChance"),
                       .usedFixedPort = event.at("usedFixedPort")};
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

QString describeExit(int status)
{
    return status < 0 ? Tr::tr("The test process crashed with signal %1.").arg(-status)
                      : Tr::tr("The test process exited with code %1 before the tests had finished.").arg(status);
}

} // namespace

TestRun ForkSession::run(const TestRequest& request)
{
    ensureServer();
    enter(request);
    m_server->sendLine(toText(runMessage(request)));
    TestRun run = collect(request);
    run.missedStage = m_stage != request.stage;
    if (m_server)
        m_server->killTransientProcesses();
    run.leftFiles = m_sandbox.restore(scratchPrefix());
    return run;
}

void ForkSession::preload(const QStringList& libraries)
{
    m_preloads = libraries;
    if (m_server)
        sendPreloads();
}

void ForkSession::unload()
{
    if (m_stage == Stage())
        return;
    m_stage = {};
    if (m_server) {
        m_server->sendLine(toText({{"op", "leave"}}));
        awaitReady(kSecondsToStart);
    }
    if (m_server) {
        m_server->keepCurrentProcesses();
        sendPreloads();
    }
    m_sandbox.reset();
}

void ForkSession::ensureServer()
{
    if (m_server)
        return;
    unload();
    m_server = startServer();
    Json last;
    if (!awaitReady(kSecondsToStart, &last)) {
        const QString output = m_server->takeOutput();
        m_server.reset();
        failTests(describeStartFailure(last, output));
    }
    m_server->keepCurrentProcesses();
    sendPreloads();
}

void ForkSession::enter(const TestRequest& request)
{
    if (request.stage == m_stage)
        return;
    unload();
    ensureServer();
    if (request.stage == Stage() || m_unforkable.contains(request.stage))
        return;

    const Json until = request.stage.kind == Stage::Kind::Loaded       ? Json("tests")
                       : request.stage.kind == Stage::Kind::BeforeFile ? Json(request.stage.file)
                                                                       : Json(request.stage.testFiles);
    m_server->sendLine(toText({{"op", "stage"}, {"until", until}}));
    if (!awaitReady(request.secondsAllowed({}) + kSecondsToStart)) {
        m_unforkable.insert(request.stage);
        m_server.reset();
        m_sandbox.reset();
        ensureServer();
        return;
    }
    m_stage = request.stage;
    m_server->keepCurrentProcesses();
    m_sandbox.checkpoint();
}

void ForkSession::sendPreloads()
{
    if (m_preloads.isEmpty())
        return;
    m_server->sendLine(toText({{"op", "preload"}, {"modules", m_preloads}}));
    awaitReady(kSecondsToStart);
}

bool ForkSession::awaitReady(double seconds, Json* last)
{
    Watchdog watchdog(*m_server, ResourceLimits::none(), m_stop);
    watchdog.allow(seconds);
    while (const std::optional<QByteArray> line = watchdog.nextLine()) {
        const Json event = parseEvent(*line);
        if (event.is_null())
            continue;
        if (event["event"] == "ready" || event["event"] == "exit")
            return event["event"] == "ready";
        if (last)
            *last = event;
    }
    return false;
}

TestRun ForkSession::collect(const TestRequest& request)
{
    TestRun run{.end = TestRun::End::Aborted};
    QElapsedTimer timer;
    timer.start();
    m_server->takeOutput();
    Watchdog watchdog(*m_server, request.limits, m_stop);
    watchdog.allow(request.secondsAllowed({}));

    std::optional<int> status;
    std::optional<int> frameworkCode;
    for (std::optional<QByteArray> line; !status && (line = watchdog.nextLine());) {
        const Json event = parseEvent(*line);
        const std::string name = event.is_null() ? "" : event["event"];
        if (name == "start") {
            run.interruptedTest = event.at("name").get<QString>();
            watchdog.allow(request.secondsAllowed(run.interruptedTest));
        } else if (name == "test") {
            run.results.push_back(readTestResult(event));
            run.interruptedTest.clear();
            watchdog.allow(request.secondsAllowed({}));
        } else if (name == "loaded") {
            run.hasLoaded = true;
            run.loadSeconds = static_cast<double>(timer.elapsed()) / 1000;
            run.loadSteps = event.at("steps");
            run.leftoversOfLoad = event.at("leftovers").get<QString>();
        } else if (name == "trace") {
            run.trace.push_back(readTraceRecord(event, run.interruptedTest));
        } else if (name == "steps" && event.at("endless")) {
            run.end = TestRun::End::Endless;
            run.message = Tr::tr("A loop came back to the very same state, so it would never end.");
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
    if (frameworkCode == 0 && run.interruptedTest.isEmpty()) {
        run.end = TestRun::End::Completed;
    } else if (watchdog.breach() != Watchdog::Breach::None) {
        run.end = watchdog.breach() == Watchdog::Breach::Time ? TestRun::End::OutOfTime : TestRun::End::Aborted;
        run.message = describeBreach(watchdog.breach());
    } else if (run.end == TestRun::End::Aborted) {
        const int code = frameworkCode.value_or(status.value_or(m_server->exitCode().value_or(1)));
        run.message = (describeExit(code) + u'\n' + m_server->takeOutput()).trimmed();
    }
    // A mutant can take the server with it. If that is all that went wrong, the control run says so.
    if (!status || (run.end == TestRun::End::Aborted && *status < 0 && watchdog.breach() == Watchdog::Breach::None))
        m_server.reset();
    return run;
}

} // namespace mutalens
