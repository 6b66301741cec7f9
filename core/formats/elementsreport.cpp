#include "core/formats/elementsreport.h"

#include "core/formats/summaryreport.h"

namespace mutalens {
namespace {

Json locationOf(const LineIndex& lines, Span span)
{
    const auto position = [&](int offset) {
        const auto [line, column] = lines.positionAt(offset);
        return Json{{"line", line}, {"column", column}};
    };
    return {{"start", position(span.begin)}, {"end", position(span.end)}};
}

Json testIds(const std::vector<int>& tests)
{
    Json ids = Json::array();
    for (const int test : tests)
        ids.push_back(std::to_string(test));
    return ids;
}

Json describeMutant(const Mutant& mutant, const LineIndex& lines, const QHash<QString, int>& testIndexes)
{
    const Outcome& outcome = mutant.outcome;
    Json json{{"id", mutant.id},
              {"mutatorName", mutant.operatorName},
              {"replacement", mutant.replacement},
              {"location", locationOf(lines, mutant.span)},
              {"status", verdictName(outcome.verdict)},
              {"coveredBy", testIds(mutant.evidence.reachedBy)},
              {"static", mutant.evidence.reachedWhileLoading},
              {"mutalens", {{"symbol", mutant.symbol}, {"method", mutant.method}, {"outOfDate", outcome.outOfDate}}}};
    const Anchor& anchor = mutant.anchor;
    json["mutalens"]["anchor"] = Json::array({QString::number(anchor.code, 16), QString::number(anchor.change, 16),
                                              QString::number(anchor.context, 16), anchor.position});
    if (!outcome.reason.isEmpty())
        json["statusReason"] = outcome.reason;
    if (const Mark* mark = mutant.marking.mark.get()) {
        json["mutalens"]["mark"] = {{"mark", markName(mark->kind)},
                                    {"standing", standingName(mutant.standing())},
                                    {"reason", mark->reason},
                                    {"author", mark->author},
                                    {"date", mark->date.toUTC().toString(Qt::ISODate)}};
        if (mutant.standing() == Standing::Equivalent && isUndetected(outcome.verdict)) {
            json["mutalens"]["verdict"] = verdictName(outcome.verdict);
            json.update({{"status", verdictName(Verdict::Ignored)}, {"statusReason", "Equivalent: " + mark->reason}});
        }
    }
    if (outcome.allKillers && !outcome.allKillers->empty())
        json["killedBy"] = testIds(*outcome.allKillers);
    else if (testIndexes.contains(outcome.killedBy))
        json["killedBy"] = testIds({testIndexes[outcome.killedBy]});
    return json;
}

Json describeStructure(const SourceFile& file, const LineIndex& lines)
{
    Json json{
        {"traced", file.traced}, {"classes", Json::array()}, {"methods", Json::array()}, {"statements", Json::array()}};
    for (const Class& scope : file.classes)
        json["classes"].push_back({{"name", scope.name}, {"firstLine", scope.firstLine}, {"lastLine", scope.lastLine}});
    for (const Method& method : file.methods) {
        json["methods"].push_back({{"name", method.name},
                                   {"className", method.className},
                                   {"kind", kMethodKindNames.at(static_cast<size_t>(method.kind))},
                                   {"line", method.line},
                                   {"location", locationOf(lines, method.span)},
                                   {"unitTests", testIds(method.unitTests)}});
    }
    for (const Statement& statement : file.statements) {
        json["statements"].push_back({{"line", statement.line},
                                      {"method", statement.method},
                                      {"covered", statement.covered},
                                      {"coveredDirectly", statement.coveredDirectly}});
    }
    return json;
}

QByteArray describeFile(const SourceFile& file, const QHash<QString, int>& testIndexes)
{
    const LineIndex lines(file.text);
    Json mutants = Json::array();
    for (const Mutant& mutant : file.mutants)
        mutants.push_back(describeMutant(mutant, lines, testIndexes));
    return toText({{"language", file.language},
                   {"source", file.text.mid(lines.lineSpan(1).begin)},
                   {"mutants", std::move(mutants)},
                   {"mutalens", describeStructure(file, lines)}});
}

} // namespace

QByteArray writeElementsReport(const RunState& state)
{
    static const std::array kStates{"passing", "skipped", "failing", "flaky"};
    QHash<QString, int> testIndexes;
    Json testFiles = Json::object();
    for (int index = 0; index < std::ssize(state.tests); ++index) {
        const TestCase& test = state.tests[index];
        testIndexes.insert(test.name, index);
        testFiles[testFileOf(test.name).toStdString()]["tests"].push_back(
            {{"id", std::to_string(index)},
             {"name", test.name},
             {"mutalens", {{"state", kStates.at(static_cast<size_t>(test.state))}, {"seconds", test.seconds}}}});
    }
    const Json head{{"schemaVersion", "2"},
                    {"thresholds", {{"high", 80}, {"low", 60}}},
                    {"framework", {{"name", "Mutalens"}, {"version", MUTALENS_VERSION}}},
                    {"testFiles", testFiles},
                    {"mutalens",
                     {{"formatVersion", kElementsExtrasVersion},
                      {"run", describeRun(state.info)},
                      {"summary", summaryOf(countPath(state))}}}};

    // File by file, since a tree of the whole report takes many times the memory of its text.
    QByteArray text = toText(head).chopped(1) + R"(,"files":{)";
    for (const SourceFile& file : state.files)
        text += (&file == state.files.data() ? "" : ",") + toText(file.path) + ':' + describeFile(file, testIndexes);
    return text + "}}\n";
}

} // namespace mutalens
