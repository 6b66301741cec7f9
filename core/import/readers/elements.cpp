#include "core/import/readers/readers.h"

#include "core/base/tr.h"
#include "core/formats/elementsreport.h"

#include <deque>

namespace mutalens::readers {
namespace {

using TestIndexes = std::unordered_map<std::string_view, int>;

/// Reads one file's mutants. Their few distinct names and lists of tests are each kept once.
class MutantReader
{
public:
    explicit MutantReader(const TestIndexes& tests) : m_tests(tests) {}

    Mutant read(JsonNode json)
    {
        Mutant mutant{.operatorName = shared(json["mutatorName"]), .replacement = json["replacement"].bytes()};
        Outcome& outcome = mutant.outcome;
        outcome.rawStatus = shared(json["status"]);
        const auto [known, isNew] = m_verdicts.try_emplace(outcome.rawStatus);
        outcome.verdict = known->second = isNew ? parseVerdict(outcome.rawStatus).value_or(Verdict::Unknown) : known->second;
        outcome.reason = shared(json["statusReason"]);
        if (const QList<int> killers = tests(json["killedBy"]); !killers.isEmpty())
            outcome.allKillers = killers;
        mutant.description = shared(json["description"]);
        mutant.evidence.reachedBy = tests(json["coveredBy"]);
        mutant.evidence.reachedWhileLoading = json["static"].isPositive();
        return mutant;
    }

private:
    QString shared(JsonNode json)
    {
        if (json.view().empty())
            return {};
        QString& text = m_texts[json.view()];
        return text.isNull() ? text = json.text() : text;
    }

    QList<int> tests(JsonNode ids)
    {
        QList<int> indexes;
        for (const JsonNode id : ids.items()) {
            const auto found = id.isString() ? m_tests.find(id.view()) : m_tests.find(id.text().toStdString());
            if (found != m_tests.end())
                indexes << found->second;
        }
        return *m_lists.insert(asTestList(std::move(indexes)));
    }

    const TestIndexes& m_tests;
    std::unordered_map<std::string_view, QString> m_texts;
    std::map<QString, Verdict> m_verdicts;
    QSet<QList<int>> m_lists;
};

/// Old reports do not name their tool.
QString toolFor(const ToolReport& report)
{
    static const QHash<QString, QString> tools{{"javascript", "StrykerJS"}, {"typescript", "StrykerJS"}, {"cs", "Stryker.NET"},
                                               {"scala", "Stryker4s"}, {"php", "Infection"}, {"cpp", "Mull"}, {"c", "Mull"}};
    const auto file = std::ranges::find_if(report.files, [](const ReportedFile& each) { return tools.contains(each.source.language); });
    return file == report.files.end() ? report.info.tool : tools[file->source.language];
}

void readFileEntry(JsonNode json, const TestIndexes& tests, ReportedFile& file)
{
    SourceFile& source = file.source;
    source.language = json["language"].text().toLower();
    source.text = json["source"].bytes();
    source.isEmbedded = !source.text.isEmpty();
    const bool isInfection = source.language == "php";
    file.columns = isInfection || source.language == "cpp" || source.language == "c" ? ColumnUnit::Bytes : ColumnUnit::Utf16;
    const bool hasByteOrderMark = source.text.startsWith("\xEF\xBB\xBF");
    const auto place = [&](JsonNode node) {
        // The tools count that mark as a part of the first line.
        Position position = node.position();
        position.column -= hasByteOrderMark && position.line == 1 ? (file.columns == ColumnUnit::Bytes ? 3 : 1) : 0;
        return position;
    };
    const std::vector<JsonNode> mutants = json["mutants"].items();
    source.mutants.reserve(mutants.size());
    file.leads.reserve(mutants.size());
    MutantReader reader(tests);
    for (const JsonNode mutant : mutants) {
        const JsonNode location = mutant["location"];
        const Lead::Kind kind = !location["end"] ? Lead::Kind::Line : isInfection ? Lead::Kind::Lines : Lead::Kind::Range;
        file.add(reader.read(mutant), {kind, place(location["start"]), place(location["end"]), {}, mutant["replacement"].isString()});
    }
}

/// The keys are views of `ids`.
TestIndexes readTests(JsonNode testFiles, std::deque<std::string>& ids, ToolReport& report)
{
    const bool isOwn = report.kind == ToolReport::Kind::OwnExport;
    std::vector<std::pair<QString, JsonNode>> tests;
    for (const JsonNode::Member& file : testFiles.members()) {
        for (const JsonNode test : file.value["tests"].items())
            tests.emplace_back(isOwn ? QString() : file.key(), test);
    }
    if (isOwn)
        std::ranges::stable_sort(tests, {}, [](const auto& test) { return test.second["id"].integer(); });
    TestIndexes indexes;
    for (const auto& [path, test] : tests) {
        const QString id = test["id"].text();
        const int index = report.test(path, test["name"].isString() ? test["name"].text() : id);
        indexes[ids.emplace_back(id.toStdString())] = index;
        const JsonNode own = test["mutalens"];
        TestCase& known = report.tests[index].test;
        known.state = static_cast<TestCase::State>(std::max<qsizetype>(0, testStateNames().indexOf(own["state"].text())));
        known.seconds = own["seconds"].number().value_or(0);
        known.message = own["message"].text();
        known.isUntraced = own["untraced"].isPositive();
    }
    return indexes;
}

} // namespace

void readElements(const JsonReport& json, ToolReport& report)
{
    const JsonNode root = json.root();
    const bool isOwn = report.kind == ToolReport::Kind::OwnExport;
    if (isOwn)
        readOwnRun(json, report);
    std::deque<std::string> ids;
    const TestIndexes tests = readTests(root["testFiles"], ids, report);
    report.files.resize(json.entryCount());
    json.readEntries([&](int index, const QString& path, JsonNode entry) {
        const std::vector<JsonNode> mutants = entry["mutants"].items();
        if (!entry["mutants"].isArray() || !std::ranges::all_of(mutants, &JsonNode::isObject) || path.isEmpty())
            json.refuseEntry(index, Tr::tr("“%1” is not a file with a list of mutants.").arg(path));
        ReportedFile& file = report.files[index];
        file.source.path = path;
        readFileEntry(entry, tests, file);
        if (isOwn)
            readOwnFile(entry, static_cast<int>(report.tests.size()), file);
    });
    std::erase_if(report.files, [](const ReportedFile& file) { return file.source.path.isEmpty(); });
    if (isOwn)
        return;
    report.roots << root["projectRoot"].text();
    const QString named = root["framework"]["name"].text().simplified().left(40);
    report.info.tool = named.isEmpty() ? toolFor(report) : named;
    if (const std::optional<double> score = root["mutationScore"].number())
        report.info.toolScore = *score / 100;
    for (const JsonNode::Member& phase : root["performance"].members())
        report.info.seconds = report.info.seconds.value_or(0) + phase.value.integer() / 1000.0;
}

} // namespace mutalens::readers
