#include "core/import/readers/readers.h"

namespace mutalens::readers {

void readCobertura(XmlReport& xml, ToolReport& report)
{
    ReportedFile* current = nullptr;
    while (xml.next()) {
        if (xml.is("source")) {
            report.roots << xml.takeText();
        } else if (xml.is("class")) {
            current = &report.file(xml.attribute("filename"));
            current->coverage();
        } else if (xml.is("line") && current) {
            current->addLine(xml.attribute("number").toInt(), xml.attribute("hits").toDouble() > 0);
        }
    }
}

} // namespace mutalens::readers
