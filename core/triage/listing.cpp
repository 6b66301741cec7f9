#include "core/triage/listing.h"

#include "core/base/files.h"
#include "core/base/parallel.h"

namespace mutalens {

void Listing::setFilter(const RunState& state, const MutantFilter& filter)
{
    m_filter.path = filter.path;
    if (std::exchange(m_filter, filter) != filter)
        refresh(state);
}

void Listing::refresh(const RunState& state)
{
    m_listed.resize(state.files.size());
    m_tallies.resize(state.files.size());
    constexpr int kFilesWorthThreads = 200;
    const auto count = static_cast<int>(state.files.size());
    if (count >= kFilesWorthThreads) {
        forEachIndex(count, [&](int file) { refresh(state, file); });
        return;
    }
    for (int file = 0; file < count; ++file)
        refresh(state, file);
}

void Listing::refresh(const RunState& state, int file)
{
    m_listed[file] = m_filter.listedIn(state.files[file]);
    Tally& tally = m_tallies[file] = {};
    for (const Mutant& mutant : state.files[file].mutants) {
        if (mutant.isOpen()) {
            ++(mutant.outcome.verdict == Verdict::Survived ? tally.survived : tally.notCovered);
            tally.fresh += mutant.isNew() ? 1 : 0;
        }
    }
}

int Listing::countIn(const RunState& state, const QString& path) const
{
    size_t count = 0;
    for (size_t file = 0; file < m_listed.size(); ++file)
        count += isWithin(state.files[file].path, path) ? m_listed[file].size() : 0;
    return static_cast<int>(count);
}

std::vector<std::vector<int>> Listing::listed(const RunState& state) const
{
    std::vector<std::vector<int>> lists(m_listed.size());
    for (size_t file = 0; file < m_listed.size(); ++file) {
        if (isWithin(state.files[file].path, m_filter.path))
            lists[file] = m_listed[file];
    }
    return lists;
}

Listing::Tally Listing::tally(const RunState& state) const
{
    Tally sum;
    for (size_t file = 0; file < m_tallies.size(); ++file) {
        if (const Tally& own = m_tallies[file]; isWithin(state.files[file].path, m_filter.path))
            sum = {sum.survived + own.survived, sum.notCovered + own.notCovered, sum.fresh + own.fresh};
    }
    return sum;
}

} // namespace mutalens
