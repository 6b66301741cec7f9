#include "core/marks/matching.h"

#include <set>

namespace mutalens {
namespace {

using Refs = std::vector<MutantRef>;

template <typename Predicate>
Refs those(const Refs& refs, Predicate wanted)
{
    Refs found;
    std::ranges::copy_if(refs, std::back_inserter(found), wanted);
    return found;
}

/// Finds the mutant of one mark.
class Matcher
{
public:
    Matcher(const RunState& state, const MutantsByChange& mutants, const Mark& mark)
        : m_state(state), m_mark(mark), m_file(state.fileIndex(mark.path)), m_alike(mutants.making(mark.anchor.change)),
          m_copies(mutants.at(mark.anchor))
    {
    }

    /// Where the code is the same, and nothing else could be meant.
    std::optional<MutantRef> certain() const
    {
        if (const Refs here = atHome(m_copies); !here.empty())
            return std::ssize(here) == m_mark.copies.inSymbol ? std::optional(here[m_mark.copies.index]) : std::nullopt;
        if (isHomeStillThere())
            return std::nullopt;
        const Refs renamed = those(m_copies, [&](MutantRef ref) { return isInFile(ref); });
        const Refs moved = those(m_copies, [&](MutantRef ref) { return hasSymbol(ref); });
        if (renamed.size() + moved.size() != 1)
            return std::nullopt;
        if (!renamed.empty())
            return m_mark.copies.inFile == 1 && !isCommonplace(renamed.front()) ? std::optional(renamed.front())
                                                                                : std::nullopt;
        return m_mark.copies.withSymbol == 1 ? std::optional(moved.front()) : std::nullopt;
    }

    /// The nearest mutants that the mark could be meant for, but for those that are `taken`.
    Refs candidates(const std::set<MutantRef>& taken) const
    {
        const auto isFree = [&](MutantRef ref) { return !taken.contains(ref); };
        const auto hasContext = [&](MutantRef ref) {
            return m_state.mutant(ref).anchor.context == m_mark.anchor.context;
        };
        const auto isNear = [&](MutantRef ref) { return isInFile(ref) || hasSymbol(ref); };
        const Refs here = atHome(m_alike);
        const Refs near = isHomeStillThere() ? Refs() : those(those(m_alike, isNear), hasContext);
        for (const Refs& guess :
             {atHome(m_copies), those(here, hasContext), those(m_copies, isNear), here, m_copies, near}) {
            if (!guess.empty())
                return narrowed(those(guess, isFree));
        }
        return {};
    }

private:
    bool isInFile(MutantRef ref) const { return ref.file == m_file; }
    bool hasSymbol(MutantRef ref) const { return m_state.mutant(ref).symbol == m_mark.symbol; }

    Refs atHome(const Refs& refs) const
    {
        const auto inFile = std::ranges::equal_range(refs, m_file, {}, &MutantRef::file);
        return those({inFile.begin(), inFile.end()}, [&](MutantRef ref) { return hasSymbol(ref); });
    }

    /// A method such as `return 3` is more likely to be written anew than to be the old one under another name.
    bool isCommonplace(MutantRef ref) const
    {
        const Anchor& own = m_state.mutant(ref).anchor;
        return std::ranges::none_of(m_state.files[ref.file].mutants, [&](const Mutant& other) {
            return other.anchor.code == own.code && std::abs(other.anchor.position - own.position) > 1;
        });
    }

    /// To those on a line that still reads the same, if any is. The likeliest first.
    Refs narrowed(const Refs& refs) const
    {
        const Refs onSameLine = those(refs, [&](MutantRef ref) {
            return quotedLine(m_state.files[ref.file], m_state.mutant(ref)) == m_mark.line;
        });
        Refs left = onSameLine.empty() ? refs : onSameLine;
        std::ranges::stable_sort(left, {}, [&](MutantRef ref) {
            return std::pair(isDetected(m_state.mutant(ref).outcome.verdict), m_state.mutant(ref).id != m_mark.id);
        });
        return left;
    }

    bool isHomeStillThere() const
    {
        if (m_file < 0)
            return false;
        const SourceFile& file = m_state.files[m_file];
        return m_mark.symbol.isEmpty() || std::ranges::contains(file.mutants, m_mark.symbol, &Mutant::symbol)
               || std::ranges::contains(file.methods, m_mark.symbol, &Method::qualifiedName);
    }

    const RunState& m_state;
    const Mark& m_mark;
    int m_file;
    const Refs& m_alike;
    const Refs& m_copies;
};

/// Two branches can mark one mutant under two names. If they disagree, a person has to choose.
void doubtContraryMarks(std::vector<PlacedMark>& placed)
{
    std::map<MutantRef, std::set<Mark::Kind>> kinds;
    for (const PlacedMark& each : placed) {
        if (each.isCertain)
            kinds[each.mutants.front()].insert(each.mark->kind);
    }
    for (PlacedMark& each : placed)
        each.isCertain = each.isCertain && kinds[each.mutants.front()].size() == 1;
}

} // namespace

MutantsByChange::MutantsByChange(const RunState& state, const QSet<quint64>& changes) : m_state(state)
{
    if (changes.isEmpty())
        return;
    for (const MutantRef ref : state.select(
             [&](const SourceFile&, const Mutant& mutant) { return changes.contains(mutant.anchor.change); })) {
        m_mutants[state.mutant(ref).anchor.change].push_back(ref);
        m_byAnchor[state.mutant(ref).anchor].push_back(ref);
    }
}

const std::vector<MutantRef>& MutantsByChange::making(quint64 change) const
{
    static const Refs none;
    const auto found = m_mutants.find(change);
    return found == m_mutants.end() ? none : found->second;
}

const std::vector<MutantRef>& MutantsByChange::at(const Anchor& anchor) const
{
    static const Refs none;
    const auto found = m_byAnchor.find(anchor);
    return found == m_byAnchor.end() ? none : found->second;
}

Mark::Copies MutantsByChange::copiesOf(MutantRef ref) const
{
    const Mutant& mutant = m_state.mutant(ref);
    Mark::Copies copies{0, 0, 0, 0};
    for (const MutantRef other : at(mutant.anchor)) {
        const bool isInFile = other.file == ref.file;
        const bool hasSymbol = m_state.mutant(other).symbol == mutant.symbol;
        copies.index += isInFile && hasSymbol && other < ref ? 1 : 0;
        copies.inSymbol += isInFile && hasSymbol ? 1 : 0;
        copies.inFile += isInFile ? 1 : 0;
        copies.withSymbol += hasSymbol ? 1 : 0;
    }
    return copies;
}

QString quotedLine(const SourceFile& file, const Mutant& mutant)
{
    constexpr int kLongest = 160;
    const qsizetype begin = mutant.span.begin == 0 ? 0 : file.text.lastIndexOf('\n', mutant.span.begin - 1) + 1;
    return QString::fromUtf8(file.text.mid(begin, 8LL * kLongest)).section(u'\n', 0, 0).trimmed().left(kLongest);
}

void attachMarks(RunState& state, MarkFiles files)
{
    for (const PlacedMark& old : state.marks) {
        for (const MutantRef ref : old.mutants)
            state.mutant(ref).marking = {};
    }
    state.markFiles = std::move(files);
    state.marks.clear();
    QSet<quint64> changes;
    for (const auto& [name, mark] : state.markFiles.marks) {
        changes.insert(mark->anchor.change);
        state.marks.push_back({mark});
    }
    std::ranges::stable_sort(state.marks, {}, [](const PlacedMark& placed) { return placed.mark->date; });

    const MutantsByChange mutants(state, changes);
    std::set<MutantRef> taken;
    for (PlacedMark& placed : state.marks) {
        if (const std::optional<MutantRef> ref = Matcher(state, mutants, *placed.mark).certain()) {
            placed = {placed.mark, {*ref}, true};
            taken.insert(*ref);
        }
    }
    doubtContraryMarks(state.marks);
    for (PlacedMark& placed : state.marks) {
        if (placed.mutants.empty())
            placed.mutants = Matcher(state, mutants, *placed.mark).candidates(taken);
        for (const MutantRef ref : placed.mutants)
            state.mutant(ref).marking = {placed.mark, placed.isCertain};
    }
    // Where marks share their candidates, each is shown on its own likeliest.
    for (const PlacedMark& placed : state.marks) {
        if (!placed.mutants.empty())
            state.mutant(placed.mutants.front()).marking = {placed.mark, placed.isCertain};
    }
}

} // namespace mutalens
