#include "core/import/readers/readers.h"

namespace mutalens::readers {

void readIstanbul(const JsonReport& json, ToolReport& report)
{
    for (const JsonNode::Member& entry : json.root().members()) {
        // Some versions of Jest wrap each file's record.
        const JsonNode record = entry.value["data"] ? entry.value["data"] : entry.value;
        ReportedFile& file = report.file(entry.key());
        file.coverage();
        std::unordered_map<std::string_view, bool> hasRun;
        for (const auto& [id, count] : record["s"].members())
            hasRun[id] = count.isPositive();
        for (const auto& [id, location] : record["statementMap"].members())
            file.addLine(location["start"]["line"].integer(), hasRun[id]);
    }
}

} // namespace mutalens::readers
