#include "core/formats/sarifreport.h"

#include "core/base/json.h"
#include "core/base/tr.h"
#include "core/triage/mutantview.h"

#include <QRegularExpression>
#include <QUrl>

namespace mutalens {
namespace {

/// In SARIF's plain text, brackets make links and braces are placeholders.
Json sarifMessage(QString text)
{
    static const QRegularExpression special(R"(([\\\[\]]))");
    return {{"text", text.replace(special, R"(\\1)").replace(u'{', "{{").replace(u'}', "}}")}};
}

Json sarifRule(Verdict verdict, const QString& title, const QString& help)
{
    return {{"id", verdictName(verdict)},
            {"shortDescription", sarifMessage(title)},
            {"fullDescription", sarifMessage(help)},
            {"help", sarifMessage(help)},
            {"defaultConfiguration", {{"level", "warning"}}}};
}

Json sarifResult(const SourceFile& file, const LineIndex& lines, const Mutant& mutant, bool isCompared)
{
    const auto [start, end] = positionsOf(file, lines, mutant);
    const bool hasSurvived = mutant.outcome.verdict == Verdict::Survived;
    Json location{
        {"physicalLocation",
         {{"artifactLocation", {{"uri", QUrl::toPercentEncoding(file.path, "/")}, {"uriBaseId", "PROJECTROOT"}}},
          {"region",
           {{"startLine", start.line},
            {"startColumn", start.column},
            {"endLine", end.line},
            {"endColumn", end.column}}}}}};
    if (!mutant.symbol.isEmpty())
        location["logicalLocations"] = Json::array({{{"fullyQualifiedName", mutant.symbol}}});
    Json result{{"ruleId", verdictName(mutant.outcome.verdict)},
                {"ruleIndex", hasSurvived ? 0 : 1},
                {"level", "warning"},
                {"message", sarifMessage(Tr::tr("No test notices this change: %1. %2")
                                             .arg(changeText(file, mutant), explain(file, mutant).advice))},
                {"locations", Json::array({location})},
                {"partialFingerprints", {{"mutalensId/v1", mutant.id}}},
                {"suppressions", Json::array()},
                {"properties", {{"operator", mutant.operatorName}, {"outOfDate", mutant.outcome.outOfDate}}}};
    if (mutant.precision == Mutant::Precision::Edit)
        result["properties"]["replacement"] = mutant.replacement;
    if (isCompared)
        result["baselineState"] = mutant.isNew() ? "new" : "unchanged";
    if (!mutant.isOpen())
        result["suppressions"].push_back(
            {{"kind", "external"},
             {"status", "accepted"},
             {"justification", markName(mutant.marking.mark->kind) + ": " + mutant.marking.mark->reason}});
    return result;
}

} // namespace

QByteArray writeSarifReport(const Digest& digest)
{
    const Json rules = Json::array({sarifRule(Verdict::Survived, Tr::tr("Surviving mutant"),
                                              Tr::tr("The tests run this code, and still pass when it is changed. Add "
                                                     "an input or an assertion that tells the two apart.")),
                                    sarifRule(Verdict::NoCoverage, Tr::tr("Mutant that no test reaches"),
                                              Tr::tr("No test runs this code. Add one that does."))});
    const Json run{{"tool", {{"driver", {{"name", "Mutalens"}, {"version", MUTALENS_VERSION}, {"rules", rules}}}}},
                   {"columnKind", "utf16CodeUnits"},
                   {"invocations", Json::array({{{"executionSuccessful", countPath(digest.state).isComplete()}}})}};
    // One by one, since a tree of them all takes many times the memory of their text.
    QByteArrayList results;
    for (const SourceFile& file : digest.state.files) {
        const LineIndex lines(file.text);
        for (const Mutant& mutant : file.mutants) {
            if (isUndetected(mutant.outcome.verdict))
                results << toText(sarifResult(file, lines, mutant, digest.comparison.has_value()));
        }
    }
    return R"({"$schema":"https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json","version":"2.1.0","runs":[)"
           + toText(run).chopped(1) + ",\"results\":[\n" + results.join(",\n") + "]}]}\n";
}

} // namespace mutalens
