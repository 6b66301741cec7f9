#pragma once

#include "core/base/json.h"
#include "core/frameworks/testframework.h"

namespace mutalens {

/// Drives a shim that speaks the fork server's protocol, which docs/architecture.md describes.
class ForkSession : public TestSession
{
public:
    ForkSession(Sandbox& sandbox, std::stop_token stop) : m_sandbox(sandbox), m_stop(std::move(stop)) {}

    TestRun run(const TestRequest& request) override;
    void preload(const QStringList& libraries) override;
    void unload() override;

protected:
    virtual std::unique_ptr<Process> startServer() = 0;
    /// The error for a server that ended before it was ready. `event` is the last that it sent, or null.
    virtual QString describeStartFailure(const Json& event, const QString& output) const = 0;
    /// Handles an event that only this framework sends.
    virtual void readOwnEvent(const Json& event, TestRun& run) const = 0;
    /// Starts the names of the temp folders that the framework gives each test for itself.
    virtual QString scratchPrefix() const = 0;

    Sandbox& sandbox() const { return m_sandbox; }

private:
    void ensureServer();
    void enter(const TestRequest& request);
    void sendPreloads();

    Sandbox& m_sandbox;
    std::stop_token m_stop;
    std::unique_ptr<Process> m_server;
    Stage m_stage;
    std::set<Stage> m_unforkable;
    QStringList m_preloads;
};

} // namespace mutalens
