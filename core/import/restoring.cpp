#include "core/import/restoring.h"

#include "core/base/pathpattern.h"
#include "core/base/result.h"
#include "core/marks/matching.h"

#include <unordered_set>

namespace mutalens {

RunState restoreRun(ToolReport report, const ProjectFiles& project)
{
    RunState state{report.info};
    static const QRegularExpression validId(R"(^[0-9a-f]{12}\z)");
    std::unordered_set<quint64> ids;
    int ordinal = 0;
    for (const ReportedTest& test : report.tests)
        state.tests.push_back(test.test);
    for (ReportedFile& file : report.files) {
        SourceFile& source = state.files.emplace_back(std::move(file.source));
        source.path = cleanRelativePath(source.path).split(u'/', Qt::SkipEmptyParts).join(u'/');
        source.isInProject = project.paths.contains(source.path);
        for (Mutant& mutant : source.mutants) {
            // An id becomes the name of a mark's file.
            if (!mutant.id.contains(validId) || !ids.insert(mutant.id.toULongLong(nullptr, 16)).second)
                failInput(
                    Tr::tr("%1 has a mutant with the id “%2”, which is repeated or none of ours. Export it again.")
                        .arg(report.path, mutant.id.left(40)));
            mutant.ordinal = ordinal++;
        }
    }
    std::ranges::sort(state.files, {}, &SourceFile::path);
    if (const auto twice = std::ranges::adjacent_find(state.files, {}, &SourceFile::path); twice != state.files.end())
        failInput(Tr::tr("%1 lists %2 twice. Export it again.").arg(report.path, twice->path));
    if (!state.files.empty() && state.files.front().path.isEmpty())
        failInput(Tr::tr("%1: it has results that name no file.").arg(report.path));
    attachMarks(state, std::move(report.markFiles));
    return state;
}

} // namespace mutalens
