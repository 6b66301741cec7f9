#include "core/base/files.h"
#include "core/formats/csvreport.h"
#include "core/formats/elementsreport.h"
#include "core/formats/htmlreport.h"
#include "core/formats/sarifreport.h"
#include "core/formats/summaryreport.h"
#include "core/formats/textreport.h"
#include "core/import/recognition.h"
#include "core/import/restoring.h"
#include "core/project/history.h"
#include "core/project/reporting.h"
#include "core/store/runstore.h"
#include "tests/support/importing.h"
#include "tests/support/registry.h"

#include <QStringEncoder>
#include <QTest>

#include <random>

namespace mutalens::testing {
namespace {

QString figuresOf(const RunState& state)
{
    const Counts counts = countPath(state);
    QStringList parts;
    for (const Verdict verdict : kVerdicts) {
        if (counts[verdict] > 0)
            parts << verdictName(verdict) + u' ' + QString::number(counts[verdict]);
    }
    if (counts.coverage())
        parts << QString("%1/%2").arg(counts.coveredLines).arg(counts.lines);
    return state.info.tool + ": " + parts.join(", ");
}

QStringList sampleNames()
{
    return QDir(sampleReport({})).entryList(QDir::Files) << "mutants/src/shop/shipping.py.meta";
}

/// Keeps most of the structure, so that the damage gets past the parser.
QByteArray damaged(QByteArray text, std::mt19937& random)
{
    static const QRegularExpression token("\"[^\"\\\\]*\"|'[^']*'|-?\\d+|true|false|(?<=>)[^<>]+(?=<)");
    static const QByteArrayList values{"0",     "-1",          "1",     "3",  "17",   "2147483647", "-2147483648",
                                       "1e30",  "null",        "[]",    "{}", "true", "\"\"",       "\"../..\"",
                                       "\"/\"", "\"\\ud83d\"", "[[1]]", "''", "\xFF"};
    for (auto edits = 1 + random() % 4; edits > 0 && !text.isEmpty(); --edits) {
        const auto offset = static_cast<qsizetype>(random() % text.size());
        const QRegularExpressionMatch match = token.match(QString::fromLatin1(text), offset);
        if (match.hasMatch() && random() % 8 > 0)
            text.replace(match.capturedStart(), match.capturedLength(),
                         values[static_cast<qsizetype>(random() % values.size())]);
        else
            text.remove(offset, static_cast<qsizetype>(random() % 40));
    }
    return text;
}

} // namespace

class ReaderTest : public QObject
{
    Q_OBJECT

private slots:
    void readsEachFormatHoweverItWasSaved_data()
    {
        QTest::addColumn<QString>("figures");
        QTest::newRow("stryker.json") << "StrykerJS: Killed 6, Survived 2, NoCoverage 6";
        QTest::newRow("stryker.html") << "StrykerJS: Killed 6, Survived 2, NoCoverage 6";
        QTest::newRow("infection.json") << "Infection: Survived 1";
        QTest::newRow("pit.xml") << "PIT: Killed 7, Survived 4, NoCoverage 7";
        QTest::newRow("cargo-mutants.json") << "cargo-mutants: Killed 8, Survived 1";
        QTest::newRow("muter.json") << "Muter: Killed 1, Timeout 1, Survived 1";
        QTest::newRow("mutants/src/shop/shipping.py.meta") << "mutmut: Killed 3, Survived 2, NoCoverage 3";
        QTest::newRow("gremlins.json") << "Gremlins: Killed 1, Survived 1, NoCoverage 1, Unknown 1";
        QTest::newRow("lcov.info") << "LCOV: 3/5";
        QTest::newRow("cobertura.xml") << "Cobertura: 2/3";
        QTest::newRow("jacoco.xml") << "JaCoCo: 3/7";
        QTest::newRow("istanbul.json") << "Istanbul: 1/2";
        QTest::newRow("coveragepy.json") << "coverage.py: 3/5";
        QTest::newRow("simplecov.json") << "SimpleCov: 2/3";
        QTest::newRow("go.out") << "Go: 2/4";
        QTest::newRow("llvm-cov.json") << "llvm-cov: 4/6";
        QTest::newRow("xccov.json") << "xccov: 9/12";
    }

    void readsEachFormatHoweverItWasSaved()
    {
        QFETCH(QString, figures);
        const QByteArray text = readFile(sampleReport(QTest::currentDataTag()));
        const QByteArray utf16 =
            QStringEncoder(QStringEncoder::Utf16, QStringEncoder::Flag::WriteBom)(QString::fromUtf8(text));
        for (const QByteArray& saved : QByteArrayList{text, "\xEF\xBB\xBF" + QByteArray(text).replace("\n", "\r\n"),
                                                      "\n\n" + text + "\n\n", utf16})
            QCOMPARE(figuresOf(importedText(SampleProject(), saved)), figures);
    }

    void givesThePublicFilesFigures()
    {
        const QString folder = MUTALENS_PUBLIC_REPORTS;
        if (!QFile::exists(folder + "/expected.json"))
            QSKIP("The public reports are not beside this checkout.");
        for (const Json& entry : Json::parse(readFile(folder + "/expected.json").toStdString())) {
            const Json& expected = entry["expected"];
            const SampleProject project;
            const Result<Imported> result = tryImport(project, {folder + u'/' + entry["path"].get<QString>()});
            const bool isUsable = (expected.contains("mapped") || expected.contains("instrumentedLines"))
                                  && entry["format"] != "mutant-session";
            QVERIFY2(result.has_value() == isUsable, qPrintable(entry["path"].get<QString>() + errorOf(result)));
            if (!result)
                continue;
            const Json summary = summaryOf(countPath(result->state));
            Json wanted{{"path", entry["path"]}};
            Json found = wanted;
            if (expected.contains("mapped")) {
                wanted["mutants"] = expected["mapped"];
                wanted["mutants"]["unknown"] = expected.value("unmapped", 0);
                found["mutants"] = summary["mutants"];
            } else {
                wanted["lines"] = {{"covered", expected["coveredLines"]}, {"total", expected["instrumentedLines"]}};
                found["lines"] = summary["lines"];
            }
            QCOMPARE(toText(found), toText(wanted));
            if (expected.contains("mutationScore"))
                QCOMPARE(100 * countPath(result->state).mutationScore().value_or(-1),
                         expected["mutationScore"].is_null() ? -100 : expected["mutationScore"].get<double>());
        }
    }

    void keepsRawStatusesAndTheToolsOwnScore()
    {
        const RunState gremlins = imported(SampleProject(), {sampleReport("gremlins.json")});
        QCOMPARE(countRawStatuses(gremlins),
                 (std::map<QString, int>{{"KILLED", 1}, {"LIVED", 1}, {"NOT COVERED", 1}, {"PONDERED", 1}}));
        VERIFY_CONTAINS(writeRunSummary(gremlins), "33%  1 of 3 detected, Gremlins says 50.0%");
        VERIFY_CONTAINS(writeRunSummary(gremlins), "Unknown status 1");
        QVERIFY(!writeRunSummary(imported(SampleProject(), {sampleReport("pit.xml")})).contains("PIT says"));
    }

    void forgivesFlawsInWhatItDoesNotNeed()
    {
        const RunState stryker =
            importedText(SampleProject(),
                         "{\"thresholds\": 7, \"testFiles\": [], \"files\": {\"a.js\": {\"source\": \"'\\\\ud83d'\","
                         "            \"mutants\": [{\"id\": 1, \"status\": \"Killed\", \"statusReason\": \"cut "
                         "\\ud83d\", \"coveredBy\": 3, \"location\": null}, {}]}}}");
        QCOMPARE(figuresOf(stryker), "Stryker: Killed 1, Unknown 1");
        QCOMPARE(stryker.files[0].text, "'\\ud83d'");
        QCOMPARE(stryker.files[0].mutants[0].outcome.reason, "cut \uFFFD");
        QCOMPARE(figuresOf(importedText(SampleProject(),
                                        readFile(sampleReport("pit.xml")).replace("heavyOnes", "&#0;&#27;\xE9"))),
                 "PIT: Killed 7, Survived 4, NoCoverage 7");
    }

    void refusesBadFilesAndStoresNothing_data()
    {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QString>("error");
        const auto row = [](const char* name, const QByteArray& text, const char* error) {
            QTest::newRow(name) << text << error;
        };
        row("empty", "", "bad:1:1: the file is empty");
        row("other JSON", R"({"name": "shop"})", "bad:1:1: this is no report");
        row("other XML", "<project/>", "bad:1:1: this is no report");
        row("archive", "PK\x03\x04", "Unpack it");
        row("page without data", "<html><mutation-test-report-app src=\"a.json\">", "JSON or report.js");
        row("cut JSON", "{\"files\": {\n\"a\": {", "bad:2:7: the file ends before");
        row("cut XML", "<mutations>\n<mutation>", "bad:2:11: the file ends before");
        row("cut LCOV", "SF:a\nDA:1,1\n", "bad:3:1: the file ends before");
        row("cut Go", "mode: set\na.go:1.1,2", "bad:2:1: this line is not");
        row("flaw in a file",
            "{\"thresholds\": {}, \"files\": {\"a\": {\"mutants\": []},\n\"b\": {\"mutants\": [1 2]}}}",
            "bad:2:21: this is not valid JSON");
        row("flaw after the files", "{\"files\": {\"a\": {\"mutants\": []}},\n\"thresholds\" 1}",
            "bad:2:14: this is not valid JSON");
        row("no mutants", "{\"thresholds\": {}, \"files\": {\n\"a\": 1}}", "bad:2:1: “a” is not a file with a list");
        row("deep JSON", QByteArray(1'000'000, '['), "bad:1:101: it is nested more than 100");
        row("deep XML", "<mutations>" + QByteArray("<a>").repeated(1'000'000), "nested more than 100");
        row("entity", "<!DOCTYPE mutations [<!ENTITY x SYSTEM \"secret\">]><mutations>&x;</mutations>",
            "declares entities");
        row("endless block", "mode: set\na.go:1.1,999999999.1 1 1", "more than 20");
        row("failed baseline", R"({"outcomes": [{"scenario": "Baseline", "summary": "Failure"}]})",
            "failed without a mutant");
        row("newer export", R"({"files": {}, "mutalens": {"formatVersion": 99}})", "Upgrade Mutalens");
    }

    void refusesBadFilesAndStoresNothing()
    {
        QFETCH(QByteArray, text);
        QFETCH(QString, error);
        const SampleProject project({{"bad", text}});
        const QStringList paths{sampleReport("pit.xml"), project.root() + "/bad"};
        VERIFY_CONTAINS(errorOf(tryImport(project, paths)), error);
        QVERIFY(!QFile::exists(project.root() + "/.mutalens"));
    }

    /// MUTALENS_FUZZ_ROUNDS makes this a long run, for the sanitize preset.
    void survivesDamagedReports()
    {
        const int rounds = std::max(40, qEnvironmentVariableIntValue("MUTALENS_FUZZ_ROUNDS"));
        std::mt19937 random(rounds); // NOLINT(cert-msc51-cpp)
        const SampleProject project = SampleProject::fixture("with_pit");
        for (const char* other : {"with_cargo_mutants", "with_mutmut"})
            for (const auto& [path, content] : SampleProject::fixture(other).files())
                project.write(path, content);
        project.write("Sources/Cart.swift", "func f() {\n    log()\n    return größe > 2 && b\n}\n");
        const ProjectFiles files = listProjectFiles(project.root());
        QList<std::pair<QString, QByteArray>> samples{
            {"own", writeElementsReport(imported(project, {sampleReport("pit.xml"), sampleReport("jacoco.xml")}))}};
        for (const QString& name : sampleNames())
            samples.append({sampleReport(name), readFile(sampleReport(name))});
        int accepted = 0;
        for (const auto& [path, text] : samples) {
            for (int round = 0; round < rounds; ++round) {
                const ReportFile file{path, damaged(text, random), m_pace};
                const Result<void> result = attempt([&] { accepted += showEverything(file, files); });
                QVERIFY2(result || result.error().kind == Error::Kind::BadInput,
                         qPrintable(errorOf(result)) + ('\n' + file.text));
            }
        }
        QVERIFY2(accepted > samples.size() * rounds / 10,
                 "Too little gets past the parsers for this to test the readers.");
    }

private:
    /// Returns 1 if the file was read.
    int showEverything(const ReportFile& file, const ProjectFiles& project)
    {
        const std::optional<ToolReport> report = readReport(file);
        if (!report || report->kind == ToolReport::Kind::Companion)
            return 0;
        const RunState state = report->kind == ToolReport::Kind::OwnExport ? restoreRun(*report, project)
                                                                           : assembleRun({*report}, project, m_pace);
        const Digest digest{state};
        qsizetype size = writeTextReport(digest).size() + writeHtmlReport(digest).size()
                         + writeSarifReport(digest).size() + writeCsvReport(state).size()
                         + writeElementsReport(state).size() + writeSummaryReport(state, {}).size();
        for (const MutantRef ref : state.select([](const SourceFile&, const Mutant&) { return true; })) {
            if (!Span{0, static_cast<int>(state.files[ref.file].text.size())}.contains(state.mutant(ref).span))
                throw std::logic_error("a span lies outside its text");
            size += writeMutantDetails(state, ref).size();
        }
        return size > 0 ? 1 : 0;
    }

    RunObserver m_unobserved;
    Pace m_pace{m_unobserved, {}};
};

const bool kReaderTest = registerTest<ReaderTest>();

} // namespace mutalens::testing

#include "readertest.moc"
