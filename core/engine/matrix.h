#pragma once

#include "core/engine/fastjudge.h"

namespace mutalens {

/// Finds every test that fails with a detected mutant. Any thread may use it.
class MatrixJudge
{
public:
    MatrixJudge(const Program& program, const Trace& trace, const Dependencies& dependencies, const Suite& suite,
                Controls& controls)
        : m_program(program), m_trace(trace), m_dependencies(dependencies), m_suite(suite), m_controls(controls)
    {
    }

    /// The outcome with all its killers, or as it was if they cannot be told.
    Outcome complete(Worker& worker, MutantRef ref, Outcome outcome) const;

private:
    using Attempt = std::function<TestRun(const TestList&)>;

    TestList testsThatCouldFail(MutantRef ref) const;
    std::optional<TestList> failuresAmong(TestList tests, const Attempt& attempt) const;

    const Program& m_program;
    const Trace& m_trace;
    const Dependencies& m_dependencies;
    const Suite& m_suite;
    Controls& m_controls;
};

} // namespace mutalens
