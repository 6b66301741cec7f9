#include "core/frameworks/forksession.h"

#include "core/base/result.h"
#include "core/frameworks/protocol.h"

namespace mutalens {
TestRun ForkSession::run(const TestRequest& request)
{
    ensureServer();
    enter(request);
    m_server->sendLine(toText(runMessage(request)));
    auto [run, isServerSound] =
        collectRun(*m_server, request, m_stop, [this](const Json& event, TestRun& own) { readOwnEvent(event, own); });
    if (!isServerSound)
        m_server.reset();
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
        awaitReady(*m_server, kSecondsToStart, m_stop);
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
    if (!awaitReady(*m_server, kSecondsToStart, m_stop, &last)) {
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
    if (!awaitReady(*m_server, request.secondsAllowed({}) + kSecondsToStart, m_stop)) {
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
    awaitReady(*m_server, kSecondsToStart, m_stop);
}

} // namespace mutalens
