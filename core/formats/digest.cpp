#include "core/formats/digest.h"

#include "core/base/tr.h"
#include "core/history/trend.h"
#include "core/triage/queue.h"
#include "core/triage/wording.h"

namespace mutalens {

std::array<std::array<QString, 4>, 4> Digest::figures() const
{
    const Counts counts = countPath(state);
    const std::array<Factor, 3> factors = factorsOf(state.info, counts);
    const auto change = [&](Ratio (Counts::*figure)() const) {
        return comparison ? trendText(comparison->change(figure)) : QString();
    };
    const auto row = [&](const Factor& factor) {
        return std::array{factor.name, percentText(factor.ratio), change(factor.figure), factor.detail};
    };
    return {std::array{Tr::tr("EQS"), eqsText(counts), change(&Counts::eqs), eqsDetail(counts)}, row(factors[0]),
            row(factors[1]), row(factors[2])};
}

std::vector<MutantRef> Digest::openMutants() const
{
    const Queue queue = openQueue(state);
    std::vector<MutantRef> refs;
    for (int item = 0; item < queue.size(); ++item)
        std::ranges::copy(queue.mutants(item), std::back_inserter(refs));
    std::erase_if(refs, [&](MutantRef ref) { return !state.mutant(ref).isOpen(); });
    return refs;
}

QList<std::pair<QString, QStringList>> scopeChanges(const RunState& state, const Comparison& comparison)
{
    constexpr int kMostNamed = 25;
    QList<std::pair<QString, QStringList>> changes;
    for (const auto& [title, refs] : {std::pair(Tr::tr("Left scope"), &comparison.leftScope),
                                      std::pair(Tr::tr("Entered scope"), &comparison.enteredScope)}) {
        QStringList names;
        for (const auto& [file, method] : *refs)
            names << state.files[file].methods[method].qualifiedName();
        if (!names.isEmpty())
            changes.append({title, names.size() > kMostNamed ? names.first(kMostNamed) + QStringList{"…"} : names});
    }
    return changes;
}

QStringList describeChanges(const Comparison& comparison)
{
    const auto count = [](const auto& list) { return static_cast<int>(list.size()); };
    QStringList parts;
    if (!comparison.newSurvivors.empty())
        parts << Tr::tr("%Ln new survivor(s)", nullptr, count(comparison.newSurvivors));
    if (!comparison.newlyKilled.empty())
        parts << Tr::tr("%L1 newly killed").arg(count(comparison.newlyKilled));
    if (!comparison.enteredScope.empty())
        parts << Tr::tr("%Ln method(s) entered scope", nullptr, count(comparison.enteredScope));
    if (!comparison.leftScope.empty())
        parts << Tr::tr("%Ln method(s) left scope", nullptr, count(comparison.leftScope));
    if (parts.isEmpty())
        parts << Tr::tr("No survivor came or went, and no method's scope changed");
    if (const Ratio byMarks = comparison.changeByMarks(); !trendText(byMarks).isEmpty())
        parts << Tr::tr("Marks account for %1 of the change in EQS").arg(gainText(*byMarks));
    if (!comparison.hasLikeFigures) {
        parts << (comparison.before.isComplete() && comparison.after.isComplete()
                      ? Tr::tr("The settings differ, so the figures are not compared")
                      : Tr::tr("One result is not complete, so the figures are not compared"));
    }
    return parts;
}

} // namespace mutalens
