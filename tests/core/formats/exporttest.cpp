#include "core/base/json.h"
#include "core/project/history.h"
#include "core/project/marking.h"
#include "core/project/project.h"
#include "core/project/reporting.h"
#include "tests/support/registry.h"
#include "tests/support/sampleproject.h"

#include <QTextDocument>

namespace mutalens::testing {

/// Users' text stays text in every export, and gates judge what was exported.
class ExportTest : public QObject
{
    Q_OBJECT

    static constexpr auto kMarkup = "<img src=x> [a](b) `c` | *d* {0}";
    const SampleProject m_project{
        {{"=a b.py", "def size(a):\n    return -a < 424242\n"},
         {"test_a.py", "def test():\n    if not __import__('=a b').size(313131): raise ValueError\n"}}};

    QByteArray exported(ReportFormat format, const QString& against = "1") const
    {
        return valueOf(makeReport(m_project.root(), {format, {}, against})).content;
    }

    QStringList gates(const Gates& given) const
    {
        const RunState state = requireState(m_project.root());
        QStringList results;
        for (const GateResult& gate : Gatekeeper(m_project.root(), given).judge(state))
            results << (gate.hasPassed ? "pass: " : "fail: ") + gate.text;
        return results;
    }

private slots:
    void initTestCase()
    {
        m_project.run();
        m_project.write("base.json", "\xEF\xBB\xBF" + exported(ReportFormat::Elements).replace("\n", "\r\n"));
        m_project.append("=a b.py", "def label():\n    print(1)\n    return '" + QByteArray(kMarkup) + "'\n");
        const RunState state = m_project.run();
        valueOf(markMutant(m_project.root(), mutantOf(state.files[0], "< → <=").id,
                           {Mark::Kind::Equivalent, QString("=1+1 ") + kMarkup}));
        valueOf(labelRun(m_project.root(), 1, kMarkup));
    }

    void noExportHasOperandValues()
    {
        QVERIFY(
            mutantOf(requireState(m_project.root()).files[0], "< → <=").evidence.samples.front().contains("313131"));
        for (int format = 0; format < reportFormatNames().size(); ++format)
            QVERIFY(!exported(static_cast<ReportFormat>(format)).contains("313131"));
    }

    void htmlAndMarkdownShowMarkupAsText()
    {
        QTextDocument page;
        page.setHtml(exported(ReportFormat::Html));
        VERIFY_CONTAINS(page.toPlainText(), QString("return '") + kMarkup);
        VERIFY_CONTAINS(page.toPlainText(), QString("=1+1 ") + kMarkup);
        QVERIFY(!exported(ReportFormat::Html).contains("<img"));
        page.setMarkdown(exported(ReportFormat::Markdown));
        VERIFY_CONTAINS(page.toPlainText(), kMarkup);
        VERIFY_CONTAINS(page.toPlainText(), "6 new survivors");
        QVERIFY(!page.toHtml().contains("<img") && !page.toHtml().contains("<a href"));
    }

    void csvHasNoFormula()
    {
        m_project.write("out.csv", exported(ReportFormat::Csv));
        const QByteArray read = m_project.execute(
            "python3",
            {"-c", "import csv\nrows = list(csv.DictReader(open('out.csv', encoding='utf-8-sig', newline='')))\n"
                   "print(len(rows), [c for r in rows for c in r.values() if c.startswith(tuple('=+-@'))], "
                   "max(r['reason'] for r in rows))"});
        QCOMPARE(read, "12 [] '=1+1 " + QByteArray(kMarkup) + '\n');
    }

    void sarifPlacesAndSuppresses()
    {
        const Json results = Json::parse(exported(ReportFormat::Sarif).toStdString())["runs"][0]["results"];
        QCOMPARE(results.size(), countPath(requireState(m_project.root())).undetected());
        const Json& marked =
            *std::ranges::find_if(results, [](const Json& result) { return !result["suppressions"].empty(); });
        const Json& place = marked["locations"][0]["physicalLocation"];
        QCOMPARE(place["artifactLocation"]["uri"].get<QString>(), "%3Da%20b.py");
        QCOMPARE(place["region"]["startColumn"], 15);
        QCOMPARE(marked["baselineState"].get<QString>(), "unchanged");
        QCOMPARE(results.back()["baselineState"].get<QString>(), "new");
        VERIFY_CONTAINS(results.back()["message"]["text"].get<QString>(), "\\[a\\](b)");
    }

    void aFileComparesAsItsRunDoes()
    {
        const auto against = [&](const QString& baseline) {
            Json found = Json::parse(exported(ReportFormat::Summary, baseline).toStdString())["against"];
            found.erase("run");
            return found;
        };
        QCOMPARE(against(m_project.root() + "/base.json"), against("1"));
        QVERIFY(against("1")["eqsChange"] < 0);
        m_project.write("cut.json", m_project.read("base.json").left(300));
        m_project.write("summary.json", exported(ReportFormat::Summary));
        m_project.write("deep.json", QByteArray(100'000, '['));
        for (const auto& [name, cause] :
             {std::pair("/cut.json", "cut.json:1:"), std::pair("/summary.json", "is no report"),
              std::pair("/deep.json", "nested more"), std::pair("/none.json", "Cannot read")})
            VERIFY_CONTAINS(errorOf(makeReport(m_project.root(), {.against = m_project.root() + name})), cause);
    }

    void gatesSayWhy()
    {
        QCOMPARE(gates({.minScore = 18.18}), QStringList{"pass: The mutation score is 18.18, and 18.18 is needed."});
        QCOMPARE(gates({.minEqs = 5.5}), QStringList{"fail: EQS is 5.45, below the 5.5 that is needed."});
        VERIFY_CONTAINS(errorOf(attempt([&] { return gates({.failsOnNew = true}); })),
                        "needs something to compare with");
        m_project.write("mutalens.toml", "[gates]\nmin-eqs = 5\nfail-on-new = true\nagainst = '.\\base.json'\n");
        QCOMPARE(gates({}).join(u'\n').count("pass: "), 1);
        VERIFY_CONTAINS(gates({}).back(), "undecided: 6");
        for (const ReportFormat format : {ReportFormat::Html, ReportFormat::Markdown})
            VERIFY_CONTAINS(exported(format, "2"), "Gate failed: New survivors");
        QCOMPARE(gates({.against = "2"}).back(), "pass: No new survivor is undecided.");
        for (const char* wrong :
             {"min-eqs = 0.8", "min-eqs = '80'", "min-score = 101", "fail-on-new = 1", "min_eqs = 80"}) {
            m_project.write("mutalens.toml", QByteArray("[gates]\n") + wrong);
            VERIFY_CONTAINS(errorOf(attempt([&] { return gates({}); })), "mutalens.toml:2: ");
            VERIFY_CONTAINS(exported(ReportFormat::Markdown), "Gate failed: mutalens.toml:2");
        }
        m_project.write("mutalens.toml", "");
        m_project.append("=a b.py", "\n");
        VERIFY_CONTAINS(gates({.minScore = 0}).front(), "fail: Gates judge a complete result");
    }
};

const bool kExportTest = registerTest<ExportTest>();

} // namespace mutalens::testing

#include "exporttest.moc"
