#include "core/engine/killers.h"

namespace mutalens {
namespace {

constexpr double kEarlierKiller = 1000;
constexpr double kNeighbourKiller = 30;
constexpr double kUnitTest = 4;
/// What any test costs beyond its own time, so that the very fast ones are not told apart by noise.
constexpr double kLeastSeconds = 0.002;

} // namespace

Killers::Killers(const Program& program, const Suite& suite, const Trace& trace, QHash<QString, QString> earlier)
    : m_program(program), m_suite(suite), m_trace(trace), m_earlier(std::move(earlier)), m_killCounts(suite.size())
{
}

void Killers::record(MutantRef ref, const QString& test)
{
    const int index = m_suite.indexOf(test);
    if (index < 0)
        return;
    const Mutant& mutant = m_program.mutant(ref);
    const std::scoped_lock lock(m_mutex);
    m_kills[{ref.file, mutant.symbol}].push_back({mutant.line, index});
    ++m_killCounts[index];
}

TestList Killers::rank(MutantRef ref, TestList candidates) const
{
    const Mutant& mutant = m_program.mutant(ref);
    const TestList& unitTests = m_trace.unitTests(ref);
    std::map<int, double> bonus{{m_suite.indexOf(m_earlier.value(mutant.id)), kEarlierKiller}};
    std::vector<std::pair<double, int>> ranked;
    const std::scoped_lock lock(m_mutex);
    if (const auto neighbours = m_kills.find({ref.file, mutant.symbol}); neighbours != m_kills.end()) {
        for (const Kill& kill : neighbours->second)
            bonus[kill.test] += kNeighbourKiller / (1 + std::abs(kill.line - mutant.line));
    }
    for (const int test : candidates) {
        const auto extra = bonus.find(test);
        const double chance =
            (std::ranges::binary_search(unitTests, test) ? kUnitTest : 1) * (m_killCounts[test] > 0 ? 2 : 1)
            + (extra == bonus.end() ? 0 : extra->second);
        ranked.emplace_back((m_suite.test(test).seconds + kLeastSeconds) / chance, test);
    }
    std::ranges::sort(ranked);
    std::ranges::transform(ranked, candidates.begin(), [](const auto& entry) { return entry.second; });
    return candidates;
}

} // namespace mutalens
