#pragma once

#include "core/frameworks/node/nodeframework.h"
#include "core/frameworks/protocol.h"

#include <QSet>

#include <deque>

namespace mutalens {

/// Builds the project and runs its suites. Woven code runs in forks of a started framework where that can be forked.
/// Plain code always gets the framework as it starts by itself, so that the two check each other.
class NodeSession final : public TestSession
{
public:
    NodeSession(const Toolchain& node, const NodeTestPlan& plan, TestCatalogue& catalogue, Sandbox& sandbox,
                std::stop_token stop);

    TestRun run(const TestRequest& request) override;
    void unload() override;

private:
    /// A suite, or those of its files that can share a process.
    struct Server {
        int suite = 0;
        int group = 0;
        /// Null if it has to be started again.
        std::unique_ptr<Process> process;
        bool forks = false;
        QStringList compartments;
        /// Those that are kept loaded, the one used last first.
        QStringList held;
        QSet<QString> unholdable;
        /// A fork has stayed after its run, to load the tests again for the next.
        bool hasStayer = false;
        /// Rises with each fork that stays, and falls with each that could not.
        int faithInStaying = 0;
    };

    /// What one process is asked for.
    struct Leg {
        int suite = 0;
        /// Null for a process of its own.
        Server* server = nullptr;
        /// Null for all.
        Json parts;
    };

    /// What a run may take over from the one before.
    enum class Reuse { Nothing, Process, Modules };

    /// Nothing if it succeeded.
    std::optional<TestRun> build();
    void startServers();
    /// Returns the number of groups that its suite has.
    int start(Server& server);
    std::unique_ptr<Process> launch(int suite, const Json& setup);
    QProcessEnvironment environment() const;

    TestRun runLegs(const TestRequest& request, bool mayFork);
    /// Nothing if a test is not known.
    std::optional<std::vector<Leg>> legsOf(const TestRequest& request, bool mayFork);
    Server* serverOf(int suite, const QString& compartment);
    void hold(Server& server, const QString& compartment, const TestRequest& request);
    void drop(Server& server, const QString& compartment);
    bool mayStay(const std::vector<Leg>& legs, const TestRequest& request) const;
    /// Nothing if an earlier run in that process could be why this one failed.
    std::optional<TestRun> runInStayer(const Leg& leg, const TestRequest& request);
    /// Whether the test that stopped `failed` passes there without the mutant.
    bool passesInStayer(Leg leg, TestRequest request, const TestRun& failed);
    void dismissStayer(Server& server);
    TestRun runLeg(const Leg& leg, const TestRequest& request, Reuse reuse = Reuse::Nothing);
    Json messageFor(const TestRequest& request, const Json& parts) const;

    const Toolchain& m_node;
    const NodeTestPlan& m_plan;
    TestCatalogue& m_catalogue;
    Sandbox& m_sandbox;
    std::stop_token m_stop;
    bool m_isBuilt = false;
    std::optional<double> m_buildSeconds;
    std::deque<Server> m_servers;
    /// Compartments.
    QSet<QString> m_unforkable;
    /// A fork of the present run gave up, because a test started a thread.
    bool m_hasMetThread = false;
};

} // namespace mutalens
