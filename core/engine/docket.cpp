#include "core/engine/docket.h"

#include <future>

namespace mutalens {
namespace {

constexpr std::chrono::milliseconds kDeliveryInterval(100);
constexpr qint64 kMillisecondsToEstimate = 1000;

} // namespace

void Docket::enter(const std::vector<Judgement>& judgements)
{
    for (const Judgement& judgement : judgements)
        m_state.mutant(judgement.ref).outcome = judgement.outcome;
    m_progress.done += static_cast<int>(judgements.size());
    if (m_heard > 0 && m_sinceFirstHearing.hasExpired(kMillisecondsToEstimate))
        m_progress.secondsLeft =
            static_cast<double>(m_sinceFirstHearing.elapsed()) / 1000 * (m_progress.total - m_progress.done) / m_heard;
    m_observer.judged(judgements, m_progress);
}

std::vector<MutantRef> Docket::hear(const std::vector<Batch>& batches, const Judge& judge)
{
    if (!m_sinceFirstHearing.isValid())
        m_sinceFirstHearing.start();
    std::vector<MutantRef> undecided;
    std::atomic<size_t> next = 0;
    const auto work = [&](int worker) {
        for (size_t batch = next++; batch < batches.size(); batch = next++) {
            for (const MutantRef ref : batches[batch]) {
                std::optional<Outcome> outcome = judge(worker, ref);
                const std::scoped_lock lock(m_mutex);
                if (outcome)
                    m_arrived.push_back({ref, std::move(*outcome)});
                else
                    undecided.push_back(ref);
            }
        }
    };
    std::future<void> finished =
        std::async(std::launch::async, [&] { m_workers.together(static_cast<int>(batches.size()), work); });
    try {
        while (finished.wait_for(kDeliveryInterval) != std::future_status::ready)
            deliver();
    } catch (...) {
        m_workers.abandon();
        throw;
    }
    deliver();
    finished.get();
    std::ranges::sort(undecided);
    return undecided;
}

std::vector<MutantRef> Docket::hearEach(const std::vector<MutantRef>& refs, const Judge& judge)
{
    std::vector<Batch> batches;
    std::ranges::transform(refs, std::back_inserter(batches), [](MutantRef ref) { return Batch{ref}; });
    return hear(batches, judge);
}

void Docket::deliver()
{
    std::unique_lock lock(m_mutex);
    const std::vector<Judgement> judgements = std::exchange(m_arrived, {});
    lock.unlock();
    m_heard += static_cast<int>(judgements.size());
    enter(judgements);
}

} // namespace mutalens
