#include "core/history/comparison.h"

#include "core/base/files.h"
#include "core/history/trend.h"

#include <set>

namespace mutalens {
namespace {

/// What is gone from its place, to be found again under the same name in another file, or another name in the same
/// file.
template <typename Code, typename Value>
class Vanished
{
public:
    void add(const Code& code, const QString& path, const QString& name, Value value)
    {
        m_entries.insert({code, {path, name, value}});
    }

    std::optional<Value> take(const Code& code, const QString& path, const QString& name)
    {
        for (auto [entry, end] = m_entries.equal_range(code); entry != end; ++entry) {
            if (entry->second.path == path || entry->second.name == name)
                return m_entries.extract(entry).mapped().value;
        }
        return std::nullopt;
    }

private:
    struct Entry {
        QString path;
        QString name;
        Value value;
    };

    std::multimap<Code, Entry> m_entries;
};

/// The mutants of a state that were undetected in an earlier one.
std::set<MutantRef> earlierSurvivors(const RunState& before, const RunState& after)
{
    const auto all = [](const SourceFile&, const Mutant&) { return true; };
    QHash<QString, MutantRef> earlier;
    for (const MutantRef ref : before.select(all))
        earlier.insert(before.mutant(ref).id, ref);
    std::set<MutantRef> found;
    std::vector<MutantRef> unknown;
    for (const MutantRef ref : after.select(all)) {
        const auto same = earlier.constFind(after.mutant(ref).id);
        if (same == earlier.cend()) {
            unknown.push_back(ref);
            continue;
        }
        if (isUndetected(before.mutant(*same).outcome.verdict))
            found.insert(found.end(), ref);
        earlier.erase(same);
    }
    Vanished<Anchor, bool> gone;
    for (const MutantRef ref : earlier) {
        const Mutant& mutant = before.mutant(ref);
        gone.add(mutant.anchor, before.files[ref.file].path, mutant.symbol, isUndetected(mutant.outcome.verdict));
    }
    for (const MutantRef ref : unknown) {
        if (gone.take(after.mutant(ref).anchor, after.files[ref.file].path, after.mutant(ref).symbol).value_or(false))
            found.insert(ref);
    }
    return found;
}

struct PublicMethod {
    Comparison::MethodRef ref;
    quint64 code = 0;
    bool isInScope = true;
};

/// By path and name. A property's accessors share one, and are in scope if all are.
std::map<std::pair<QString, QString>, PublicMethod> publicMethodsOf(const RunState& state)
{
    std::map<std::pair<QString, QString>, PublicMethod> found;
    for (int index = 0; index < std::ssize(state.files); ++index) {
        const SourceFile& file = state.files[index];
        std::vector<quint64> codes(file.methods.size());
        for (const Mutant& mutant : file.mutants) {
            if (mutant.method >= 0)
                codes[mutant.method] = mutant.anchor.code;
        }
        const std::vector<MethodScore> scores = scoreMethods(file);
        for (int method = 0; method < std::ssize(scores); ++method) {
            if (scores[method].counts.publicMethods > 0) {
                const auto entry = found
                                       .try_emplace({file.path, file.methods[method].qualifiedName()},
                                                    PublicMethod{{index, method}, codes[method]})
                                       .first;
                entry->second.isInScope &= scores[method].counts.methodsInScope > 0;
            }
        }
    }
    return found;
}

void compareMethods(const RunState& before, const RunState& after, const Scope& scope, Comparison& comparison)
{
    const auto were = publicMethodsOf(before);
    const auto are = publicMethodsOf(after);
    Vanished<quint64, bool> gone;
    for (const auto& [key, method] : were) {
        if (!are.contains(key))
            gone.add(method.code, key.first, key.second, method.isInScope);
    }
    for (const auto& [key, method] : are) {
        const auto same = were.find(key);
        const bool wasInScope =
            same != were.end() ? same->second.isInScope : gone.take(method.code, key.first, key.second).value_or(false);
        if (wasInScope != method.isInScope && isWithin(key.first, scope.path)
            && (scope.method.isEmpty() || key.second == scope.method))
            (method.isInScope ? comparison.enteredScope : comparison.leftScope).push_back(method.ref);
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
    if (comparison.before.untracedFiles == 0 && comparison.after.untracedFiles == 0)
        compareMethods(before, after, scope, comparison);
    return comparison;
}

} // namespace mutalens
