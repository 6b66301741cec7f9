#include "core/scoring/testscores.h"

#include "core/base/tr.h"
#include "core/triage/wording.h"

#include <numeric>

namespace mutalens {
namespace {

/// Two tests that repeat each other are not both spare, so the spare ones are picked one at a time.
void judgeWorth(const RunState& state, std::vector<TestScore>& scores)
{
    std::vector<int> killersLeft;
    std::vector<std::vector<size_t>> kills(scores.size());
    for (const SourceFile& file : state.files) {
        for (const Mutant& mutant : file.mutants) {
            const QList<int> killers = mutant.outcome.allKillers.value_or(QList<int>());
            for (const int test : killers)
                kills[test].push_back(killersLeft.size());
            killersLeft.push_back(static_cast<int>(killers.size()));
        }
    }
    std::vector<int> order(scores.size());
    std::iota(order.rbegin(), order.rend(), 0);
    // Of two alike, the one that earns less scope coverage goes, and then the later one.
    std::ranges::stable_sort(order, {},
                             [&](int test) { return std::pair(kills[test].size(), scores[test].methods.size()); });
    for (const int test : order) {
        TestScore& score = scores[test];
        score.killed = static_cast<int>(kills[test].size());
        if (state.tests[test].state != TestCase::State::Passing || state.tests[test].isUntraced)
            continue;
        const bool isSpare = std::ranges::all_of(kills[test], [&](size_t mutant) { return killersLeft[mutant] > 1; });
        score.worth = !isSpare            ? TestScore::Worth::Needed
                      : score.killed == 0 ? TestScore::Worth::KillsNothing
                                          : TestScore::Worth::Repeated;
        for (const size_t mutant : kills[test])
            killersLeft[mutant] -= isSpare ? 1 : 0;
    }
}

} // namespace

bool hasFullMatrix(const RunState& state)
{
    const Counts counts = countPath(state);
    return counts.isComplete() && counts.detected() > 0 && counts.untracedFiles == 0
           && state
                  .select([](const SourceFile&, const Mutant& mutant) {
                      return isDetected(mutant.outcome.verdict) && !mutant.outcome.allKillers;
                  })
                  .empty();
}

std::vector<TestScore> scoreTests(const RunState& state)
{
    std::vector<TestScore> scores(state.tests.size());
    QHash<QString, int> indexes;
    for (int test = 0; test < std::ssize(state.tests); ++test)
        indexes.insert(state.tests[test].name, test);
    for (int index = 0; index < std::ssize(state.files); ++index) {
        const SourceFile& file = state.files[index];
        for (int method = 0; method < std::ssize(file.methods); ++method) {
            for (const int test : file.methods[method].unitTests)
                scores[test].methods.emplace_back(index, method);
        }
        for (const Mutant& mutant : file.mutants) {
            for (const int test : mutant.evidence.reachedBy)
                ++scores[test].reached;
            if (const int killer = indexes.value(mutant.outcome.killedBy, -1); killer >= 0)
                ++scores[killer].killed;
        }
    }
    if (hasFullMatrix(state))
        judgeWorth(state, scores);
    return scores;
}

QString testRemark(const TestCase& test, const TestScore& score)
{
    if (test.isLeftOut())
        return leftOutReason(test);
    if (test.state == TestCase::State::Skipped)
        return Tr::tr("skipped");
    if (test.isUntraced)
        return Tr::tr("not traced");
    return score.worth == TestScore::Worth::KillsNothing ? Tr::tr("kills nothing")
           : score.worth == TestScore::Worth::Repeated   ? Tr::tr("others repeat its kills")
                                                         : QString();
}

} // namespace mutalens
