#include "core/history/comparison.h"

#include "core/base/files.h"
#include "core/history/trend.h"

#include <set>

namespace mutalens {
namespace {

/// The mutants of a state that were undetected in an earlier one.
std::set<MutantRef> earlierSurvivors(const RunState& before, const RunState& after)
{
    QHash<QString, const Mutant*> earlier;
    for (const SourceFile& file : before.files) {
        for (const Mutant& mutant : file.mutants)
            earlier.insert(mutant.id, &mutant);
    }
    std::set<MutantRef> found;
    std::vector<MutantRef> unknown;
    for (const MutantRef ref : after.select([](const SourceFile&, const Mutant&) { return true; })) {
        if (const Mutant* same = earlier.take(after.mutant(ref).id); !same)
            unknown.push_back(ref);
        else if (isUndetected(same->outcome.verdict))
            found.insert(found.end(), ref);
    }
    const auto keyOf = [](const Anchor& anchor) { return std::tuple(anchor.code, anchor.change, anchor.position); };
    std::multiset<decltype(keyOf({}))> gone;
    for (const Mutant* mutant : earlier) {
        if (isUndetected(mutant->outcome.verdict))
            gone.insert(keyOf(mutant->anchor));
    }
    for (const MutantRef ref : unknown) {
        if (gone.extract(keyOf(after.mutant(ref).anchor)))
            found.insert(ref);
    }
    return found;
}

/// By name. A property's accessors share one, and count if all do.
QHash<QString, bool> methodsInScope(const SourceFile& file)
{
    QHash<QString, bool> found;
    const std::vector<MethodScore> scores = scoreMethods(file);
    for (size_t index = 0; index < scores.size(); ++index) {
        const QString name = file.methods[index].qualifiedName();
        if (scores[index].counts.publicMethods > 0)
            found[name] = found.value(name, true) && scores[index].counts.methodsInScope > 0;
    }
    return found;
}

void compareMethods(const RunState& before, const RunState& after, int index, const QString& onlyMethod,
                    Comparison& comparison)
{
    const SourceFile& file = after.files[index];
    const int earlier = before.fileIndex(file.path);
    if (!file.traced || (earlier >= 0 && !before.files[earlier].traced))
        return;
    const QHash<QString, bool> were = earlier < 0 ? QHash<QString, bool>() : methodsInScope(before.files[earlier]);
    QHash<QString, bool> are = methodsInScope(file);
    for (int method = 0; method < std::ssize(file.methods); ++method) {
        const QString name = file.methods[method].qualifiedName();
        if (!are.contains(name) || (!onlyMethod.isEmpty() && name != onlyMethod))
            continue;
        if (const bool isInScope = are.take(name); isInScope != were.value(name))
            (isInScope ? comparison.enteredScope : comparison.leftScope).push_back({index, method});
    }
}

} // namespace

void flagNewSurvivors(const RunState& before, RunState& after)
{
    for (SourceFile& file : after.files) {
        for (Mutant& mutant : file.mutants)
            mutant.wasNoSurvivor = true;
    }
    for (const MutantRef ref : earlierSurvivors(before, after))
        after.mutant(ref).wasNoSurvivor = false;
}

Ratio Comparison::change(Ratio (Counts::*figure)() const) const
{
    const Ratio then = (before.*figure)();
    const Ratio now = (after.*figure)();
    return hasLikeFigures && then && now ? Ratio(*now - *then) : std::nullopt;
}

Ratio Comparison::changeByMarks() const
{
    const Ratio whole = change(&Counts::eqs);
    const Ratio unmarked = change(&Counts::eqsWithoutMarks);
    return whole && unmarked ? Ratio(*whole - *unmarked) : std::nullopt;
}

Comparison compare(const RunState& before, const RunState& after, const Scope& scope)
{
    Comparison comparison{before.info, countScope(before, scope), countScope(after, scope)};
    comparison.hasLikeFigures =
        areComparable(before.info, after.info) && comparison.before.isComplete() && comparison.after.isComplete();
    const std::set<MutantRef> survived = earlierSurvivors(before, after);
    for (const MutantRef ref : after.select([&](const SourceFile& file, const Mutant& mutant) {
             return isWithin(file.path, scope.path) && (scope.method.isEmpty() || mutant.symbol == scope.method);
         })) {
        const Mutant& mutant = after.mutant(ref);
        if (mutant.isOpen() && !survived.contains(ref))
            comparison.newSurvivors.push_back(ref);
        else if (isDetected(mutant.outcome.verdict) && survived.contains(ref))
            comparison.newlyKilled.push_back(ref);
    }
    for (int file = 0; file < std::ssize(after.files); ++file) {
        if (isWithin(after.files[file].path, scope.path))
            compareMethods(before, after, file, scope.method, comparison);
    }
    return comparison;
}

} // namespace mutalens
