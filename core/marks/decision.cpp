#include "core/marks/decision.h"

#include "core/base/result.h"
#include "core/marks/matching.h"
#include "core/triage/mutantview.h"

#include <ranges>

namespace mutalens {
namespace {

bool hasMarkOfKind(const Mutant& mutant, Mark::Kind kind)
{
    return mutant.marking.mark && mutant.marking.mark->kind == kind;
}

} // namespace

MarkChange planDecisions(const RunState& state, const std::map<MutantRef, Decision>& decisions)
{
    MarkChange change;
    for (const PlacedMark& placed : state.marks) {
        const auto replaces = [&](MutantRef ref) {
            const auto decision = decisions.find(ref);
            if (decision == decisions.end())
                return false;
            // Of the marks that might be this mutant's, only the one shown on it is decided on. The rest stay to
            // review.
            const Mutant& mutant = state.mutant(ref);
            const bool isOnlyHere = placed.mutants.size() == 1;
            return mutant.marking.mark == placed.mark
                       ? isOnlyHere || decision->second.kind.value_or(placed.mark->kind) == placed.mark->kind
                       : isOnlyHere && placed.mark->anchor == mutant.anchor;
        };
        if (std::ranges::any_of(placed.mutants, replaces))
            change.files[placed.mark->fileName].before = placed.mark;
    }

    QSet<quint64> changes;
    for (const auto& [ref, decision] : decisions)
        changes.insert(state.mutant(ref).anchor.change);
    const MutantsByChange mutants(state, changes);
    for (const auto& [ref, decision] : decisions) {
        if (!decision.kind)
            continue;
        const SourceFile& file = state.files[ref.file];
        const Mutant& mutant = state.mutant(ref);
        const bool keepsReason = decision.reason.trimmed().isEmpty() && hasMarkOfKind(mutant, *decision.kind);
        Mark mark = withFile({.kind = *decision.kind,
                              .reason = keepsReason ? mutant.marking.mark->reason : decision.reason.trimmed(),
                              .author = decision.author,
                              .date = decision.date.isValid() ? decision.date : QDateTime::currentDateTimeUtc(),
                              .id = mutant.id,
                              .path = file.path,
                              .symbol = mutant.symbol,
                              .change = changeText(file, mutant),
                              .line = quotedLine(file, mutant),
                              .anchor = mutant.anchor,
                              .copies = mutants.copiesOf(ref)});
        // The file of a mark that stays may have this name, after a copy of the code was added or removed.
        while (state.markFiles.marks.contains(mark.fileName) && !change.files.contains(mark.fileName))
            mark.fileName.insert(mark.fileName.lastIndexOf(u'.'), u'+');
        change.files[mark.fileName].after = std::make_shared<Mark>(mark);
    }
    return change;
}

bool needsReason(const RunState& state, const std::vector<MutantRef>& refs, Mark::Kind kind)
{
    return kind != Mark::Kind::NeedsTest
           && !std::ranges::all_of(refs, [&](MutantRef ref) { return hasMarkOfKind(state.mutant(ref), kind); });
}

MarkChange planDecision(const RunState& state, const std::vector<MutantRef>& refs, const Decision& decision)
{
    if (decision.reason.size() > Decision::kLongestReason)
        failInput(Tr::tr("A reason can have up to %L1 characters. Shorten it.").arg(Decision::kLongestReason));
    if (decision.kind && decision.reason.trimmed().isEmpty() && needsReason(state, refs, *decision.kind))
        failInput(Tr::tr("The mark “%1” needs a reason. Give one with --reason.").arg(markName(*decision.kind)));
    std::map<MutantRef, Decision> decisions;
    for (const MutantRef ref : refs) {
        const Mutant& mutant = state.mutant(ref);
        if (decision.kind && isDetected(mutant.outcome.verdict) && !mutant.outcome.outOfDate)
            failInput(Tr::tr("The tests detect mutant %1, so there is nothing to decide.").arg(mutant.id));
        decisions[ref] = decision;
    }
    return planDecisions(state, decisions);
}

MarkChange planConfirmation(const RunState& state, const std::vector<MutantRef>& refs, const QString& author)
{
    std::map<MutantRef, Decision> decisions;
    for (const MutantRef ref : refs) {
        if (const Mutant& mutant = state.mutant(ref); mutant.standing() == Standing::ToReview)
            decisions[ref] = {.kind = mutant.marking.mark->kind, .author = author};
    }
    return planDecisions(state, decisions);
}

MarkChange planRemoval(const std::vector<std::shared_ptr<const Mark>>& marks)
{
    MarkChange change;
    for (const auto& mark : marks)
        change.files[mark->fileName].before = mark;
    return change;
}

QStringList reasonsGiven(const RunState& state, Mark::Kind kind)
{
    QStringList reasons;
    for (const PlacedMark& placed : std::views::reverse(state.marks)) {
        if (placed.mark->kind == kind && !placed.mark->reason.isEmpty())
            reasons << placed.mark->reason;
    }
    reasons.removeDuplicates();
    return reasons;
}

} // namespace mutalens
