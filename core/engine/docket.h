#pragma once

#include "core/engine/runobserver.h"
#include "core/engine/worker.h"

#include <QElapsedTimer>

#include <deque>
#include <mutex>

namespace mutalens {

/// Hands mutants out to the workers, and brings their verdicts back to the run's own thread.
class Docket
{
public:
    /// Neighbours that one worker should judge in a row.
    using Batch = std::vector<MutantRef>;
    /// Called on the worker's thread. Nothing leaves the mutant for a later pass.
    using Judge = std::function<std::optional<Outcome>(int worker, MutantRef)>;

    Docket(WorkerPool& workers, RunState& state, RunObserver& observer)
        : m_workers(workers), m_state(state), m_observer(observer)
    {
    }

    /// Adds to the total that progress is measured against.
    void expect(size_t mutants) { m_progress.total += static_cast<int>(mutants); }
    /// For verdicts that needed no worker.
    void enter(const std::vector<Judgement>& judgements);
    /// Returns the mutants that got no verdict, in order.
    std::vector<MutantRef> hear(const std::vector<Batch>& batches, const Judge& judge);
    std::vector<MutantRef> hearEach(const std::vector<MutantRef>& refs, const Judge& judge);

private:
    void deliver();
    void estimateTimeLeft(int done);

    WorkerPool& m_workers;
    RunState& m_state;
    RunObserver& m_observer;
    Progress m_progress;
    /// Milliseconds since the first hearing, and the verdicts so far.
    std::deque<std::pair<qint64, int>> m_doneAt;
    QElapsedTimer m_sinceFirstHearing;
    std::mutex m_mutex;
    std::vector<Judgement> m_arrived;
};

} // namespace mutalens
