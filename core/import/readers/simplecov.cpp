#include "core/import/readers/readers.h"

namespace mutalens::readers {
namespace {

void addSuite(const std::vector<JsonNode::Member>& files, ToolReport& report)
{
    for (const JsonNode::Member& entry : files) {
        ReportedFile& file = report.file(entry.key());
        file.coverage();
        for (int line = 1;
             const JsonNode count : (entry.value.isArray() ? entry.value : entry.value["lines"]).items()) {
            if (count.number())
                file.addLine(line, count.isPositive());
            ++line;
        }
    }
}

} // namespace

void readSimpleCov(const JsonReport& json, ToolReport& report)
{
    // Its JSON formatter writes one merged suite.
    addSuite(json.root()["coverage"].members(), report);
    for (const JsonNode::Member& suite : json.root().members())
        addSuite(suite.value["coverage"].members(), report);
}

} // namespace mutalens::readers
