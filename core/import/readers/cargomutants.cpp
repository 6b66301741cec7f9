#include "core/import/readers/readers.h"

#include "core/base/tr.h"

#include <QRegularExpression>

namespace mutalens::readers {
namespace {

/// The earliest layout only tells how each phase went.
QString summaryFromPhases(const std::vector<JsonNode>& phases)
{
    if (phases.empty())
        return {};
    const std::string_view result = phases.back()["cargo_result"].view();
    const bool isTest = phases.back()["phase"].view() == "Test";
    if (result == "Failure")
        return isTest ? "CaughtMutant" : "Unviable";
    return result == "Success" && isTest ? "MissedMutant" : phases.back()["cargo_result"].text();
}

void addListed(JsonNode json, const QString& status, ToolReport& report)
{
    using enum Verdict;
    static const QRegularExpression place(R"(^.*?:\d+(:\d+)?: )");
    static const QRegularExpression sign(R"(^(?:replace|delete) ([^\w\s]+) )");
    static const QRegularExpression traitImplementation(R"(^<impl .* for (.+)>(?=::))");
    static const QRegularExpression generics("<.*>(?=::)");
    const JsonNode function = json["function"];
    const JsonNode span = json["span"];
    Mutant mutant{.operatorName = json["genre"] ? json["genre"].text() : "FnValue",
                  .replacement = json["replacement"].bytes(),
                  .symbol = (function.isObject() ? function["function_name"] : function)
                                .text()
                                .replace(traitImplementation, "\\1")
                                .remove(generics)
                                .replace("::", "."),
                  .outcome = outcomeOf(status, {{"CaughtMutant", Killed},
                                                {"MissedMutant", Survived},
                                                {"Timeout", Timeout},
                                                {"Unviable", CompileError},
                                                {"Success", Pending},
                                                {"Failure", RuntimeError},
                                                {"Listed", Pending}}),
                  .description = json["name"].text().remove(place)};
    ReportedFile& file = report.file(json["file"].text());
    file.columns = ColumnUnit::CodePoints;
    file.add(mutant, span ? Lead{Lead::Kind::Range, span["start"].position(), span["end"].position(),
                                 sign.match(mutant.description).captured(1).toUtf8(), true}
                          : Lead{Lead::Kind::Line, {json["line"].integer(), 0}, {}, {}, true});
}

} // namespace

void readCargoMutants(const JsonReport& json, ToolReport& report)
{
    const JsonNode root = json.root();
    for (const JsonNode listed : root.items())
        addListed(listed, "Listed", report);
    for (const JsonNode outcome : root["outcomes"].items()) {
        const JsonNode mutant = outcome["scenario"]["Mutant"];
        const QString status =
            outcome["summary"] ? outcome["summary"].text() : summaryFromPhases(outcome["phase_results"].items());
        if (mutant)
            addListed(mutant["mutation"] ? mutant["mutation"] : mutant, status, report);
        else if (outcome["summary"] && status != "Success")
            json.file().refuse(
                Tr::tr("the tests failed without a mutant, so cargo-mutants judged none. Its log says why."));
    }
    const QDateTime started = QDateTime::fromString(root["start_time"].text(), Qt::ISODateWithMs);
    const QDateTime ended = QDateTime::fromString(root["end_time"].text(), Qt::ISODateWithMs);
    report.info.started = started.toLocalTime();
    if (started.isValid() && ended.isValid())
        report.info.seconds = static_cast<double>(started.msecsTo(ended)) / 1000;
    else if (started.isValid())
        report.info.kind = RunInfo::Kind::Partial;
}

} // namespace mutalens::readers
