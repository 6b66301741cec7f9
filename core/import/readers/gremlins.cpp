#include "core/import/readers/readers.h"

namespace mutalens::readers {

void readGremlins(const JsonReport& json, ToolReport& report)
{
    using enum Verdict;
    static const QHash<QString, QByteArray> signsByType{
        {"ARITHMETIC_BASE", "+ - * / %"},
        {"CONDITIONALS_BOUNDARY", "< <= > >="},
        {"CONDITIONALS_NEGATION", "== != < <= > >="},
        {"INCREMENT_DECREMENT", "++ --"},
        {"INVERT_ASSIGNMENTS", "+= -= *= /= %="},
        {"INVERT_BITWISE", "& | ^ &^ << >>"},
        {"INVERT_BWASSIGN", "&= |= ^= &^= <<= >>="},
        {"INVERT_LOGICAL", "&& ||"},
        {"INVERT_LOOPCTRL", "break continue"},
        {"INVERT_NEGATIVES", "-"},
        {"REMOVE_SELF_ASSIGNMENTS", "+= -= *= /= %= &= |= ^= &^= <<= >>="}};
    for (const JsonNode entry : json.root()["files"].items()) {
        ReportedFile& file = report.file(entry["file_name"].text());
        file.columns = ColumnUnit::Bytes;
        for (const JsonNode mutation : entry["mutations"].items()) {
            const QByteArray signs = signsByType.value(mutation["type"].text());
            file.add({.operatorName = mutation["type"].text(),
                      .outcome = outcomeOf(mutation["status"].text(), {{"KILLED", Killed},
                                                                       {"LIVED", Survived},
                                                                       {"NOT COVERED", NoCoverage},
                                                                       {"TIMED OUT", Timeout},
                                                                       {"NOT VIABLE", CompileError},
                                                                       {"SKIPPED", Ignored},
                                                                       {"RUNNABLE", Pending}})},
                     {signs.isEmpty() ? Lead::Kind::Line : Lead::Kind::Sign, mutation.position(), {}, signs});
        }
    }
    if (const std::optional<double> efficacy = json.root()["test_efficacy"].number())
        report.info.toolScore = *efficacy / 100;
    report.info.seconds = json.root()["elapsed_time"].number();
}

} // namespace mutalens::readers
