#include "core/frameworks/node/nodesession.h"

#include "core/base/files.h"
#include "core/base/tr.h"
#include "core/languages/javascript/javascriptweaver.h"

#include <QFile>

namespace mutalens {
namespace {

constexpr int kMostHeld = 3;
/// In the time that a run saves by staying: what a new fork's load costs, and the loss at which it is given up.
constexpr int kCostOfLeaving = 8;
constexpr int kFaithLostAtMost = 60;
constexpr double kSecondsForFirstBuild = 1800;
constexpr double kSecondsForAnyBuild = 20;
constexpr double kTimesFirstBuild = 10;

void append(TestRun& whole, TestRun leg)
{
    leg.results.insert(leg.results.begin(), whole.results.begin(), whole.results.end());
    leg.trace.insert(leg.trace.begin(), whole.trace.begin(), whole.trace.end());
    leg.startedAnew |= whole.startedAnew;
    leg.hasLoaded |= whole.hasLoaded;
    leg.loadSeconds = std::max(leg.loadSeconds, whole.loadSeconds);
    leg.loadSteps = std::max(leg.loadSteps, whole.loadSteps);
    leg.peakUsage = highest(leg.peakUsage, whole.peakUsage);
    whole = std::move(leg);
}

} // namespace

NodeSession::NodeSession(const Toolchain& node, const NodeTestPlan& plan, TestCatalogue& catalogue, Sandbox& sandbox,
                         std::stop_token stop)
    : m_node(node), m_plan(plan), m_catalogue(catalogue), m_sandbox(sandbox), m_stop(std::move(stop))
{
    extractResources(":/languages/javascript/shim", sandbox.harnessFolder() + kNodeShimFolder);
}

TestRun NodeSession::run(const TestRequest& request)
{
    if (std::optional<TestRun> failure = build())
        return *failure;
    if (request.isWoven)
        startServers();
    // A fork can hang where a process would not, as by waiting for a thread that it lacks. So only a process of its
    // own may confirm that a run is out of time, unless the mutant was seen to keep it busy.
    const bool mayFork = request.isWoven && request.hang != TestRequest::Hang::Silent;
    m_hasMetThread = false;
    TestRun run = runLegs(request, mayFork);
    if (m_hasMetThread) {
        run = runLegs(request, false);
        // Runs without that test are still forked.
        run.startedAnew = false;
        return run;
    }
    const bool isOnlySuspicion = request.mutant != 0 && !request.isPatient;
    if (run.end != TestRun::End::OutOfTime || !mayFork || isOnlySuspicion || request.hang == TestRequest::Hang::Busy)
        return run;
    TestRun unforked = runLegs(request, false);
    if (request.mutant == 0 && unforked.end != TestRun::End::OutOfTime)
        m_unforkable.insert(run.lastCompartment);
    return unforked;
}

TestRun NodeSession::runLegs(const TestRequest& request, bool mayFork)
{
    const std::optional<std::vector<Leg>> legs = legsOf(request, mayFork);
    if (!legs)
        return {.end = TestRun::End::Inconclusive};
    if (std::optional<TestRun> run = mayStay(*legs, request) ? runInStayer(legs->front(), request) : std::nullopt)
        return *run;
    for (const Leg& leg : *legs) {
        if (leg.server)
            dismissStayer(*leg.server);
    }
    // Only now can what loading writes be told from what tests do.
    if (!legs->empty() && legs->front().server && !legs->front().parts.is_null()
        && request.stage.kind == Stage::Kind::Loaded)
        hold(*legs->front().server, legs->front().parts[0]["compartment"].get<QString>(), request);

    TestRun run;
    for (const Leg& leg : *legs) {
        append(run, runLeg(leg, request));
        if (m_hasMetThread || run.end != TestRun::End::Completed || (run.firstFailure() && !request.keepGoing))
            break;
    }
    run.leftFiles = m_sandbox.restore();
    return run;
}

void NodeSession::unload()
{
    if (!std::exchange(m_isBuilt, false))
        return;
    m_servers.clear();
    m_sandbox.reset();
    for (const char* name : {"/mutant", "/child-facts"})
        QFile::remove(m_sandbox.harnessFolder() + name);
}

std::optional<TestRun> NodeSession::build()
{
    if (std::exchange(m_isBuilt, true) || m_plan.builds.isEmpty())
        return std::nullopt;
    QElapsedTimer timer;
    timer.start();
    QProcessEnvironment variables = environment();
    const QByteArray preload = toText(m_sandbox.harnessFolder() + kNodeShimFolder + "/readonly.cjs");
    variables.insert("NODE_OPTIONS", variables.value("NODE_OPTIONS") + " --require " + preload);
    variables.insert("NO_COLOR", "1");
    for (const QString& command : m_plan.builds) {
        auto process = m_sandbox.start({"/bin/sh", "-c", command}, variables);
        Watchdog watchdog(*process, ResourceLimits::none(), m_stop);
        watchdog.allow(m_buildSeconds ? kSecondsForAnyBuild + kTimesFirstBuild * *m_buildSeconds
                                      : kSecondsForFirstBuild);
        while (watchdog.nextLine()) {
        }
        if (process->exitCode() == 0)
            continue;
        TestRun failure{.end = watchdog.breach() == Watchdog::Breach::Time ? TestRun::End::OutOfTime
                                                                           : TestRun::End::Aborted,
                        .message = Tr::tr("The build `%1` failed. If the tests need another, or `true` for none, set "
                                          "`build` under [tests] in mutalens.toml.\n%2")
                                       .arg(command, process->takeOutput())};
        process.reset();
        unload();
        return failure;
    }
    m_buildSeconds = m_buildSeconds.value_or(static_cast<double>(timer.elapsed()) / 1000);
    m_sandbox.checkpoint();
    return std::nullopt;
}

void NodeSession::startServers()
{
    const auto isDown = [](const Server& server) { return server.forks && !server.process; };
    if (!m_servers.empty() && std::ranges::none_of(m_servers, isDown))
        return;
    // A global set-up must not find the last run's mutant.
    QFile::remove(m_sandbox.harnessFolder() + "/mutant");
    for (Server& server : m_servers) {
        if (isDown(server))
            start(server);
    }
    for (int suite = m_servers.empty() ? 0 : m_servers.back().suite + 1; suite < std::ssize(m_plan.suites); ++suite) {
        for (int group = 0, groups = 1; group < groups; ++group)
            groups = start(m_servers.emplace_back(suite, group));
    }
    m_sandbox.checkpoint();
}

int NodeSession::start(Server& server)
{
    server.held.clear();
    server.process = launch(server.suite, {{"serves", true}, {"group", server.group}});
    Json ready;
    server.forks = awaitReady(*server.process, kSecondsToStart, m_stop, &ready) && ready.at("forks");
    if (!server.forks) {
        // A run in a process of its own tells what is wrong, if anything is.
        server.process.reset();
        return 0;
    }
    server.process->keepCurrentProcesses();
    server.compartments = ready.at("compartments").get<QStringList>();
    return ready.at("groups");
}

QProcessEnvironment NodeSession::environment() const
{
    return m_node.environment(m_sandbox.visibleRoot());
}

std::unique_ptr<Process> NodeSession::launch(int index, const Json& setup)
{
    const NodeSuite& suite = m_plan.suites[index];
    const auto twins = std::count_if(m_plan.suites.begin(), m_plan.suites.begin() + index, [&](const NodeSuite& other) {
        return other.folder == suite.folder && other.framework == suite.framework;
    });
    Json all = setup;
    all.update({{"root", m_sandbox.visibleRoot()},
                {"framework", suite.framework},
                {"labels", twins > 0 ? QStringList{QString("(%1)").arg(twins + 1)} : QStringList()}});
    const QString file = QString("setup-%1-%2").arg(index).arg(setup.value("group", -1));
    writeFileAtomically(m_sandbox.harnessFolder() + u'/' + file, toText(all));
    QProcessEnvironment variables = environment();
    variables.insert("MUTALENS_SETUP", file);
    for (const char* name : {"MUTALENS_STARTED", "MUTALENS_CHANNEL"})
        variables.remove(name);

    // A fork has none of V8's threads.
    const QStringList forForking =
        setup.at("serves") ? QStringList{"--single-threaded", "--no-wasm-async-compilation"} : QStringList();
    const QStringList words =
        suite.variables + QStringList{"exec", shellQuoted(m_node.program())} + forForking + suite.nodeFlags
        + QStringList{shellQuoted(m_sandbox.harnessFolder() + kNodeShimFolder + "/serve.cjs")} + suite.arguments;
    return m_sandbox.start({"/bin/sh", "-c", shellPrefixFor(suite.folder) + words.join(u' ')}, variables);
}

NodeSession::Server* NodeSession::serverOf(int suite, const QString& compartment)
{
    const auto isCold = [&](const Server& server) { return server.suite == suite && !server.forks; };
    const auto found = std::ranges::find_if(m_servers, [&](const Server& server) {
        return server.suite == suite && server.compartments.contains(compartment);
    });
    return found == m_servers.end() || std::ranges::any_of(m_servers, isCold) ? nullptr : &*found;
}

std::optional<std::vector<NodeSession::Leg>> NodeSession::legsOf(const TestRequest& request, bool mayFork)
{
    std::vector<Leg> legs;
    for (int suite = 0; !request.tests && suite < std::ssize(m_plan.suites); ++suite) {
        const size_t before = legs.size();
        for (Server& server : m_servers) {
            if (mayFork && m_unforkable.isEmpty() && server.suite == suite
                && serverOf(suite, server.compartments.value(0)))
                legs.push_back({suite, &server});
        }
        if (legs.size() == before)
            legs.push_back({suite});
    }
    std::optional<TestCatalogue::Entry> last;
    for (const QString& test : request.tests.value_or(QStringList())) {
        const std::optional<TestCatalogue::Entry> entry = m_catalogue.find(test);
        if (!entry)
            return std::nullopt;
        if (!last || last->suite != entry->suite || last->compartment != entry->compartment) {
            Server* server = mayFork && !m_unforkable.contains(entry->compartment)
                                 ? serverOf(entry->suite, entry->compartment)
                                 : nullptr;
            if (legs.empty() || legs.back().suite != entry->suite || legs.back().server != server)
                legs.push_back({entry->suite, server, Json::array()});
            legs.back().parts.push_back({{"compartment", entry->compartment}, {"tests", nullptr}});
        }
        // A compartment that failed outside its tests counts as a test itself.
        if (!request.wholeCompartments.contains(entry->compartment) && test != entry->compartment)
            legs.back().parts.back()["tests"].push_back(test);
        last = entry;
    }
    return legs;
}

void NodeSession::hold(Server& server, const QString& compartment, const TestRequest& request)
{
    if (server.held.removeOne(compartment))
        server.held.prepend(compartment);
    if (server.held.contains(compartment) || server.unholdable.contains(compartment))
        return;
    if (server.held.size() >= kMostHeld)
        drop(server, server.held.takeLast());
    TestRequest loading = request;
    loading.mutant = 0;
    loading.stepBudget = 0;
    Json message = messageFor(loading, {{{"compartment", compartment}, {"tests", nullptr}}});
    message["op"] = "hold";
    server.process->sendLine(toText(message));
    const bool isHeld = awaitReady(*server.process, kSecondsToStart, m_stop);
    // What loading writes would be gone after the first run.
    if (m_sandbox.restore().isEmpty() && isHeld) {
        server.held.prepend(compartment);
        server.process->keepCurrentProcesses();
        return;
    }
    server.unholdable.insert(compartment);
    drop(server, compartment);
    server.process->killTransientProcesses();
}

void NodeSession::drop(Server& server, const QString& compartment)
{
    server.process->sendLine(toText({{"op", "drop"}, {"compartment", compartment}}));
    awaitReady(*server.process, kSecondsToStart, m_stop);
}

Json NodeSession::messageFor(const TestRequest& request, const Json& parts) const
{
    Json message = runMessage(request);
    message.erase("tests");
    message.update(
        {{"parts", parts}, {"fromStart", request.stage.kind != Stage::Kind::Loaded}, {"skipPlaces", Json::object()}});
    for (const QString& test : request.skipped)
        message["skipPlaces"][test.toStdString()] = m_catalogue.placeOf(test);
    return message;
}

bool NodeSession::mayStay(const std::vector<Leg>& legs, const TestRequest& request) const
{
    return legs.size() == 1 && legs.front().server && legs.front().server->faithInStaying > -kFaithLostAtMost
           && m_plan.suites[legs.front().suite].framework == "mocha" && request.shortcuts && !request.keepGoing
           && request.stage.kind == Stage::Kind::Loaded;
}

std::optional<TestRun> NodeSession::runInStayer(const Leg& leg, const TestRequest& request)
{
    Server& server = *leg.server;
    const bool isFresh = !server.hasStayer;
    TestRun run = runLeg(leg, request, Reuse::Process);
    run.leftFiles = m_sandbox.restore();
    const bool isSound = isFresh || run.passed() || (run.hung() && !server.hasStayer)
                         || (request.mutant != 0 && passesInStayer(leg, request, run));
    const bool hasPaid = isSound && (server.hasStayer || run.hung());
    server.faithInStaying = std::min(server.faithInStaying + (hasPaid ? 1 : -kCostOfLeaving), kFaithLostAtMost);
    return isSound ? std::optional(run) : std::nullopt;
}

bool NodeSession::passesInStayer(Leg leg, TestRequest request, const TestRun& failed)
{
    const QString culprit = failed.firstFailure() ? failed.firstFailure()->name : failed.interruptedTest;
    if (const std::optional<TestCatalogue::Entry> entry = m_catalogue.find(culprit))
        leg.parts = {{{"compartment", entry->compartment}, {"tests", Json::array({culprit})}}};
    request.mutant = 0;
    // Most tests can be run twice on the same modules, which spares a load.
    return std::ranges::any_of(std::array{Reuse::Modules, Reuse::Process}, [&](Reuse reuse) {
        if (!leg.server->hasStayer)
            return false;
        const TestRun control = runLeg(leg, request, reuse);
        m_sandbox.restore();
        return control.passed() && !control.results.empty()
               && control.results.front().outcome == TestResult::Outcome::Passed;
    });
}

void NodeSession::dismissStayer(Server& server)
{
    if (!std::exchange(server.hasStayer, false))
        return;
    server.process->killTransientProcesses();
    awaitReady(*server.process, kSecondsToStart, m_stop);
}

TestRun NodeSession::runLeg(const Leg& leg, const TestRequest& request, Reuse reuse)
{
    Json message = messageFor(request, leg.parts);
    message.update({{"mayStay", reuse != Reuse::Nothing}, {"mayReplay", reuse == Reuse::Modules}});
    if (leg.server && !leg.server->process)
        start(*leg.server);
    const bool isForked = leg.server && leg.server->process;
    if (!isForked)
        writeFileAtomically(m_sandbox.harnessFolder() + "/mutant", QByteArray::number(request.mutant));
    const std::unique_ptr<Process> own =
        isForked ? nullptr : launch(leg.suite, {{"serves", false}, {"request", message}});
    if (isForked)
        leg.server->process->sendLine(toText(message));

    bool isSpoilt = false;
    bool stays = false;
    const auto readOwnEvent = [&](const Json& event, TestRun&) {
        isSpoilt |= event["event"] == "spoilt";
        stays |= event["event"] == "stays";
        m_hasMetThread |= event["event"] == "thread";
        if (event["event"] == "place")
            m_catalogue.addPlace(event.at("name").get<QString>(), event.at("place").get<QString>());
    };
    auto [run, isSound] = collectRun(isForked ? *leg.server->process : *own, request, m_stop, readOwnEvent, !isForked);
    if (request.mutant == 0)
        m_catalogue.add(leg.suite, run.results);
    run.startedAnew = !isForked;
    if (!isForked)
        return run;
    leg.server->hasStayer = stays && isSound;
    if (!isSound || isSpoilt)
        leg.server->process.reset();
    else if (!stays)
        leg.server->process->killTransientProcesses();
    return run;
}

} // namespace mutalens
