#pragma once

#include "core/triage/filter.h"

namespace mutalens {

/// A filter's result for each file, kept so that a new verdict costs only its own file.
class Listing
{
public:
    /// The open mutants, whatever the filter.
    struct Tally {
        int survived = 0;
        int notCovered = 0;
        int fresh = 0;
    };

    const MutantFilter& filter() const { return m_filter; }
    void setFilter(const RunState& state, const MutantFilter& filter);
    void refresh(const RunState& state);
    void refresh(const RunState& state, int file);

    /// These two leave the filter's path aside, so that the files outside it still show what they hold.
    const std::vector<int>& listedIn(int file) const { return m_listed[file]; }
    int countIn(const RunState& state, const QString& path) const;
    std::vector<std::vector<int>> listed(const RunState& state) const;
    Tally tally(const RunState& state) const;

private:
    MutantFilter m_filter;
    std::vector<std::vector<int>> m_listed;
    std::vector<Tally> m_tallies;
};

} // namespace mutalens
