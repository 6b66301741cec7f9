#include "core/formats/elementsreport.h"

#include "core/formats/summaryreport.h"
#include "core/triage/mutantview.h"

namespace mutalens {
namespace {

Json locationOf(Position start, Position end)
{
    return {{"start", {{"line", start.line}, {"column", start.column}}},
            {"end", {{"line", end.line}, {"column", end.column}}}};
}

Json locationOf(const LineIndex& lines, Span span)
{
    return locationOf(lines.positionAt(span.begin), lines.positionAt(span.end));
}

Json testIds(const QList<int>& tests)
{
    Json ids = Json::array();
    for (const int test : tests)
        ids.push_back(std::to_string(test));
    return ids;
}

/// Only what differs from the usual.
Json describeExtras(const Mutant& mutant, const LineIndex& lines)
{
    const Outcome& outcome = mutant.outcome;
    const Anchor& anchor = mutant.anchor;
    Json json{{"symbol", mutant.symbol}, {"method", mutant.method}, {"outOfDate", outcome.outOfDate}};
    json["anchor"] = Json::array({QString::number(anchor.code, 16), QString::number(anchor.change, 16),
                                  QString::number(anchor.context, 16), anchor.position});
    if (mutant.precision != Mutant::Precision::Edit)
        json.update({{"precision", precisionNames()[static_cast<int>(mutant.precision)]},
                     {"line", mutant.line},
                     {"column", mutant.column}});
    if (mutant.expression.size() > 0)
        json["expression"] = locationOf(lines, mutant.expression);
    if (!mutant.calls.isEmpty())
        json["calls"] = mutant.calls;
    if (mutant.evidence.change != Evidence::Change::NotMeasured)
        json["changesValue"] = mutant.evidence.change == Evidence::Change::Sometimes;
    if (!outcome.rawStatus.isEmpty())
        json["rawStatus"] = outcome.rawStatus;
    if (!outcome.killedBy.isEmpty())
        json["killedBy"] = outcome.killedBy;
    if (outcome.allKillers)
        json["hasAllKillers"] = true;
    return json;
}

Json describeMutant(const SourceFile& file, const Mutant& mutant, const LineIndex& lines,
                    const QHash<QString, int>& testIndexes)
{
    const Outcome& outcome = mutant.outcome;
    const auto [start, end] = positionsOf(file, lines, mutant);
    Json json{{"id", mutant.id},
              {"mutatorName", mutant.operatorName},
              {"location", locationOf(start, end)},
              {"status", verdictName(outcome.verdict)},
              {"coveredBy", testIds(mutant.evidence.reachedBy)},
              {"static", mutant.evidence.reachedWhileLoading},
              {"mutalens", describeExtras(mutant, lines)}};
    if (mutant.precision == Mutant::Precision::Edit)
        json["replacement"] = mutant.replacement;
    if (!mutant.description.isEmpty())
        json["description"] = mutant.description;
    if (!outcome.reason.isEmpty())
        json["statusReason"] = outcome.reason;
    const auto writeAsIgnored = [&](const QString& reason) {
        json["mutalens"].update({{"verdict", verdictName(outcome.verdict)}, {"reason", outcome.reason}});
        json.update({{"status", verdictName(Verdict::Ignored)}, {"statusReason", reason}});
    };
    if (outcome.verdict == Verdict::Unknown)
        writeAsIgnored("Unknown status: " + outcome.rawStatus);
    if (const Mark* mark = mutant.marking.mark.get()) {
        json["mutalens"]["mark"] = {{"mark", markName(mark->kind)},
                                    {"standing", standingName(mutant.standing())},
                                    {"reason", mark->reason},
                                    {"author", mark->author},
                                    {"date", mark->date.toUTC().toString(Qt::ISODate)}};
        if (mutant.standing() == Standing::Equivalent && isUndetected(outcome.verdict))
            writeAsIgnored("Equivalent: " + mark->reason);
    }
    if (outcome.allKillers && !outcome.allKillers->empty())
        json["killedBy"] = testIds(*outcome.allKillers);
    else if (testIndexes.contains(outcome.killedBy))
        json["killedBy"] = testIds({testIndexes[outcome.killedBy]});
    return json;
}

Json describeStatements(const std::vector<Statement>& statements)
{
    Json list = Json::array();
    for (const Statement& statement : statements) {
        list.push_back({{"line", statement.line},
                        {"method", statement.method},
                        {"covered", statement.covered},
                        {"coveredDirectly", statement.coveredDirectly}});
    }
    return list;
}

Json describeStructure(const SourceFile& file, const LineIndex& lines)
{
    Json json{{"traced", file.traced},
              {"classes", Json::array()},
              {"methods", Json::array()},
              {"statements", describeStatements(file.statements)}};
    for (const Class& scope : file.classes)
        json["classes"].push_back({{"name", scope.name}, {"firstLine", scope.firstLine}, {"lastLine", scope.lastLine}});
    for (const Method& method : file.methods) {
        json["methods"].push_back({{"name", method.name},
                                   {"className", method.className},
                                   {"kind", methodKindNames()[static_cast<int>(method.kind)]},
                                   {"line", method.line},
                                   {"location", locationOf(lines, method.span)},
                                   {"unitTests", testIds(method.unitTests)}});
    }
    if (file.isForeign)
        json["foreign"] = true;
    if (const auto& coverage = file.reportedCoverage)
        json["coverage"] = {{"lines", describeStatements(coverage->lines)},
                            {"otherLines", coverage->otherLines},
                            {"otherCoveredLines", coverage->otherCoveredLines}};
    return json;
}

QByteArray describeFile(const SourceFile& file, const QHash<QString, int>& testIndexes)
{
    const LineIndex lines(file.text);
    Json mutants = Json::array();
    for (const Mutant& mutant : file.mutants)
        mutants.push_back(describeMutant(file, mutant, lines, testIndexes));
    return toText({{"language", file.language},
                   {"source", file.text.mid(lines.lineSpan(1).begin)},
                   {"mutants", std::move(mutants)},
                   {"mutalens", describeStructure(file, lines)}});
}

} // namespace

const QStringList& methodKindNames()
{
    static const QStringList names{"public", "private", "constructor", "declaration", "unknown"};
    return names;
}

const QStringList& precisionNames()
{
    static const QStringList names{"edit", "span", "line", "method"};
    return names;
}

const QStringList& testStateNames()
{
    static const QStringList names{"passing", "skipped", "failing", "flaky"};
    return names;
}

QByteArray writeElementsReport(const RunState& state)
{
    QHash<QString, int> testIndexes;
    Json testFiles = Json::object();
    for (int index = 0; index < std::ssize(state.tests); ++index) {
        const TestCase& test = state.tests[index];
        testIndexes.insert(test.name, index);
        testFiles[testFileOf(test.name).toStdString()]["tests"].push_back(
            {{"id", std::to_string(index)},
             {"name", test.name},
             {"mutalens",
              {{"state", testStateNames()[static_cast<int>(test.state)]},
               {"seconds", test.seconds},
               {"message", test.message},
               {"untraced", test.isUntraced}}}});
    }
    Json marks = Json::object();
    for (const auto& [name, mark] : state.markFiles.marks)
        marks[name.toStdString()] = mark->fileContent;
    const Json head{{"schemaVersion", "2"},
                    {"thresholds", {{"high", 80}, {"low", 60}}},
                    {"framework", {{"name", "Mutalens"}, {"version", MUTALENS_VERSION}}},
                    {"testFiles", testFiles},
                    {"mutalens",
                     {{"formatVersion", kElementsExtrasVersion},
                      {"run", describeRun(state.info)},
                      {"inputs", state.info.inputs},
                      {"partial", state.info.kind == RunInfo::Kind::Partial},
                      {"notices", state.info.notices},
                      {"marks", marks},
                      {"summary", summaryOf(countPath(state))}}}};

    // File by file, since a tree of the whole report takes many times the memory of its text.
    QByteArray text = toText(head).chopped(1) + R"(,"files":{)";
    for (const SourceFile& file : state.files)
        text += (&file == state.files.data() ? "" : ",") + toText(file.path) + ':' + describeFile(file, testIndexes);
    return text + "}}\n";
}

} // namespace mutalens
