#pragma once

#include "core/engine/trace.h"

namespace mutalens {

/// Which tests have to run before a test, for it to meet the state that it meets in the whole suite.
///
/// A test depends on an earlier one that changed something long-lived, if it runs a statement that names that thing.
class Dependencies
{
public:
    Dependencies(const Program& program, const Suite& suite, const Trace& trace);

    /// The tests that run a statement naming the constant or variable that the mutant's value is assigned to.
    TestList usersOf(MutantRef ref) const;
    /// Adds what each test depends on, and gives the suite's order.
    TestList closure(const TestList& tests) const;
    /// The same for tests in any order, which is kept. A test is dropped if one before it has spoilt its state.
    /// `alsoBefore` are tests that count as a dependency of all later ones.
    TestList arrange(const TestList& guesses, const TestList& alsoBefore) const;

private:
    TestList testsNaming(const QByteArray& name) const;

    const Program& m_program;
    const Suite& m_suite;
    const Trace& m_trace;
    /// The probes of the statements that have each word.
    QHash<QByteArray, std::vector<int>> m_probesByWord;
    /// For each changed name, the tests that change it.
    std::vector<TestList> m_writers;
    /// By test, indexes into `m_writers`.
    std::vector<std::vector<int>> m_reads;
};

} // namespace mutalens
