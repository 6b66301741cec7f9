#include "core/import/readers/readers.h"

namespace mutalens::readers {

void readCoveragePy(const JsonReport& json, ToolReport& report)
{
    report.files.resize(json.entryCount());
    json.readEntries([&](int index, const QString& path, JsonNode entry) {
        ReportedFile& file = report.files[index];
        file.source.path = path;
        file.coverage();
        QSet<int> excluded;
        for (const JsonNode line : entry["excluded_lines"].items())
            excluded << line.integer();
        for (const JsonNode line : entry["executed_lines"].items()) {
            if (!excluded.contains(line.integer()))
                file.addLine(line.integer(), true);
        }
        for (const JsonNode line : entry["missing_lines"].items())
            file.addLine(line.integer(), false);
    });
}

} // namespace mutalens::readers
