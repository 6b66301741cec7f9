#include "core/import/readers/readers.h"

namespace mutalens::readers {

void readMuter(const JsonReport& json, ToolReport& report)
{
    using enum Verdict;
    for (const JsonNode entry : json.root()["fileReports"].items()) {
        for (const JsonNode applied : entry["appliedOperators"].items()) {
            const JsonNode point = applied["mutationPoint"] ? applied["mutationPoint"] : applied;
            const JsonNode snapshot = applied["mutationSnapshot"];
            const Position position = point["position"].position();
            // It stands for a whole file that no test reaches, and is no mutant.
            if (applied["testSuiteOutcome"].view() == "noCoverage" && position.line == 0)
                continue;
            const QString name =
                (point["mutationOperatorId"] ? point["mutationOperatorId"] : point["id"]).text().remove(u' ');
            const bool isRemoval = name == "RemoveSideEffects";
            Lead lead{Lead::Kind::Point, position, {}, snapshot["before"].bytes().trimmed(), true};
            // Without the code, the end of a statement or a ternary leads nowhere.
            if (lead.original.isEmpty())
                lead = isRemoval || name == "SwapTernary"
                           ? Lead{Lead::Kind::Line, position}
                           : Lead{Lead::Kind::Sign, position, {}, "== != < <= > >= && ||"};
            ReportedFile& file =
                report.file((point["filePath"].view().empty() ? entry["fileName"] : point["filePath"]).text());
            file.columns = ColumnUnit::Bytes;
            file.add({.operatorName = name,
                      .replacement = isRemoval ? QByteArray() : snapshot["after"].bytes().trimmed(),
                      .outcome = outcomeOf(applied["testSuiteOutcome"].text(), {{"failed", Killed},
                                                                                {"passed", Survived},
                                                                                {"runtimeError", Killed},
                                                                                {"buildError", CompileError},
                                                                                {"timeout", Timeout},
                                                                                {"noCoverage", NoCoverage}})},
                     lead);
        }
    }
    if (const std::optional<double> score = json.root()["globalMutationScore"].number(); score >= 0)
        report.info.toolScore = *score / 100;
}

} // namespace mutalens::readers
