#pragma once

#include "core/engine/engine.h"
#include "core/store/runstore.h"

#include <QElapsedTimer>
#include <QLockFile>

namespace mutalens {

/// The right to change a project's history, which one process has at a time. Throws if another has it.
class Recording
{
public:
    explicit Recording(const QString& root);

    RunStore& store() { return m_store; }
    /// Judges the mutants and stores the run as it goes, also what a cancelled or failed one had found.
    /// `marksRoot` is the folder whose marks count for it.
    void judge(const Subject& subject, const Assignment& assignment, const QString& marksRoot,
               const QElapsedTimer& sinceStart, RunState& state, RunObserver& observer, const std::stop_token& stop);

private:
    std::unique_ptr<QLockFile> m_lock;
    RunStore m_store;
};

} // namespace mutalens
