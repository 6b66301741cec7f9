#include "core/engine/docket.h"

#include <future>

namespace mutalens {
namespace {

constexpr std::chrono::milliseconds kDeliveryInterval(100);
constexpr qint64 kMillisecondsToEstimate = 1000;
/// The slow kinds of mutant come last, so the pace of the whole run would promise too much.
constexpr qint64 kMillisecondsOfRecentPace = 20'000;

} // namespace

void Docket::enter(const std::vector<Judgement>& judgements)
{
    for (const Judgement& judgement : judgements)
        m_state.mutant(judgement.ref).outcome = judgement.outcome;
    m_progress.done += static_cast<int>(judgements.size());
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
    estimateTimeLeft(m_progress.done + static_cast<int>(judgements.size()));
    enter(judgements);
}

void Docket::estimateTimeLeft(int done)
{
    const qint64 now = m_sinceFirstHearing.elapsed();
    m_doneAt.emplace_back(now, done);
    while (m_doneAt.size() > 2 && now - m_doneAt[1].first > kMillisecondsOfRecentPace && m_doneAt[1].second < done)
        m_doneAt.pop_front();
    const auto [then, doneThen] = m_doneAt.front();
    if (done > doneThen && now - then > kMillisecondsToEstimate)
        m_progress.secondsLeft = static_cast<double>(now - then) / 1000 * (m_progress.total - done) / (done - doneThen);
}

} // namespace mutalens
