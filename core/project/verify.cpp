#include "core/project/verify.h"

#include "core/engine/engine.h"
#include "core/project/lookup.h"
#include "core/project/project.h"

#include <random>

namespace mutalens {
namespace {

constexpr int kMostTries = 10;

bool agree(Verdict edited, Verdict judged)
{
    return isJudged(edited) && isDetected(edited) == isDetected(judged);
}

bool isCheckable(const Mutant& mutant)
{
    return isJudged(mutant.outcome.verdict) && !mutant.outcome.outOfDate;
}

std::vector<MutantRef> chooseMutants(const RunState& state, const VerifyOptions& options)
{
    std::vector<MutantRef> refs;
    for (const QString& id : options.ids) {
        refs.push_back(findMutant(state, id));
        if (!isJudged(state.mutant(refs.back()).outcome.verdict))
            failInput(Tr::tr("Mutant %1 has no verdict to check. `mutalens show %1` says why.").arg(id));
    }
    if (options.ids.isEmpty())
        refs = state.select([](const SourceFile&, const Mutant& mutant) { return isCheckable(mutant); });
    if (refs.empty())
        failInput(Tr::tr("No mutant has a current verdict to check. Start with `mutalens run`."));
    std::ranges::shuffle(refs, std::mt19937(std::random_device()()));
    refs.resize(std::min<size_t>(refs.size(), options.sample.value_or(std::numeric_limits<int>::max())));
    std::ranges::sort(refs);
    return refs;
}

bool hasSameMutants(const SourceFile& left, const SourceFile& right)
{
    return left.text == right.text && std::ranges::equal(left.mutants, right.mutants, {}, &Mutant::id, &Mutant::id);
}

} // namespace

Result<Verification> verifyProject(const QString& folder, const VerifyOptions& options, RunObserver& observer,
                                   const std::stop_token& stop)
{
    return attempt([&] {
        Verification verification{requireState(folder)};
        const RunState& judged = verification.state;
        requireOwnRun(judged.info);
        observer.phaseStarted(Tr::tr("Reading the project"));
        const Workspace workspace(resolveRoot(folder), options.conditions, stop);
        RunState plain = workspace.blankState();
        if (!std::ranges::equal(plain.files, judged.files, hasSameMutants))
            failInput(Tr::tr("The source has changed since the last run, so its verdicts cannot be checked. Start with "
                             "`mutalens run`."));
        if (plain.info.inputs != judged.info.inputs)
            observer.noticed(Tr::tr(
                "Files have changed since the last run. If the tests use them, verdicts may differ for that reason."));

        plain.tests = judged.tests;
        Assignment assignment{chooseMutants(judged, options), options.conditions.workerCount()};
        verification.checked = static_cast<int>(assignment.mutants.size());
        // With changed files, a difference needs no other explanation.
        const int tries = plain.info.inputs == judged.info.inputs ? kMostTries : 1;
        for (int tried = 0; tried < tries && !assignment.mutants.empty(); ++tried) {
            RunState edited = plain;
            judgeMutantsPlainly(workspace.subject(), assignment, edited, observer, stop);
            verification.disagreements.clear();
            for (const MutantRef ref : std::exchange(assignment.mutants, {})) {
                const Outcome& outcome = edited.mutant(ref).outcome;
                if (!agree(outcome.verdict, judged.mutant(ref).outcome.verdict)) {
                    verification.disagreements.push_back({ref, outcome});
                    assignment.mutants.push_back(ref);
                } else if (tried > 0) {
                    verification.byChance.push_back(ref);
                }
            }
        }
        return verification;
    });
}

} // namespace mutalens
