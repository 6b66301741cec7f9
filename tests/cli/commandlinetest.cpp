#include "core/base/json.h"
#include "tests/support/importing.h"
#include "tests/support/registry.h"

#include <QProcess>
#include <QUuid>

#include <csignal>

namespace mutalens::testing {

/// Runs the real program.
class CommandLineTest : public QObject
{
    Q_OBJECT

    struct Answer {
        int code = 0;
        QString output;
        QString errors;
    };

    static Answer mutalens(const SampleProject& project, const QString& arguments)
    {
        QProcess process;
        process.start(MUTALENS_CLI, QStringList{"-C", project.root()} + arguments.split(u' '));
        process.waitForFinished(-1);
        return {process.exitCode(), process.readAllStandardOutput(), process.readAllStandardError()};
    }

    static Files ages()
    {
        return {{"age.py", "def is_adult(age):\n    return age >= 18\n"},
                {"test_age.py", "import age\ndef test(): assert age.is_adult(30)\n"}};
    }

private slots:
    void importsAndJudgesGates()
    {
        const SampleProject project = SampleProject::fixture("with_pit");
        const QString report = sampleReport("pit.xml");
        const Answer first = mutalens(project, "import --min-score 38 " + report);
        QCOMPARE(first.code, 0);
        VERIFY_CONTAINS(first.output, "src/main/java/shop/Shipping.java:10:20: Survived");
        const Answer second = mutalens(project, "import --min-score 39 " + report);
        QCOMPARE(second.code, 1);
        VERIFY_CONTAINS(second.errors, "adds nothing");
        QCOMPARE(mutalens(project, "import --min-eqs 1 " + report).code, 1);
        QCOMPARE(mutalens(project, "import --fail-on-new --against " + report + u' ' + report).code, 0);
        QCOMPARE(mutalens(project, "import " + sampleReport("mutants/mutmut-stats.json")).code, 2);
        VERIFY_CONTAINS(mutalens(project, "import --min-score 0 " + sampleReport("gremlins.json")).output,
                        "1 mutant with an unknown status");
        QCOMPARE(mutalens(project, "verify").code, 2);
        QCOMPARE(mutalens(project, "run --with stryker").code, 3);
    }

    void fromInitToVerify()
    {
        const SampleProject project(ages());
        VERIFY_CONTAINS(mutalens(project, "init").output, "1 source file, going by names:\n  age.py");
        const Answer run = mutalens(project, "run --jobs 1");
        QCOMPARE(run.code, 0);
        VERIFY_CONTAINS(run.output, "Mutation score   40%  2 of 5 detected");
        VERIFY_CONTAINS(run.errors, "Testing mutants");

        const QStringList lines = mutalens(project, "list age.py").output.split(u'\n', Qt::SkipEmptyParts);
        QCOMPARE(lines.size(), 3);
        const QString id = lines.front().section(u' ', 2, 2);
        QCOMPARE(lines.front(), "age.py:2:16: Survived " + id + " >= → > (boundary)");
        QCOMPARE(mutalens(project, "list --status killed age.py").output.count(u'\n'), 2);
        const QString shown = mutalens(project, "show " + id.left(6)).output;
        for (const char* part :
             {"+     return age > 18", "Never changed the result", "30, 18", "test_age.py::test (unit test)"})
            VERIFY_CONTAINS(shown, part);

        const Json summary = Json::parse(mutalens(project, "report --format summary").output.toStdString());
        QCOMPARE(summary["mutants"]["survived"], 3);
        QCOMPARE(summary["eqs"], 0.4);
        QCOMPARE(summary["files"]["age.py"]["functions"][0]["scope"], "inScope");
        QCOMPARE(mutalens(project, "verify --sample 4").output, "4 verdicts checked, 0 disagreements.\n");

        project.append("test_age.py", "def test_edge(): assert age.is_adult(18)\n");
        const Answer stale = mutalens(project, "verify " + id);
        QCOMPARE(stale.code, 1);
        VERIFY_CONTAINS(stale.output, "With the source edited: Killed test_age.py::test_edge");
    }

    void markingAndRunningOneAgain()
    {
        const SampleProject project(ages());
        mutalens(project, "run");
        const QString id = mutalens(project, "list").output.section(u' ', 2, 2);
        QCOMPARE(mutalens(project, "mark " + id + " equivalent").code, 2);
        VERIFY_CONTAINS(mutalens(project, "mark " + id + " acepted").errors, "accepted");
        VERIFY_CONTAINS(mutalens(project, "mark " + id + " equivalent --reason Whole").output,
                        "Wrote .mutalens/marks/" + id);
        QVERIFY(!mutalens(project, "list").output.contains(id));
        VERIFY_CONTAINS(mutalens(project, "list --status equivalent").output, id);
        VERIFY_CONTAINS(mutalens(project, "report").output, "50%  2 of 4 detected, 40% without marks");

        project.write("age.py", project.read("age.py").replace("    return", "    age = int(age)\n    return"));
        mutalens(project, "run");
        VERIFY_CONTAINS(mutalens(project, "marks").output, "The code has changed since");
        VERIFY_CONTAINS(mutalens(project, "mark " + id + " equivalent").output, "Whole");
        project.append("test_age.py", "def test_edge(): assert age.is_adult(18)\n");
        QCOMPARE(mutalens(project, "run --id " + id).output,
                 "age.py:3:16: Killed " + id + " >= → > (boundary, contradicted)\n");
        VERIFY_CONTAINS(mutalens(project, "mark " + id + " open").output, "Deleted");
        QCOMPARE(mutalens(project, "marks").output, "");
    }

    void gatesAndHistory()
    {
        const SampleProject project(ages());
        QCOMPARE(mutalens(project, "run --min-score 40% --min-eqs 40").code, 0);
        const Answer failed = mutalens(project, "run --min-eqs 40.1 --fail-on-new --against 1");
        QCOMPARE(failed.code, 1);
        VERIFY_CONTAINS(failed.output, "Gate failed: EQS is 40, below the 40.1");
        VERIFY_CONTAINS(failed.output, "Gate passed: No new survivor");
        for (const char* wrong : {"run --fail-on-new", "run --min-eqs 0.8", "run --fail-on-new --against 9",
                                  "history --delete 9", "history --backfill 2"})
            QCOMPARE(mutalens(project, wrong).code, 2);
        project.append("age.py", "def other(): return 1\n");
        QCOMPARE(mutalens(project, "run --min-score 1 --only age.py:2").code, 1);
        const QStringList lines =
            mutalens(project, "history --label 2 Release --delete 1").output.split(u'\n', Qt::SkipEmptyParts);
        QCOMPARE(lines.size(), 3);
        VERIFY_CONTAINS(lines[1], "40  Release");
        VERIFY_CONTAINS(lines[2], "3 mutants pending");
    }

    void anyTestCommandWorksByPlainPatching()
    {
        const SampleProject project(ages());
        project.write("mutalens.toml", "[tests]\ncommand = 'python3 -c \"import test_age; test_age.test()\"'\n");
        const Answer run = mutalens(project, "run");
        VERIFY_CONTAINS(run.output, "2 of 5 detected");
        VERIFY_CONTAINS(run.output, "at most 40");
        QVERIFY(
            Json::parse(mutalens(project, "report --format summary").output.toStdString()).at("coverage").is_null());
    }

    void verifyTellsChanceFromDisagreement()
    {
        // Each of 32 mutants is noticed every other time.
        const SampleProject project(
            {{"odds.py", "ALL = " + QByteArray("5, ").repeated(16) + '\n'},
             {"test_odds.py", "import odds, random\nassert set(odds.ALL) == {5} or random.random() < 0.5\n"},
             {"mutalens.toml", "[tests]\ncommand = 'python3 test_odds.py'\n"}});
        QCOMPARE(mutalens(project, "run").code, 0);
        const QString output = mutalens(project, "verify").output;
        VERIFY_CONTAINS(output, " up to chance.");
        QVERIFY2(output.count("detected only now and then") > output.count("With the source edited: "),
                 qPrintable(output));
    }

    void failures_data()
    {
        QTest::addColumn<QString>("file");
        QTest::addColumn<QByteArray>("content");
        QTest::addColumn<QString>("arguments");
        QTest::addColumn<int>("code");
        QTest::addColumn<QString>("message");
        const auto row = [](const char* name, const char* file, const char* content, const char* arguments, int code,
                            const char* message) {
            QTest::newRow(name) << file << QByteArray(content) << arguments << code << message;
        };
        row("no tests", "test_age.py", "", "run", 3, "No tests were found");
        row("only red tests", "test_age.py", "def test(): assert 1 == 2", "run", 3, "No test passes");
        row("broken conftest", "conftest.py", "import nowhere", "run", 3, "No module named 'nowhere'");
        row("red command", "mutalens.toml", "tests.command = 'echo sorry; false'", "run", 3, "sorry");
        row("no interpreter", "mutalens.toml", "tests.interpreter = 'python0'", "run", 3, "“python0” does not exist");
        row("does not parse", "age.py", "x = 1\ndef (", "run", 2, "age.py:2:1: syntax error");
        row("misspelt setting", "mutalens.toml", "tests.comand = ''", "run", 2, "Did you mean “tests.command”?");
        row("unknown file", "a.txt", "", "run --only ages.py", 2, "“ages.py” is not among the source files");
        row("other letter case", "a.txt", "", "run --only Age.py", 2, "differs in letter case");
        row("backwards range", "a.txt", "", "run --only age.py:9-1", 2, "no line in its range");
        row("past the end", "a.txt", "", "run --only age.py:9:4", 2, "past the end of the file");
        row("no run yet", "a.txt", "", "report", 2, "no results yet");
        row("unknown status", "a.txt", "", "list --status survive", 2, "Did you mean “Survived”?");
        row("unknown command", "a.txt", "", "rnu", 2, "Did you mean “run”?");
        row("unknown option", "a.txt", "", "run --quick", 2, "--quick");
    }

    void failures()
    {
        QFETCH(QString, file);
        QFETCH(QByteArray, content);
        QFETCH(QString, arguments);
        QFETCH(QString, message);
        const SampleProject project(ages());
        project.write(file, content);
        const Answer answer = mutalens(project, arguments);
        VERIFY_CONTAINS(answer.errors, message);
        QTEST(answer.code, "code");
        QCOMPARE(answer.output, "");
    }

    void anEndedRunLeavesNothingBehind_data()
    {
        QTest::addColumn<int>("signal");
        QTest::newRow("interrupted") << SIGINT;
        QTest::newRow("killed") << SIGKILL;
    }

    void anEndedRunLeavesNothingBehind()
    {
        QFETCH(int, signal);
        const SampleProject project(ages());
        // Only a mutant gets here, so the run is sure to be under way.
        project.append("test_age.py", "import subprocess\ndef test_edge():\n    age.is_adult(18) or "
                                      "subprocess.run(['setsid', 'sleep', '600'])\n");
        const Files before = project.files();
        const QByteArray marker = "RUN_MARKER=" + QUuid::createUuid().toByteArray();
        QProcess run;
        run.start("env", {marker, MUTALENS_CLI, "-C", project.root(), "run"});
        QTRY_VERIFY_WITH_TIMEOUT(processesWith(marker).contains("sleep 600 "), 60'000);
        VERIFY_CONTAINS(mutalens(project, "run").errors, "A run is under way");

        kill(static_cast<pid_t>(run.processId()), signal);
        QVERIFY(run.waitForFinished());
        QCOMPARE(run.exitCode(), signal == SIGINT ? 130 : signal);
        QTRY_COMPARE(processesWith(marker), QStringList());
        QVERIFY(project.files() == before);
        VERIFY_CONTAINS(mutalens(project, "report").output, "Not complete");

        project.write("test_age.py", ages().at("test_age.py"));
        QCOMPARE(mutalens(project, "run").code, 0);
        QCOMPARE(QDir(sandboxCacheFolder()).entryList(QDir::AllEntries | QDir::NoDotAndDotDot), QStringList());
    }
};

const bool kCommandLineTest = registerTest<CommandLineTest>();

} // namespace mutalens::testing

#include "commandlinetest.moc"
