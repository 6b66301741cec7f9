#include "core/base/parallel.h"

#include <QThread>

#include <atomic>
#include <mutex>
#include <thread>
#include <vector>

namespace mutalens {

void inParallel(int count, const std::function<void(int)>& work, const std::function<void()>& onFailure)
{
    std::exception_ptr firstFailure;
    std::once_flag once;
    {
        std::vector<std::jthread> threads;
        threads.reserve(count);
        for (int index = 0; index < count; ++index) {
            threads.emplace_back([&, index] {
                try {
                    work(index);
                } catch (...) {
                    std::call_once(once, [&] { firstFailure = std::current_exception(); });
                    if (onFailure)
                        onFailure();
                }
            });
        }
    }
    if (firstFailure)
        std::rethrow_exception(firstFailure);
}

void forEachIndex(int count, const std::function<void(int)>& work)
{
    std::atomic<int> next = 0;
    inParallel(
        std::min(count, QThread::idealThreadCount()),
        [&](int) {
            for (int index = next++; index < count; index = next++)
                work(index);
        },
        [&] { next = count; });
}

} // namespace mutalens
