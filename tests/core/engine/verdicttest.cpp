#include "core/base/files.h"
#include "tests/support/registry.h"
#include "tests/support/verdicts.h"

#include <QRandomGenerator>
#include <QUuid>

namespace mutalens::testing {

/// The known ways to get a wrong verdict. Each fixture's verdicts must be those of plain patching.
class VerdictTest : public QObject
{
    Q_OBJECT

    RunConditions m_conditions{.jobs = 2};

private slots:
    void initTestCase()
    {
        const bool usesLandlock = qgetenv("MUTALENS_TEST_CONFINEMENT") == "landlock";
        m_conditions.sandbox.confinement = usesLandlock ? Confinement::Landlock : Confinement::Bubblewrap;
        if (!attempt([&] { return chooseConfinement(m_conditions.sandbox); }))
            QSKIP("This kind of confinement is not available here.");
    }

    void fastVerdictsEqualPlainOnes_data()
    {
        QTest::addColumn<QString>("notice");
        for (const char* name : {"import_time", "test_file_code", "shared_state", "elsewhere", "leftovers", "order",
                                 "broken_loading", "early_exit", "odd_names", "hostile_tests", "earlier_tests",
                                 "written_files", "slow_but_finite", "compiled_out"})
            QTest::newRow(name) << "";
        QTest::newRow("semantics")
            << "1 test cannot run on instrumented code, such as test_tricky.py::test_line_numbers";
    }

    void fastVerdictsEqualPlainOnes()
    {
        QFETCH(QString, notice);
        const SampleProject project = SampleProject::fixture(QTest::currentDataTag());
        const Files before = project.files();
        const RunState state = project.run({m_conditions});
        QCOMPARE(state.info.confinement, confinementName(chooseConfinement(m_conditions.sandbox)));
        QCOMPARE(state.info.notices.join(u'\n').section(". ", 0, 0), notice);
        QCOMPARE(leftOut(state), QStringList());
        checkExpectations(state);
        checkAgainstPlainPatching(project, {m_conditions});
        QVERIFY(project.files() == before);
    }

    void noVerdictIsGivenBeforeItIsFinal()
    {
        struct Listener : RunObserver {
            std::vector<Judgement> heard;
            void judged(const std::vector<Judgement>& judgements, const Progress& /*progress*/) override
            {
                heard.insert(heard.end(), judgements.begin(), judgements.end());
            }
        } listener;
        const SampleProject project(
            {{"here.py", "import sys\ndef line(): return sys._getframe().f_lineno + 1\n"},
             {"test_here.py", "import here\ndef test_line(): assert here.line() == 3\ndef test_other(): pass\n"}});
        const RunState state = valueOf(runProject(project.root(), {m_conditions}, listener));
        QCOMPARE(listener.heard.size(), state.files.front().mutants.size());
        for (const Judgement& judgement : listener.heard)
            QCOMPARE(judgement.outcome.verdict, Verdict::Killed);
    }

    void redAndFlakyTestsAreLeftOut()
    {
        const SampleProject project = SampleProject::fixture("red_and_flaky");
        const RunState state = project.run({m_conditions});
        QCOMPARE(
            leftOut(state),
            QStringList({"test_does_not_load.py failing", "test_prices.py::test_already_fails failing",
                         "test_prices.py::test_flaky flaky", "test_prices.py::test_red_whatever_its_id[8] failing"}));
        checkExpectations(state);
        checkAgainstPlainPatching(project, {m_conditions});
    }

    void workersThatShareAPortGoSerial()
    {
        constexpr int kBelowEphemeralPorts = 32000;
        qputenv("FIXTURE_PORT", QByteArray::number(QRandomGenerator::global()->bounded(20000, kBelowEphemeralPorts)));
        const SampleProject project = SampleProject::fixture("shared_port");
        const RunState state = project.run({m_conditions});
        // With bubblewrap, each worker has a network of its own.
        QCOMPARE(state.info.notices.join(u' ').contains("one at a time"),
                 m_conditions.sandbox.confinement == Confinement::Landlock);
        checkExpectations(state);
        checkAgainstPlainPatching(project, {m_conditions});
    }

    void destructiveMutantsAreConfined()
    {
        const SampleProject outside(Files{{"precious.txt", "keep"}});
        const QByteArray marker = QUuid::createUuid().toByteArray();
        qputenv("FIXTURE_OUTSIDE_FILE", (outside.root() + "/precious.txt").toUtf8());
        qputenv("FIXTURE_MARKER", marker);
        const SampleProject project = SampleProject::fixture("destructive");
        const Files before = project.files();
        checkExpectations(project.run({m_conditions}));
        checkAgainstPlainPatching(project, {m_conditions});
        QVERIFY(project.files() == before);
        QCOMPARE(outside.read("precious.txt"), "keep");
        QCOMPARE(processesWith("FIXTURE_MARKER=" + marker), QStringList());
    }

    void filesAsPeopleSaveThem_data()
    {
        const QByteArray clean =
            "def greet(name):\n    if 'é😀' != name:\n        return 'é' + \\\n            name\n    return ''\n";
        QTest::addColumn<QByteArray>("source");
        QTest::newRow("BOM, CRLF") << "\xEF\xBB\xBF" + QByteArray(clean).replace("\n", "\r\n");
        QTest::newRow("tabs, no final newline") << QByteArray(clean).replace("    ", "\t").chopped(1);
        QTest::newRow("Latin-1") << "# coding: latin-1\n" + QString::fromUtf8(clean).remove("😀").toLatin1();
    }

    void filesAsPeopleSaveThem()
    {
        QFETCH(QByteArray, source);
        const SampleProject project(
            {{"hello.py", source}, {"test_hello.py", "import hello\ndef test(): assert hello.greet('x') == 'éx'\n"}});
        const RunState state = project.run({m_conditions});
        QStringList verdicts;
        for (const Mutant& mutant : state.files.front().mutants)
            verdicts << verdictName(mutant.outcome.verdict).left(1);
        QCOMPARE(state.info.notices, QStringList());
        QCOMPARE(verdicts.join(QString()), "KSKSKKKNN");
        checkAgainstPlainPatching(project, {m_conditions});
    }

    void anEditableInstallLeadsToTheMutatedCode()
    {
        const SampleProject project(
            {{"code/tax/__init__.py", "def vat(): return 19  # expect: 19 → 20 Killed\n"},
             {"tests/test_tax.py",
              "import sys, tax\ndef test(): assert tax.vat() == 19 and sys.prefix.endswith('.venv')\n"}});
        const QString python = qEnvironmentVariable("VIRTUAL_ENV", "/usr") + "/bin/python3";
        const QByteArray pytest =
            project.execute(python, {"-c", "import pytest, pathlib; print(pathlib.Path(pytest.__file__).parents[1])"});
        project.execute(python, {"-m", "venv", "--without-pip", ".venv"});
        const QString packages =
            project
                .execute(project.root() + "/.venv/bin/python", {"-c", "import site; print(site.getsitepackages()[0])"})
                .trimmed();
        writeFileAtomically(packages + "/tax.pth", pytest + (project.root() + "/code\n").toUtf8());
        checkExpectations(project.run({m_conditions}));
        checkAgainstPlainPatching(project, {m_conditions});
    }

    void anotherCopyOfTheCodeIsAnError()
    {
        const SampleProject project(
            {{"src/tax.py", "def vat(): return 19\n"},
             {"build/lib/tax.py", "def vat(): return 19\n"},
             {"test_tax.py",
              "import sys\nsys.path.insert(0, 'build/lib')\nimport tax\ndef test(): assert tax.vat() == 19\n"}});
        VERIFY_CONTAINS(errorOf(project.tryRun({m_conditions})),
                        "build/lib/tax.py instead of the project's src/tax.py");
        project.write("mutalens.toml", "[tests]\ncommand = 'python3 test_tax.py'\n");
        VERIFY_CONTAINS(errorOf(project.tryRun({m_conditions})), "The tests load none of the source files");
    }
};

const bool kVerdictTest = registerTest<VerdictTest>();

} // namespace mutalens::testing

#include "verdicttest.moc"
