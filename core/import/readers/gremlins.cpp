#include "core/import/readers/readers.h"

namespace mutalens::readers {

void readGremlins(const JsonReport& json, ToolReport& report)
{
    using enum Verdict;
    for (const JsonNode entry : json.root()["files"].items()) {
        ReportedFile& file = report.file(entry["file_name"].text());
        file.columns = ColumnUnit::Bytes;
        for (const JsonNode mutation : entry["mutations"].items()) {
            file.add({.operatorName = mutation["type"].text(),
                      .outcome = outcomeOf(mutation["status"].text(), {{"KILLED", Killed},
                                                                       {"LIVED", Survived},
                                                                       {"NOT COVERED", NoCoverage},
                                                                       {"TIMED OUT", Timeout},
                                                                       {"NOT VIABLE", CompileError},
                                                                       {"SKIPPED", Ignored},
                                                                       {"RUNNABLE", Pending}})},
                     {Lead::Kind::Point, mutation.position()});
        }
    }
    if (const std::optional<double> efficacy = json.root()["test_efficacy"].number())
        report.info.toolScore = *efficacy / 100;
    report.info.seconds = json.root()["elapsed_time"].number();
}

} // namespace mutalens::readers
