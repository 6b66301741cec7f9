#include "core/import/readers/readers.h"

namespace mutalens::readers {

void readJacoco(XmlReport& xml, ToolReport& report)
{
    QString package;
    ReportedFile* current = nullptr;
    bool hasLineCounts = false;
    while (xml.next()) {
        if (xml.is("package")) {
            package = xml.attribute("name");
        } else if (xml.is("sourcefile")) {
            current = &report.file((package.isEmpty() ? package : package + u'/') + xml.attribute("name"));
            current->coverage();
            hasLineCounts = false;
        } else if (current && xml.is("line") && !(xml.attribute("ci") + xml.attribute("mi")).isEmpty()) {
            current->addLine(xml.attribute("nr").toInt(), xml.attribute("ci").toDouble() > 0);
            hasLineCounts = true;
        } else if (current && xml.isIn("sourcefile") && xml.attribute("type") == "LINE" && !hasLineCounts) {
            // gcovr lists the lines without saying which ran.
            const auto count = [&](const char* name) { return std::clamp(xml.attribute(name).toInt(), 0, 1 << 24); };
            current->setTotals(count("covered") + count("missed"), count("covered"));
        }
    }
}

} // namespace mutalens::readers
