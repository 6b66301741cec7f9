#include "core/import/readers/readers.h"

namespace mutalens::readers {

void readXccov(const JsonReport& json, ToolReport& report)
{
    const auto add = [&](JsonNode name, JsonNode totals) {
        report.file(name.text()).setTotals(totals["executableLines"].integer(), totals["coveredLines"].integer());
    };
    // With --only-targets, each target has to stand for its files.
    for (const JsonNode target : json.root().items())
        add(target["name"], target);
    for (const JsonNode target : json.root()["targets"].items()) {
        for (const JsonNode file : target["files"].items())
            add(file["path"], file);
    }
}

} // namespace mutalens::readers
