#pragma once

#include "core/engine/trace.h"

namespace mutalens {

/// Guesses which tests will kill a mutant, from those that killed its neighbours. A guess only changes the order.
class Killers
{
public:
    /// `earlier` has the test that killed each mutant id in the last run.
    Killers(const Program& program, const Suite& suite, const Trace& trace, QHash<QString, QString> earlier);

    void record(MutantRef ref, const QString& test);
    /// The most kills per second first.
    TestList rank(MutantRef ref, TestList candidates) const;

private:
    struct Kill {
        int line = 0;
        int test = 0;
    };

    const Program& m_program;
    const Suite& m_suite;
    const Trace& m_trace;
    QHash<QString, QString> m_earlier;
    mutable std::mutex m_mutex;
    /// By file and symbol.
    std::map<std::pair<int, QString>, std::vector<Kill>> m_kills;
    std::vector<int> m_killCounts;
};

} // namespace mutalens
