#include "core/scoring/priorities.h"

#include "core/base/tr.h"

namespace mutalens {
namespace {

double gainOf(const Counts& now, const Counts& then)
{
    return then.eqsCeiling().value_or(0) - now.eqsCeiling().value_or(0);
}

double gainByKilling(const Counts& project, int open)
{
    Counts then = project;
    then[Verdict::Killed] += open;
    then[Verdict::Survived] -= open;
    return gainOf(project, then);
}

double gainByScope(const Counts& project, const MethodScore& score)
{
    Counts then = project;
    ++then.methodsInScope;
    then.coveredLines += score.counts.lines - score.counts.coveredLines;
    return gainOf(project, then);
}

QString killAction(int open)
{
    return Tr::tr("kill %Ln mutant(s)", nullptr, open);
}

QString scopeAction(const MethodScore& score)
{
    if (score.scope != MethodScore::Scope::LinesMissed)
        return Tr::tr("write a unit test");
    return score.missedLines.size() == 1
               ? Tr::tr("cover line %1").arg(score.missedLines.front())
               : Tr::tr("cover %Ln line(s)", nullptr, static_cast<int>(score.missedLines.size()));
}

} // namespace

std::vector<NextStep> nextSteps(const RunState& state)
{
    const Counts project = countPath(state);
    std::vector<NextStep> steps;
    for (int index = 0; index < std::ssize(state.files); ++index) {
        const SourceFile& file = state.files[index];
        const std::vector<MethodScore> scores = scoreMethods(file);
        for (int method = 0; method < std::ssize(scores); ++method) {
            const MethodScore& score = scores[method];
            const double byKilling = gainByKilling(project, score.counts.open());
            const double byScope = score.counts.scopeCoverage() == 0.0 ? gainByScope(project, score) : 0;
            if (byKilling > 0 || byScope > 0) {
                steps.push_back({index, method, file.methods[method].qualifiedName(),
                                 byScope >= byKilling ? scopeAction(score) : killAction(score.counts.open()),
                                 std::max(byKilling, byScope)});
            }
        }
        const auto outside = static_cast<int>(std::ranges::count_if(
            file.mutants, [](const Mutant& mutant) { return mutant.method < 0 && mutant.isOpen(); }));
        if (const double gain = gainByKilling(project, outside); gain > 0)
            steps.push_back(
                {index, -1, Tr::tr("%1, outside methods").arg(file.path.section(u'/', -1)), killAction(outside), gain});
    }
    std::ranges::stable_sort(steps, std::greater(), &NextStep::gain);
    return steps;
}

std::vector<HotSpot> hotSpots(const RunState& state)
{
    std::vector<HotSpot> spots;
    for (int file = 0; file < std::ssize(state.files); ++file) {
        if (const Counts counts = countFile(state.files[file]); counts.open() > 0)
            spots.push_back({file, state.churn.commits.value(state.files[file].path), counts.open(), counts.lines});
    }
    std::ranges::stable_sort(spots, std::greater(),
                             [](const HotSpot& spot) { return std::pair(spot.heat(), spot.open); });
    return spots;
}

QString churnCaveat(const Churn& churn)
{
    if (churn.source == Churn::Source::None)
        return Tr::tr("This project has no history in git, so files are ranked by open mutants alone.");
    return churn.source == Churn::Source::ShallowClone
               ? Tr::tr("This is a shallow clone, so commits may be missing. `git fetch --unshallow` gets them.")
               : QString();
}

} // namespace mutalens
