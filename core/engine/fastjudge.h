#pragma once

#include "core/engine/controls.h"
#include "core/engine/dependencies.h"
#include "core/engine/killers.h"
#include "core/engine/worker.h"

namespace mutalens {

/// What the workers share while they judge woven mutants.
struct Court {
    const Program& program;
    const Trace& trace;
    const Dependencies& dependencies;
    Suite& suite;
    Controls& controls;
    Killers& killers;
};

/// The verdict that follows from the trace alone, if one does.
std::optional<Outcome> judgeWithoutRun(const Trace& trace, MutantRef ref);
/// The latest point at which a mutant can be switched on.
Stage stageFor(const Trace& trace, MutantRef ref);

/// Judges woven mutants on one worker with as few tests as give the whole suite's answer.
///
/// Likely killers go first. A mutant survives only after all the tests that it affects have passed in the suite's
/// order and left behind what they leave without it. Where tests have compartments, it has to pass each that it
/// affects as a whole. At any doubt the whole suite decides.
class FastJudge
{
public:
    /// What a short run of some tests has shown. Only a long one tells whether it ends.
    struct Hang {
        TestList tests;
        TestRequest::Hang kind = TestRequest::Hang::Busy;
        bool isWhileLoading = false;
    };

    FastJudge(const Court& court, Worker& worker);

    /// Nothing if the mutant has to be patched in, or to be judged again with the hang that was postponed.
    std::optional<Outcome> judge(MutantRef ref, const std::optional<Hang>& hang = {});
    const std::optional<Hang>& postponed() const { return m_postponed; }

private:
    /// Tests in the suite's order, and the positions among them after which others would have run.
    struct Excerpt {
        TestList tests;
        std::vector<int> gaps;
    };

    std::optional<Outcome> decide(MutantRef ref);
    std::optional<Outcome> decideByCompartments(MutantRef ref, const Reach& affected);
    std::optional<Outcome> tryCompartments(const TestList& tests);
    /// Tries what costs much less than the `deciding` tests, which settle the matter.
    std::optional<Outcome> tryQuickKills(const TestList& deciding, bool isExcerpt);
    bool isLoadingProgram() const;
    /// `finalSeconds` is the cost of the run that settles the matter if no guess does.
    TestList likeliest(const TestList& ranked, size_t most, double finalSeconds) const;
    TestList quickPart(TestList tests, double finalSeconds) const;
    std::optional<Outcome> tryGuesses(const TestList& guesses);
    std::optional<Outcome> tryExcerpt(const Excerpt& excerpt, const TestList& affected);
    std::optional<Outcome> tryWholeSuite();
    std::optional<Outcome> convict(const TestRun& failed, const TestList& selection, bool isKeptWhole = false);
    std::optional<Outcome> waitOut(const Hang& hang);
    /// Any other test that fails spares the long wait that tells an endless loop from a slow one.
    std::optional<Outcome> findKillInsteadOfHang(TestRun hang);
    bool passesWithoutMutant(const Selection& selection, const QString& killer);
    const TestRun& controlOf(const Excerpt& excerpt);
    bool leavesTheSameBehind(const TestRun& run, const Excerpt& excerpt, const TestList& affected);
    Excerpt excerptAround(const TestList& affected) const;
    TestRun runMutant(const Selection& selection, Patience patience, const std::vector<int>& observed = {});

    Court m_court;
    Worker& m_worker;
    /// Of the mutant being judged.
    Stage m_stage;
    int m_switch = 0;
    bool m_mayWait = true;
    std::optional<Hang> m_postponed;
    /// The tests that could overwrite the mutated value before a later test sees it.
    TestList m_users;
    /// The likeliest killer first.
    TestList m_untried;
    /// Fingerprints can be compared only within one loaded process, so each worker has its own.
    std::map<TestList, TestRun> m_excerptControls;
};

} // namespace mutalens
