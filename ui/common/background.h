#pragma once

#include <QObject>
#include <QThreadPool>

namespace mutalens {

/// Does work on other threads, and hands each result back on this one. Destroying it waits for the work.
class Background final : public QObject
{
public:
    /// With one thread, work is done in the order given.
    explicit Background(int threads = 1) { m_pool.setMaxThreadCount(threads); }

    template <typename Work, typename Done>
    void run(Work work, Done done)
    {
        m_pool.start([this, work = std::move(work), done = std::move(done)] {
            QMetaObject::invokeMethod(
                this,
                [done, result = std::make_shared<std::invoke_result_t<Work>>(work())] { done(std::move(*result)); },
                Qt::QueuedConnection);
        });
    }

    /// For a question that makes all earlier ones pointless.
    template <typename Work, typename Done>
    void runLatest(Work work, Done done)
    {
        forget();
        run(std::move(work), [this, request = m_request, done = std::move(done)](auto&& result) {
            if (request == m_request)
                done(std::forward<decltype(result)>(result));
        });
    }

    /// Drops what runLatest() has not answered yet.
    void forget()
    {
        ++m_request;
        m_pool.clear();
    }

private:
    int m_request = 0;
    QThreadPool m_pool;
};

} // namespace mutalens
