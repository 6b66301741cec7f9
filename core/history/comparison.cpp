#include "core/history/comparison.h"

#include "core/base/files.h"
#include "core/base/parallel.h"
#include "core/history/trend.h"

#include <numeric>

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

/// By file and mutant.
using MutantFlags = std::vector<std::vector<bool>>;

/// Matches one file's mutants by id, and adds the indexes of those that have no match on either side.
void matchById(const std::vector<Mutant>& were, const std::vector<Mutant>& are, std::vector<bool>& survived,
               std::vector<int>& gone, std::vector<int>& unknown)
{
    const auto same =
        static_cast<int>(std::ranges::mismatch(were, are, {}, &Mutant::id, &Mutant::id).in1 - were.begin());
    for (int index = 0; index < same; ++index)
        survived[index] = isUndetected(were[index].outcome.verdict);
    QHash<QString, int> earlier;
    for (int index = same; index < std::ssize(were); ++index)
        earlier.insert(were[index].id, index);
    for (int index = same; index < std::ssize(are); ++index) {
        if (earlier.contains(are[index].id))
            survived[index] = isUndetected(were[earlier.take(are[index].id)].outcome.verdict);
        else
            unknown.push_back(index);
    }
    gone = {earlier.cbegin(), earlier.cend()};
    std::ranges::sort(gone);
}

/// Which mutants of a state were undetected in an earlier one.
MutantFlags earlierSurvivors(const RunState& before, const RunState& after)
{
    MutantFlags survived(after.files.size());
    std::vector<std::vector<int>> unknown(after.files.size());
    std::vector<std::vector<int>> lost(before.files.size());
    // An id has its file's path in it.
    forEachIndex(static_cast<int>(after.files.size()), [&](int file) {
        const int same = before.fileIndex(after.files[file].path);
        survived[file].resize(after.files[file].mutants.size());
        std::vector<int> none;
        static const std::vector<Mutant> noMutants;
        matchById(same < 0 ? noMutants : before.files[same].mutants, after.files[file].mutants, survived[file],
                  same < 0 ? none : lost[same], unknown[file]);
    });
    Vanished<Anchor, bool> gone;
    for (size_t index = 0; const SourceFile& file : before.files) {
        std::vector<int>& indexes = lost[index++];
        if (after.fileIndex(file.path) < 0) {
            indexes.resize(file.mutants.size());
            std::iota(indexes.begin(), indexes.end(), 0);
        }
        for (const int mutant : indexes)
            gone.add(file.mutants[mutant].anchor, file.path, file.mutants[mutant].symbol,
                     isUndetected(file.mutants[mutant].outcome.verdict));
    }
    for (size_t index = 0; const SourceFile& file : after.files) {
        for (const int mutant : unknown[index])
            survived[index][mutant] =
                gone.take(file.mutants[mutant].anchor, file.path, file.mutants[mutant].symbol).value_or(false);
        ++index;
    }
    return survived;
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
    const MutantFlags survived = earlierSurvivors(before, after);
    for (size_t file = 0; file < survived.size(); ++file) {
        for (size_t mutant = 0; mutant < survived[file].size(); ++mutant)
            after.files[file].mutants[mutant].wasNoSurvivor = !survived[file][mutant];
    }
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
    const MutantFlags survived = earlierSurvivors(before, after);
    for (const MutantRef ref : after.select([&](const SourceFile& file, const Mutant& mutant) {
             return isWithin(file.path, scope.path) && (scope.method.isEmpty() || mutant.symbol == scope.method);
         })) {
        const Mutant& mutant = after.mutant(ref);
        if (mutant.isOpen() && !survived[ref.file][ref.mutant])
            comparison.newSurvivors.push_back(ref);
        else if (isDetected(mutant.outcome.verdict) && survived[ref.file][ref.mutant])
            comparison.newlyKilled.push_back(ref);
    }
    if (comparison.before.untracedFiles == 0 && comparison.after.untracedFiles == 0)
        compareMethods(before, after, scope, comparison);
    return comparison;
}

} // namespace mutalens
