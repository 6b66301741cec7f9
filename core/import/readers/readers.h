#pragma once

#include "core/import/jsonreport.h"
#include "core/import/toolreport.h"
#include "core/import/xmlreport.h"

/// One function for each format. Each fills a report whose kind and tool are already set, and throws on a flaw in what
/// it needs.
namespace mutalens::readers {

void readElements(const JsonReport& json, ToolReport& report);
void readPit(XmlReport& xml, ToolReport& report);
void readCargoMutants(const JsonReport& json, ToolReport& report);
void readMuter(const JsonReport& json, ToolReport& report);
void readMutmut(const JsonReport& json, ToolReport& report);
void readMutmutTests(const JsonReport& json, ToolReport& report);
void readGremlins(const JsonReport& json, ToolReport& report);

void readLcov(const ReportFile& file, ToolReport& report);
void readCobertura(XmlReport& xml, ToolReport& report);
void readJacoco(XmlReport& xml, ToolReport& report);
void readIstanbul(const JsonReport& json, ToolReport& report);
void readCoveragePy(const JsonReport& json, ToolReport& report);
void readSimpleCov(const JsonReport& json, ToolReport& report);
void readGoProfile(const ReportFile& file, ToolReport& report);
void readLlvmCov(const JsonReport& json, ToolReport& report);
void readXccov(const JsonReport& json, ToolReport& report);

/// What our own export adds to the schema. The file's mutants are read by then.
void readOwnRun(const JsonReport& json, ToolReport& report);
void readOwnFile(JsonNode json, int testCount, ReportedFile& file);

/// Two numbers can stand for any count of lines, so their sum has a limit.
class LineRanges
{
public:
    explicit LineRanges(const ReportFile& file) : m_file(file) {}

    void add(ReportedFile& target, int first, int last, bool isCovered);

private:
    const ReportFile& m_file;
    qint64 m_lines = 0;
};

} // namespace mutalens::readers
