#pragma once

#include "core/engine/controls.h"
#include "core/engine/worker.h"

namespace mutalens {

/// Judges a mutant as a person would: edit the file, then run the suite.
class PlainJudge
{
public:
    PlainJudge(Suite& suite, Controls& controls);

    Outcome judge(Worker& worker, MutantRef ref) const;
    /// For a mutant that the woven tests left `undetected`: tries those that cannot run woven.
    Outcome judgeByPlainOnlyTests(Worker& worker, MutantRef ref, const Outcome& undetected) const;

private:
    Suite& m_suite;
    Controls& m_controls;
};

} // namespace mutalens
