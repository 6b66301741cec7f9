#include "core/import/readers/readers.h"

#include "core/base/tr.h"
#include "core/formats/elementsreport.h"

#include <deque>

namespace mutalens::readers {
namespace {

/// A large report names tests millions of times, nearly always by a small number.
class TestIndexes
{
public:
    void add(const std::string& id, int index)
    {
        if (const int number = smallNumberOf(id); number >= 0) {
            m_byNumber.resize(std::max<size_t>(m_byNumber.size(), number + 1), -1);
            m_byNumber[number] = index;
        } else {
            m_byId[m_ids.emplace_back(id)] = index;
        }
    }

    /// -1 for a test that is not listed.
    int find(std::string_view id) const
    {
        if (const int number = smallNumberOf(id); number >= 0)
            return number < std::ssize(m_byNumber) ? m_byNumber[number] : -1;
        const auto found = m_byId.find(id);
        return found == m_byId.end() ? -1 : found->second;
    }

private:
    static int smallNumberOf(std::string_view id)
    {
        constexpr size_t kMostDigits = 6;
        if (id.empty() || id.size() > kMostDigits || (id.size() > 1 && id.front() == '0'))
            return -1;
        int number = 0;
        for (const char digit : id) {
            if (digit < '0' || digit > '9')
                return -1;
            number = number * 10 + (digit - '0');
        }
        return number;
    }

    std::vector<int> m_byNumber;
    std::deque<std::string> m_ids;
    std::unordered_map<std::string_view, int> m_byId;
};

/// Reads one file's mutants. Their few distinct names and lists of tests are each kept once.
class MutantReader
{
public:
    explicit MutantReader(const TestIndexes& tests) : m_tests(tests) {}

    Mutant read(JsonNode json)
    {
        Mutant mutant{.operatorName = shared(json["mutatorName"]), .replacement = sharedCode(json["replacement"])};
        Outcome& outcome = mutant.outcome;
        outcome.rawStatus = shared(json["status"]);
        const auto [known, isNew] = m_verdicts.try_emplace(json["status"].view());
        outcome.verdict = known->second =
            isNew ? parseVerdict(outcome.rawStatus).value_or(Verdict::Unknown) : known->second;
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

    QByteArray sharedCode(JsonNode json)
    {
        QByteArray& code = m_codes[json.view()];
        return code.isNull() ? code = json.bytes() : code;
    }

    QList<int> tests(JsonNode ids)
    {
        m_found.clear();
        ids.forEachItem([&](JsonNode id) {
            if (const int index = id.isString() ? m_tests.find(id.view()) : m_tests.find(id.text().toStdString());
                index >= 0)
                m_found.push_back(index);
        });
        if (m_found.empty())
            return {};
        QList<int>& list = m_lists[m_found];
        return list.isEmpty() ? list = asTestList({m_found.begin(), m_found.end()}) : list;
    }

    const TestIndexes& m_tests;
    std::unordered_map<std::string_view, QString> m_texts;
    std::unordered_map<std::string_view, QByteArray> m_codes;
    std::map<std::string_view, Verdict> m_verdicts;
    std::vector<int> m_found;
    std::map<std::vector<int>, QList<int>> m_lists;
};

/// Old reports do not name their tool.
QString toolFor(const ToolReport& report)
{
    static const QHash<QString, QString> tools{{"javascript", "StrykerJS"},
                                               {"typescript", "StrykerJS"},
                                               {"cs", "Stryker.NET"},
                                               {"scala", "Stryker4s"},
                                               {"php", "Infection"},
                                               {"cpp", "Mull"},
                                               {"c", "Mull"}};
    const auto file = std::ranges::find_if(
        report.files, [](const ReportedFile& each) { return tools.contains(each.source.language); });
    return file == report.files.end() ? report.info.tool : tools[file->source.language];
}

void readFileEntry(JsonNode json, const TestIndexes& tests, ReportedFile& file)
{
    SourceFile& source = file.source;
    source.language = json["language"].text().toLower();
    source.text = json["source"].bytes();
    source.isEmbedded = !source.text.isEmpty();
    const bool isInfection = source.language == "php";
    file.columns =
        isInfection || source.language == "cpp" || source.language == "c" ? ColumnUnit::Bytes : ColumnUnit::Utf16;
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
        const bool isWhole = location["end"]["line"].number() && location["end"]["column"].number()
                             && location["start"]["column"].number();
        const Lead::Kind kind = !isWhole ? Lead::Kind::Line : isInfection ? Lead::Kind::Lines : Lead::Kind::Range;
        file.add(reader.read(mutant),
                 {kind, place(location["start"]), place(location["end"]), {}, mutant["replacement"].isString()});
    }
}

TestIndexes readTests(JsonNode testFiles, ToolReport& report)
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
        indexes.add(id.toStdString(), index);
        const JsonNode own = test["mutalens"];
        TestCase& known = report.tests[index].test;
        known.state =
            static_cast<TestCase::State>(std::max<qsizetype>(0, testStateNames().indexOf(own["state"].text())));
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
    const TestIndexes tests = readTests(root["testFiles"], report);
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
