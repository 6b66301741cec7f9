#pragma once

#include "core/model/runstate.h"

#include <QSet>

#include <span>

namespace mutalens {

/// Mutants in the order in which they repay attention. docs/triage.md states the rule.
class Queue
{
public:
    /// What the mutants of one item have in common.
    enum class Cause { Own, PseudoTested, NeverRun, NotReached };

    struct Item {
        Cause cause = Cause::Own;
        int first = 0;
        int count = 0;

        bool operator==(const Item&) const = default;
    };

    /// The rank of each method or symbol, by its path and name.
    using Order = QHash<std::pair<QString, QString>, int>;

    Queue() = default;
    /// `listed` has the indexes of each file's mutants to take. Those with an id in `unfolded` get an item each.
    /// What `kept` has stays in that order, before the rest.
    Queue(const RunState& state, const std::vector<std::vector<int>>& listed, const QSet<QString>& unfolded = {},
          const Order& kept = {});

    bool operator==(const Queue&) const = default;

    int size() const { return static_cast<int>(m_items.size()); }
    Cause cause(int item) const { return m_items[item].cause; }
    /// The first stands for the item.
    std::span<const MutantRef> mutants(int item) const
    {
        return std::span(m_mutants).subspan(m_items[item].first, m_items[item].count);
    }
    /// -1 for a mutant that is not listed.
    int itemOf(MutantRef ref) const;
    Order order(const RunState& state) const;

private:
    std::vector<Item> m_items;
    std::vector<MutantRef> m_mutants;
    /// A mutant of each group, by rank.
    std::vector<MutantRef> m_groups;
    /// By file and mutant.
    std::vector<std::vector<int>> m_itemOf;
};

/// The default filter's queue.
Queue openQueue(const RunState& state);

} // namespace mutalens
