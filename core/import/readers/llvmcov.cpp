#include "core/import/readers/readers.h"

namespace mutalens::readers {
namespace {

struct Segment {
    int line = 0;
    bool hasRun = false;
    bool hasCount = false;
    bool isEntry = false;
    bool isGap = false;
};

/// As llvm-cov does: a line counts by the regions that start on it, and by the one that reaches into it.
void addSegments(const std::vector<JsonNode>& list, LineRanges& ranges, ReportedFile& file)
{
    std::vector<Segment> segments;
    segments.reserve(list.size());
    for (const JsonNode fields : list)
        segments.push_back({fields.at(0).integer(), fields.at(2).isPositive(), fields.at(3).isPositive(),
                            fields.at(4).isPositive(), fields.at(5).isPositive()});
    Segment carried;
    for (auto first = segments.begin(); first != segments.end();) {
        const auto end =
            std::find_if(first, segments.end(), [&](const Segment& other) { return other.line != first->line; });
        if (carried.hasCount)
            ranges.add(file, carried.line + 1, first->line - 1, carried.hasRun);
        const bool isSkipped = first->isEntry && !first->hasCount;
        bool counts = carried.hasCount && !isSkipped;
        bool hasRun = carried.hasCount && carried.hasRun;
        for (const Segment& segment : std::span(first, end)) {
            counts = counts || (segment.hasCount && segment.isEntry);
            hasRun = hasRun || (segment.hasCount && segment.isEntry && !segment.isGap && segment.hasRun);
        }
        if (counts)
            file.addLine(first->line, hasRun);
        carried = *std::prev(end);
        first = end;
    }
}

} // namespace

void readLlvmCov(const JsonReport& json, ToolReport& report)
{
    LineRanges ranges(json.file());
    for (const JsonNode data : json.root()["data"].items()) {
        for (const JsonNode entry : data["files"].items()) {
            ReportedFile& file = report.file(entry["filename"].text());
            file.coverage();
            if (entry["segments"])
                addSegments(entry["segments"].items(), ranges, file);
            else
                file.setTotals(entry["summary"]["lines"]["count"].integer(),
                               entry["summary"]["lines"]["covered"].integer());
        }
    }
}

} // namespace mutalens::readers
