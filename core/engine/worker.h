#pragma once

#include "core/frameworks/testframework.h"
#include "core/mutation/program.h"

namespace mutalens {

/// What a run works on. It does not change while the run lasts.
struct Subject {
    const Snapshot& snapshot;
    const Program& program;
    const TestFramework& framework;
    SandboxSetup sandbox;
};

/// One sandbox with its test process, holding the program in whatever form the last run asked for.
class Worker
{
public:
    Worker(const Subject& subject, int index, const std::stop_token& stop);

    TestRun run(Weave form, const TestRequest& request);
    /// With the mutant edited into otherwise untouched files.
    TestRun runPatched(MutantRef ref, const TestRequest& request);
    /// With every source file broken.
    TestRun runCanary(const TestRequest& request);
    void preload(const QStringList& libraries) { m_session->preload(libraries); }

private:
    TestRun execute(const TestRequest& request);
    void placeAll(Weave form);
    void place(int file, const QByteArray& content);

    const Program& m_program;
    Sandbox m_sandbox;
    std::unique_ptr<TestSession> m_session;
    bool m_evadesChecks;
    Weave m_form = Weave::Plain;
    /// The files that differ from `m_form`.
    std::vector<int> m_edited;
};

/// The workers of a run. Each is made when it is first needed, and is used by one thread at a time.
class WorkerPool
{
public:
    WorkerPool(const Subject& subject, int size, const std::stop_token& stop);

    const Subject& subject() const { return m_subject; }
    int size() const { return static_cast<int>(m_workers.size()); }
    Worker& operator[](int index);
    void goSerial() { m_workers.resize(1); }
    /// Stops all workers, as cancelling does.
    void abandon() { m_stop.request_stop(); }
    /// For the workers that exist and those still to come.
    void preload(const QStringList& libraries);

    /// Calls `work` with the indexes of the first `count` workers, each on a thread of its own.
    void together(int count, const std::function<void(int)>& work);

private:
    const Subject& m_subject;
    std::stop_source m_stop;
    std::stop_callback<std::function<void()>> m_passOnCancel;
    std::vector<std::unique_ptr<Worker>> m_workers;
    QStringList m_preloads;
};

} // namespace mutalens
