#pragma once

#include "core/engine/runobserver.h"

#include <QElapsedTimer>

#include <mutex>
#include <stop_token>

namespace mutalens {

/// Tells of an import's progress, and ends it when it is cancelled. Any thread may advance it.
class Pace
{
public:
    Pace(RunObserver& observer, std::stop_token stop) : m_observer(observer), m_stop(std::move(stop)) {}
    Pace(const Pace& other) : Pace(other.m_observer, other.m_stop) {}

    void begin(const QString& activity);
    /// Throws if the import is cancelled.
    void reach(qsizetype done, qsizetype total);
    /// As forEachIndex(), with progress.
    void forEach(size_t count, const std::function<void(int)>& work);
    const std::stop_token& stop() const { return m_stop; }

private:
    RunObserver& m_observer;
    std::stop_token m_stop;
    QString m_activity;
    std::mutex m_mutex;
    QElapsedTimer m_sinceTold;
};

} // namespace mutalens
