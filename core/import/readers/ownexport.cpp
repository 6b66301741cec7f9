#include "core/import/readers/readers.h"

#include "core/base/result.h"

#include "core/formats/elementsreport.h"

#include "core/marks/markfile.h"

namespace mutalens::readers {
namespace {

/// Whoever edits an export must not get an index past its list, or an enumerator that does not exist.
int indexBelow(JsonNode json, size_t count, int otherwise)
{
    const int index = json.integer(otherwise);
    return index >= 0 && std::cmp_less(index, count) ? index : otherwise;
}

Span spanAt(const LineIndex& lines, Position start, Position end)
{
    return {lines.offsetAt(start), std::max(lines.offsetAt(start), lines.offsetAt(end))};
}

Span spanAt(const LineIndex& lines, JsonNode location)
{
    return spanAt(lines, location["start"].position(), location["end"].position());
}

std::vector<Statement> readStatements(JsonNode list, const SourceFile& file)
{
    std::vector<Statement> statements;
    for (const JsonNode entry : list.items())
        statements.push_back({std::max(1, entry["line"].integer()),
                              indexBelow(entry["method"], file.methods.size(), -1), entry["covered"].isPositive(),
                              entry["coveredDirectly"].isPositive()});
    std::ranges::stable_sort(statements, {}, &Statement::line);
    return statements;
}

void readStructure(JsonNode json, const LineIndex& lines, int testCount, SourceFile& file)
{
    file.traced = json["traced"].isPositive();
    file.isForeign = json["foreign"].isPositive();
    for (const JsonNode scope : json["classes"].items()) {
        const int first = scope["firstLine"].integer();
        file.classes.push_back({scope["name"].text(), first, std::max(first, scope["lastLine"].integer())});
    }
    for (int line = 0; const JsonNode entry : json["methods"].items()) {
        const qsizetype kind = methodKindNames().indexOf(entry["kind"].text());
        line = std::max(line, entry["line"].integer());
        Method method{entry["name"].text(), entry["className"].text(),
                      kind < 0 ? Method::Kind::Unknown : static_cast<Method::Kind>(kind),
                      spanAt(lines, entry["location"]), line};
        for (const JsonNode test : entry["unitTests"].items())
            method.unitTests << indexBelow(test, testCount, -1);
        method.unitTests.removeAll(-1);
        file.methods.push_back(method);
    }
    file.statements = readStatements(json["statements"], file);
    if (const JsonNode coverage = json["coverage"]) {
        const int lineCount = std::max(0, coverage["otherLines"].integer());
        file.reportedCoverage = {readStatements(coverage["lines"], file), lineCount,
                                 std::clamp(coverage["otherCoveredLines"].integer(), 0, lineCount)};
    }
}

void readExtras(JsonNode json, const Lead& lead, const LineIndex& lines, const SourceFile& file, Mutant& mutant)
{
    const JsonNode own = json["mutalens"];
    const auto hash = [&](size_t part) { return own["anchor"].at(part).text().toULongLong(nullptr, 16); };
    mutant.id = json["id"].text();
    mutant.precision =
        static_cast<Mutant::Precision>(std::max<qsizetype>(0, precisionNames().indexOf(own["precision"].text())));
    mutant.span = spanAt(lines, lead.start, mutant.hasSpan() ? lead.end : lead.start);
    mutant.line = mutant.hasSpan() ? lines.lineAt(mutant.span.begin) : std::max(0, own["line"].integer());
    mutant.column = own["column"].integer();
    mutant.symbol = own["symbol"].text();
    mutant.method = indexBelow(own["method"], file.methods.size(), -1);
    mutant.anchor = {hash(0), hash(1), hash(2), own["anchor"].at(3).integer()};
    mutant.expression = own["expression"] ? spanAt(lines, own["expression"]) : Span();
    for (const JsonNode call : own["calls"].items())
        mutant.calls << call.text();
    if (const JsonNode changes = own["changesValue"])
        mutant.evidence.change = changes.isPositive() ? Evidence::Change::Sometimes : Evidence::Change::Never;
    Outcome& outcome = mutant.outcome;
    if (own["verdict"]) {
        outcome.verdict = parseVerdict(own["verdict"].text()).value_or(Verdict::Unknown);
        outcome.reason = own["reason"].text();
    }
    outcome.outOfDate = own["outOfDate"].isPositive();
    outcome.rawStatus = own["rawStatus"].text();
    outcome.killedBy = own["killedBy"].text();
    outcome.allKillers =
        own["hasAllKillers"].isPositive() ? std::optional(outcome.allKillers.value_or(QList<int>())) : std::nullopt;
}

} // namespace

void readOwnRun(const JsonReport& json, ToolReport& report)
{
    const JsonNode own = json.root()["mutalens"];
    if (const int version = own["formatVersion"].integer(); version > kElementsExtrasVersion)
        json.file().refuse(Tr::tr("it has format %1, and this Mutalens reads format %2. Upgrade Mutalens.")
                               .arg(version)
                               .arg(kElementsExtrasVersion));
    const JsonNode run = own["run"];
    report.info = {.id = run["id"].integer(),
                   .started = QDateTime::fromString(run["started"].text(), Qt::ISODateWithMs).toLocalTime(),
                   .seconds = run["seconds"].number(),
                   .commit = run["commit"].text(),
                   .branch = run["branch"].text(),
                   .confinement = run["confinement"].text(),
                   .inputs = own["inputs"].bytes(),
                   .configuration = run["configuration"].bytes(),
                   .kind = own["partial"].isPositive() ? RunInfo::Kind::Partial : RunInfo::Kind::Full,
                   .label = run["label"].text(),
                   .tool = run["tool"].text(),
                   .toolScore = run["toolScore"].number()};
    if (!report.info.started.isValid())
        json.file().refuse(Tr::tr("its run has no date in `mutalens.run.started`. Export it again."));
    for (const JsonNode notice : own["notices"].items())
        report.info.notices << notice.text();
    for (const JsonNode::Member& entry : own["marks"].members()) {
        const Result<Mark> mark = attempt([&] { return parseMark(entry.key(), entry.value.bytes()); });
        if (!mark)
            json.file().refuse(mark.error().message);
        report.markFiles.marks[entry.key()] = std::make_shared<Mark>(*mark);
    }
}

void readOwnFile(JsonNode json, int testCount, ReportedFile& file)
{
    SourceFile& source = file.source;
    const LineIndex lines(source.text);
    readStructure(json["mutalens"], lines, testCount, source);
    for (size_t index = 0; const JsonNode mutant : json["mutants"].items()) {
        readExtras(mutant, file.leads[index], lines, source, source.mutants[index]);
        ++index;
    }
    std::ranges::stable_sort(source.mutants, {}, &Mutant::line);
    file.leads = {};
}

} // namespace mutalens::readers
