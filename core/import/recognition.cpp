#include "core/import/recognition.h"

#include "core/base/files.h"
#include "core/base/result.h"
#include "core/import/readers/readers.h"

#include <QDir>
#include <QRegularExpression>

namespace mutalens {
namespace {

using enum ToolReport::Kind;

/// Of the first entry under `files`, which tells the formats that have such an object apart.
bool firstEntryLists(const JsonReport& json, const char* key)
{
    bool hasKey = false;
    if (json.entryCount() > 0)
        json.readEntry(0, [&](int, const QString&, JsonNode entry) { hasKey = entry[key].isArray(); });
    return hasKey;
}

JsonNode firstMemberOf(const JsonReport& json)
{
    const std::vector<JsonNode::Member> members = json.root().members();
    return members.empty() ? JsonNode() : members.front().value;
}

struct JsonFormat {
    const char* tool;
    ToolReport::Kind kind;
    bool (*matches)(const JsonReport&, JsonNode root);
    void (*read)(const JsonReport&, ToolReport&);
};

const std::array kJsonFormats{
    JsonFormat{"", OwnExport,
               [](const JsonReport&, JsonNode root) { return root["files"].isObject() && root["mutalens"].isObject(); },
               readers::readElements},
    JsonFormat{"Stryker", Mutation,
               [](const JsonReport& json, JsonNode root) {
                   return root["files"].isObject()
                          && (root["schemaVersion"] || root["thresholds"] || firstEntryLists(json, "mutants"));
               },
               readers::readElements},
    JsonFormat{"cargo-mutants", Mutation,
               [](const JsonReport&, JsonNode root) {
                   return root["outcomes"].at(0)["scenario"] || (root.at(0)["file"] && root.at(0)["replacement"]);
               },
               readers::readCargoMutants},
    JsonFormat{"Muter", Mutation, [](const JsonReport&, JsonNode root) { return root["fileReports"].isArray(); },
               readers::readMuter},
    JsonFormat{"mutmut", Mutation, [](const JsonReport&, JsonNode root) { return root["exit_code_by_key"].isObject(); },
               readers::readMutmut},
    JsonFormat{"mutmut", Companion,
               [](const JsonReport&, JsonNode root) { return root["tests_by_mangled_function_name"].isObject(); },
               readers::readMutmutTests},
    JsonFormat{"Gremlins", Mutation,
               [](const JsonReport&, JsonNode root) { return !!root["files"].at(0)["mutations"]; },
               readers::readGremlins},
    JsonFormat{"coverage.py", Coverage,
               [](const JsonReport& json, JsonNode) { return firstEntryLists(json, "executed_lines"); },
               readers::readCoveragePy},
    JsonFormat{"llvm-cov", Coverage,
               [](const JsonReport&, JsonNode root) { return root["data"].at(0)["files"].isArray(); },
               readers::readLlvmCov},
    JsonFormat{"xccov", Coverage,
               [](const JsonReport&, JsonNode root) {
                   return root["targets"].at(0)["executableLines"] || root.at(0)["executableLines"];
               },
               readers::readXccov},
    JsonFormat{"Istanbul", Coverage,
               [](const JsonReport& json, JsonNode) {
                   return firstMemberOf(json)["statementMap"] || firstMemberOf(json)["data"]["statementMap"];
               },
               readers::readIstanbul},
    JsonFormat{"SimpleCov", Coverage,
               [](const JsonReport& json, JsonNode root) {
                   return firstMemberOf(json)["coverage"].isObject() || root["meta"]["simplecov_version"];
               },
               readers::readSimpleCov}};

template <typename Source, typename Read>
ToolReport readAs(const char* tool, ToolReport::Kind kind, Source& source, Read read)
{
    ToolReport report;
    report.kind = kind;
    report.info.tool = tool;
    read(source, report);
    return report;
}

std::optional<ToolReport> readJson(const JsonReport& json)
{
    for (const JsonFormat& format : kJsonFormats) {
        if (format.matches(json, json.root()))
            return readAs(format.tool, format.kind, json, format.read);
    }
    if (json.root()["childResults"])
        json.file().refuse(
            Tr::tr("this is the report of a Stryker.NET from before the shared schema. Upgrade Stryker.NET."));
    return std::nullopt;
}

std::optional<ToolReport> readXml(const ReportFile& file)
{
    XmlReport xml(file);
    if (xml.is("mutations"))
        return readAs("PIT", Mutation, xml, readers::readPit);
    // Clover's root has the same name.
    if (xml.is("coverage") && xml.attribute("generated").isEmpty())
        return readAs("Cobertura", Coverage, xml, readers::readCobertura);
    if (xml.is("report"))
        return readAs("JaCoCo", Coverage, xml, readers::readJacoco);
    return std::nullopt;
}

/// A page, or the script beside it, assigns the report to its viewer. That text is cut out, and nothing is run.
std::optional<ToolReport> readPage(const ReportFile& file)
{
    static const QRegularExpression assignment(R"(^\.report\s*=\s*(\{)\s*")");
    constexpr int kLongestAssignment = 100;
    for (qsizetype found = 0; (found = file.text.indexOf(".report", found + 1)) > 0;) {
        const QRegularExpressionMatch match =
            assignment.match(QString::fromLatin1(file.text.mid(found, kLongestAssignment)));
        if (!match.hasMatch())
            continue;
        // The tools break up each `<`, so that no text can end the script.
        const ReportFile whole{file.path, QByteArray(file.text).replace(R"(<"+")", "<").replace(R"(<" + ")", "<"),
                               file.pace};
        const qsizetype begin =
            whole.text.indexOf(file.text.mid(found, match.capturedLength())) + match.capturedStart(1);
        return readJson(JsonReport(whole, begin, JsonReport::Rest::Ignored));
    }
    return std::nullopt;
}

std::optional<ToolReport> readByContent(const ReportFile& file)
{
    constexpr int kHeadBytes = 64 << 10;
    static const QRegularExpression page(R"(<(!doctype html|html|script|mutation-test-report-app)\b)",
                                         QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression lcov(R"((^|[\r\n])\s*SF:)");
    static const QRegularExpression goProfile(R"(^mode: *(set|count|atomic)\b)");
    const QByteArrayView content = QByteArrayView(file.text).trimmed();
    const QString head = QString::fromLatin1(content.first(std::min<qsizetype>(content.size(), kHeadBytes)));
    if (head.startsWith(u'{') || head.startsWith(u'['))
        return readJson(JsonReport(file, content.data() - file.text.constData(), JsonReport::Rest::Refused));
    if (head.startsWith(u'<'))
        return head.startsWith("<?xml") || !head.contains(page) ? readXml(file) : readPage(file);
    if (head.contains(goProfile))
        return readAs("Go", Coverage, file, readers::readGoProfile);
    return head.contains(lcov) ? readAs("LCOV", Coverage, file, readers::readLcov) : readPage(file);
}

QString whyNoReport(const QByteArray& text)
{
    if (QByteArrayView(text).trimmed().isEmpty())
        return Tr::tr("the file is empty.");
    if (text.startsWith("PK\x03\x04") || text.startsWith("\x1F\x8B"))
        return Tr::tr("it is an archive. Unpack it first.");
    if (text.startsWith("SQLite format"))
        return Tr::tr("it is a database. If it is coverage.py's, write a report with `coverage json`.");
    if (text.contains("Mutalens") || text.contains("\"mutationScoreWithoutMarks\"")
        || text.startsWith("\"path\",\"line\""))
        return Tr::tr(
            "this is no report that can be imported. Of our own formats, only `report --format elements` is.");
    if (text.contains("<title>Stryker"))
        return Tr::tr("this old page of Stryker's holds no report. Run Stryker with its `json` reporter.");
    if (text.contains("mutation-test-report-app"))
        return Tr::tr("the page holds no report. Import the JSON or report.js that is beside it.");
    return Tr::tr(
        "this is no report that Mutalens reads. It reads those of Stryker, Infection, Mull, PIT (XML), cargo-mutants, "
        "Muter, mutmut and Gremlins, and coverage from LCOV, Cobertura, JaCoCo, Istanbul, coverage.py, SimpleCov, Go, "
        "llvm-cov and xccov.");
}

bool mayBeReport(const ReportFile& file)
{
    static const QByteArrayList words{"\"mutants\"",
                                      "\"schemaVersion\"",
                                      "\"mutalens\"",
                                      "\"outcomes\"",
                                      "\"replacement\"",
                                      "\"fileReports\"",
                                      "_by_key\"",
                                      "_function_name\"",
                                      "\"mutations\"",
                                      "\"executed_lines\"",
                                      "\"filename\"",
                                      "\"executableLines\"",
                                      "\"statementMap\"",
                                      "\"coverage\"",
                                      "<mutations",
                                      "<coverage",
                                      "<report",
                                      "SF:",
                                      "mode:"};
    // An empty one is what a tool leaves that was stopped.
    return file.text.isEmpty()
               ? !file.path.endsWith(".out")
               : std::ranges::any_of(words, [&](const QByteArray& word) { return file.text.contains(word); });
}

bool hasReportSuffix(const QFileInfo& file)
{
    static const QStringList suffixes{"json", "xml", "html", "meta", "info", "lcov", "out"};
    return suffixes.contains(file.suffix().toLower());
}

/// The files below a folder that could be reports. Links are not followed.
void listCandidates(const QDir& folder, QStringList& paths)
{
    constexpr int kMostFiles = 20'000;
    static const QStringList skipped{".git", ".mutalens", "node_modules", "mutants.out.old"};
    // mutmut copies the project's own data files into its folder.
    const bool isCopy = folder.exists("mutmut-stats.json");
    for (const QFileInfo& entry :
         folder.entryInfoList(QDir::AllEntries | QDir::Hidden | QDir::NoSymLinks | QDir::NoDotAndDotDot, QDir::Name)) {
        if (entry.isDir() && !skipped.contains(entry.fileName())) {
            const qsizetype before = paths.size();
            listCandidates(entry.filePath(), paths);
            paths.erase(std::remove_if(paths.begin() + before, paths.end(),
                                       [&](const QString& path) { return isCopy && !path.endsWith(".meta"); }),
                        paths.end());
        } else if (entry.isFile() && hasReportSuffix(entry)) {
            paths << entry.filePath();
        }
        if (paths.size() > kMostFiles)
            failInput(Tr::tr("%1 holds more than %L2 files that could be reports. Name the reports themselves.")
                          .arg(folder.path())
                          .arg(kMostFiles));
    }
}

} // namespace

std::optional<ToolReport> readReport(const ReportFile& file)
{
    std::optional<ToolReport> report = readByContent(file);
    if (!report)
        return report;
    if (std::ranges::any_of(report->files,
                            [](const ReportedFile& each) { return each.source.path.trimmed().isEmpty(); }))
        file.refuse(Tr::tr("it has results that name no file."));
    if (report->kind == Coverage && report->files.empty())
        file.refuse(Tr::tr("it holds no coverage of any file."));
    report->path = QFileInfo(file.path).absoluteFilePath();
    report->hash = quickHash(file.text);
    return report;
}

bool isReportFolder(const QString& path)
{
    const QDir folder(path);
    const QFileInfoList entries = folder.entryInfoList(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot);
    return folder.exists("mutmut-stats.json") || (folder.exists("outcomes.json") && folder.exists("mutants.json"))
           || folder.exists("mutations.xml") || (!entries.isEmpty() && std::ranges::all_of(entries, hasReportSuffix));
}

void readReports(const QStringList& paths, Pace& pace, const std::function<void(ToolReport)>& take)
{
    for (const QString& path : paths) {
        pace.begin(Tr::tr("Reading %1").arg(QFileInfo(QDir::cleanPath(path)).fileName()));
        const bool isFolder = QFileInfo(path).isDir();
        QStringList candidates = isFolder ? QStringList() : QStringList{path};
        if (isFolder)
            listCandidates(path, candidates);
        int found = 0;
        for (const QString& candidate : candidates) {
            throwIfStopped(pace.stop());
            ReportFile file = loadReportFile(candidate, pace);
            // A folder can hold other files, which need not even be well-formed.
            std::optional<ToolReport> report = isFolder && !mayBeReport(file) ? std::nullopt : readReport(file);
            if (!report && (!isFolder || (file.text.isEmpty() && mayBeReport(file))))
                file.refuseAt(0, whyNoReport(file.text));
            file.text.clear();
            if (report) {
                take(std::move(*report));
                ++found;
            }
        }
        if (found == 0)
            failInput(Tr::tr("%1 holds no report that Mutalens reads.").arg(path));
    }
}

} // namespace mutalens
