#include "core/import/amending.h"

#include "core/base/tr.h"
#include "core/import/joining.h"
#include "core/marks/decision.h"
#include "core/marks/matching.h"

namespace mutalens {

void addFiles(RunState& state, std::vector<SourceFile> files)
{
    // Marks know their mutants by index.
    MarkFiles marks = state.markFiles;
    attachMarks(state, {});
    std::ranges::move(files, std::back_inserter(state.files));
    std::ranges::sort(state.files, {}, &SourceFile::path);
    attachMarks(state, std::move(marks));
}

void replaceCoverage(RunState& state, RunState covered)
{
    for (SourceFile& file : state.files)
        file.reportedCoverage.reset();
    std::vector<SourceFile> others;
    for (SourceFile& file : covered.files) {
        if (const int known = state.fileIndex(file.path); known < 0)
            others.push_back(std::move(file));
        else if (file.reportedCoverage)
            setCoverage(state.files[known], std::move(*file.reportedCoverage));
    }
    addFiles(state, std::move(others));
    closeCoverage(state);
}

void closeCoverage(RunState& state)
{
    if (std::ranges::none_of(state.files, &SourceFile::hasCoverage))
        return;
    QStringList absent;
    for (SourceFile& file : state.files) {
        if (!file.hasCoverage() && !file.mutants.empty())
            absent << file.path;
        if (!file.hasCoverage())
            file.reportedCoverage.emplace();
    }
    if (!absent.isEmpty())
        state.info.notices << Tr::tr("The coverage leaves out %Ln file(s) with mutants: %1", nullptr,
                                     static_cast<int>(absent.size()))
                                  .arg(someOf(absent));
    state.info.notices.removeDuplicates();
}

MarkChange carryMarks(const RunState& blind, const RunState& joined, std::vector<std::shared_ptr<const Mark>>& carried)
{
    QHash<int, MutantRef> byOrdinal;
    for (const MutantRef ref :
         joined.select([](const SourceFile&, const Mutant& mutant) { return !mutant.marking.mark; }))
        byOrdinal[joined.mutant(ref).ordinal] = ref;
    std::map<MutantRef, Decision> decisions;
    for (const PlacedMark& placed : blind.marks) {
        const Mark& mark = *placed.mark;
        const auto same =
            placed.isCertain ? byOrdinal.constFind(blind.mutant(placed.mutants.front()).ordinal) : byOrdinal.cend();
        if (same != byOrdinal.cend()) {
            decisions[*same] = {mark.kind, mark.reason, mark.author, mark.date};
            carried.push_back(placed.mark);
        }
    }
    return planDecisions(joined, decisions);
}

QString someOf(const QStringList& paths)
{
    constexpr int kMostNamed = 3;
    return (paths.size() > kMostNamed ? paths.first(kMostNamed) << "…" : paths).join(", ");
}

} // namespace mutalens
