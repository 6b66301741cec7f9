#include "core/triage/queue.h"

#include "core/triage/filter.h"

namespace mutalens {
namespace {

/// Smaller comes first.
enum class Promise { PseudoTested, ChangedAValue, OtherSurvivor, NotCovered, Text, None };

Promise promiseOf(const SourceFile& file, const Mutant& mutant)
{
    if (mutant.outcome.verdict != Verdict::Survived)
        return mutant.outcome.verdict == Verdict::NoCoverage ? Promise::NotCovered : Promise::None;
    if (mutant.operatorName == kBodyRemoval && file.traced)
        return Promise::PseudoTested;
    if (mutant.evidence.change == Evidence::Change::Sometimes)
        return Promise::ChangedAValue;
    return mutant.operatorName == QLatin1String("string") ? Promise::Text : Promise::OtherSurvivor;
}

int sectionOf(const Mutant& mutant)
{
    const Standing standing = mutant.standing();
    if (standing == Standing::ToReview || standing == Standing::Contradicted)
        return 0;
    if (!mutant.isOpen())
        return 3;
    return standing == Standing::Unmarked ? 1 : 2;
}

/// A method, or neighbouring mutants with one symbol. Marks play no part here, so deciding moves no other row.
struct Group {
    int keptRank = 0;
    bool isOld = true;
    Promise promise = Promise::None;
    int lackOfCommits = 0;
    bool isHidden = true;
    int lackOfMutants = 0;
    MutantRef first;
    Queue::Cause cause = Queue::Cause::Own;

    auto operator<=>(const Group&) const = default;
};

struct Entry {
    int section = 0;
    int group = 0;
    /// The order of the text, but the same for the mutants that are folded into one item.
    int fold = 0;
    MutantRef ref;
    Queue::Cause cause = Queue::Cause::Own;

    auto operator<=>(const Entry&) const = default;
};

class Ranking
{
public:
    Ranking(const QSet<QString>& unfolded, const Queue::Order& kept) : m_unfolded(unfolded), m_kept(kept) {}

    void addFile(const SourceFile& file, int fileIndex, int commits, const std::vector<int>& listed)
    {
        auto wanted = listed.begin();
        for (int first = 0, end = 0; wanted != listed.end(); first = end) {
            const Mutant& head = file.mutants[first];
            while (end < std::ssize(file.mutants) && file.mutants[end].method == head.method
                   && (head.method >= 0 || file.mutants[end].symbol == head.symbol))
                ++end;
            if (*wanted >= end)
                continue;
            m_groups.push_back(describe(file, {fileIndex, first}, end));
            m_groups.back().lackOfCommits = -commits;
            m_groups.back().keptRank = m_kept.value({file.path, head.symbol}, std::numeric_limits<int>::max());
            for (int index = first, unreachedFrom = first; index < end && wanted != listed.end(); ++index) {
                const Verdict verdict = file.mutants[index].outcome.verdict;
                if (verdict != Verdict::NoCoverage && verdict != Verdict::Ignored)
                    unreachedFrom = index + 1;
                if (index == *wanted) {
                    addEntry(file, {fileIndex, index}, unreachedFrom);
                    ++wanted;
                }
            }
        }
    }

    std::vector<Entry> sorted()
    {
        std::vector<int> order(m_groups.size());
        std::iota(order.begin(), order.end(), 0);
        std::ranges::sort(order, {}, [&](int group) { return m_groups[group]; });
        std::vector<int> ranks(order.size());
        for (int rank = 0; rank < std::ssize(order); ++rank)
            ranks[order[rank]] = rank;
        for (Entry& entry : m_entries)
            entry.group = ranks[entry.group];
        std::ranges::sort(m_entries);
        return std::move(m_entries);
    }

private:
    static Group describe(const SourceFile& file, MutantRef first, int end)
    {
        const int method = file.mutants[first.mutant].method;
        Group group{.isHidden = method < 0 || file.methods[method].kind != Method::Kind::Public, .first = first};
        for (const Mutant& mutant : std::span(file.mutants).subspan(first.mutant, end - first.mutant)) {
            if (!isUndetected(mutant.outcome.verdict))
                continue;
            group.isOld &= !mutant.isNew();
            group.promise = std::min(group.promise, promiseOf(file, mutant));
            --group.lackOfMutants;
            if (file.traced && mutant.operatorName == kBodyRemoval)
                group.cause =
                    mutant.outcome.verdict == Verdict::Survived ? Queue::Cause::PseudoTested : Queue::Cause::NeverRun;
        }
        return group;
    }

    void addEntry(const SourceFile& file, MutantRef ref, int unreachedFrom)
    {
        const Mutant& mutant = file.mutants[ref.mutant];
        const Group& group = m_groups.back();
        Entry entry{sectionOf(mutant), static_cast<int>(m_groups.size()) - 1, ref.mutant, ref};
        if (mutant.isOpen() && entry.section > 0 && (m_unfolded.isEmpty() || !m_unfolded.contains(mutant.id))) {
            if (group.cause != Queue::Cause::Own)
                std::tie(entry.fold, entry.cause) = std::tuple(-1, group.cause);
            else if (mutant.outcome.verdict == Verdict::NoCoverage)
                std::tie(entry.fold, entry.cause) = std::tuple(unreachedFrom, Queue::Cause::NotReached);
        }
        m_entries.push_back(entry);
    }

    const QSet<QString>& m_unfolded;
    const Queue::Order& m_kept;
    std::vector<Group> m_groups;
    std::vector<Entry> m_entries;
};

} // namespace

Queue::Queue(const RunState& state, const std::vector<std::vector<int>>& listed, const QSet<QString>& unfolded,
             const Order& kept)
    : m_itemOf(listed.size())
{
    Ranking ranking(unfolded, kept);
    for (int file = 0; file < std::ssize(listed); ++file) {
        ranking.addFile(state.files[file], file, state.churn.commits.value(state.files[file].path), listed[file]);
        m_itemOf[file].resize(listed[file].empty() ? 0 : listed[file].back() + 1, -1);
    }
    std::optional<Entry> previous;
    for (const Entry& entry : ranking.sorted()) {
        const auto key = [](const Entry& each) { return std::tie(each.section, each.group, each.fold, each.cause); };
        if (!previous || key(*previous) != key(entry))
            m_items.push_back({Cause::Own, static_cast<int>(m_mutants.size())});
        m_groups.resize(std::max<size_t>(m_groups.size(), entry.group + 1));
        m_groups[entry.group] = entry.ref;
        Item& item = m_items.back();
        m_mutants.push_back(entry.ref);
        if (++item.count > 1)
            item.cause = entry.cause;
        if (item.count > 1 && state.mutant(entry.ref).operatorName == kBodyRemoval)
            std::rotate(m_mutants.begin() + item.first, m_mutants.end() - 1, m_mutants.end());
        m_itemOf[entry.ref.file][entry.ref.mutant] = size() - 1;
        previous = entry;
    }
}

int Queue::itemOf(MutantRef ref) const
{
    return ref.file < std::ssize(m_itemOf) && ref.mutant < std::ssize(m_itemOf[ref.file])
               ? m_itemOf[ref.file][ref.mutant]
               : -1;
}

Queue::Order Queue::order(const RunState& state) const
{
    Order ranks;
    for (int rank = static_cast<int>(m_groups.size()) - 1; rank >= 0; --rank)
        ranks[{state.files[m_groups[rank].file].path, state.mutant(m_groups[rank]).symbol}] = rank;
    return ranks;
}

Queue openQueue(const RunState& state)
{
    std::vector<std::vector<int>> listed;
    listed.reserve(state.files.size());
    for (const SourceFile& file : state.files)
        listed.push_back(MutantFilter().listedIn(file));
    return {state, listed};
}

} // namespace mutalens
