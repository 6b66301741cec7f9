#include "core/import/pace.h"

#include "core/base/parallel.h"
#include "core/base/result.h"

#include <atomic>

namespace mutalens {

void Pace::begin(const QString& activity)
{
    throwIfStopped(m_stop);
    m_activity = activity;
    m_sinceTold.start();
    m_observer.phaseStarted(activity);
}

void Pace::reach(qsizetype done, qsizetype total)
{
    constexpr int kMillisecondsBetweenNews = 100;
    throwIfStopped(m_stop);
    const std::scoped_lock lock(m_mutex);
    if (m_sinceTold.hasExpired(kMillisecondsBetweenNews)) {
        m_sinceTold.start();
        m_observer.judged({}, {.done = static_cast<int>(100 * done / total), .total = 100, .activity = m_activity});
    }
}

void Pace::forEach(size_t count, const std::function<void(int)>& work)
{
    std::atomic<qsizetype> done = 0;
    forEachIndex(static_cast<int>(count), [&](int index) {
        work(index);
        reach(++done, static_cast<qsizetype>(count));
    });
}

} // namespace mutalens
