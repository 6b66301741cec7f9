#include "core/scoring/counts.h"
#include "core/triage/wording.h"
#include "tests/support/nodeproject.h"
#include "tests/support/registry.h"
#include "tests/support/verdicts.h"

#include <QRandomGenerator>
#include <QUuid>

namespace mutalens::testing {

/// The known ways to get a wrong verdict, in JavaScript and under each of its frameworks.
class NodeVerdictTest : public QObject
{
    Q_OBJECT

    static RunConditions confinedBy(Confinement confinement) { return {.jobs = 2, .sandbox = {confinement}}; }

    static void addConfinements()
    {
        QTest::addColumn<Confinement>("confinement");
        for (const Confinement confinement : {Confinement::Bubblewrap, Confinement::Landlock}) {
            if (attempt([&] { return chooseConfinement({confinement}); }))
                QTest::newRow(qPrintable(confinementName(confinement))) << confinement;
        }
    }

private slots:
    void fastVerdictsEqualPlainOnes_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QString>("framework");
        for (const QString framework : {"mocha", "node", "jest", "vitest"}) {
            for (const QString name : {"state", "processes", "names"})
                QTest::newRow(qPrintable(name + u'-' + framework)) << name << framework;
        }
        QTest::newRow("semantics") << "semantics" << "node";
        QTest::newRow("reloading") << "reloading" << "mocha";
    }

    void fastVerdictsEqualPlainOnes()
    {
        QFETCH(QString, name);
        QFETCH(QString, framework);
        const SampleProject project = nodeFixture(name, framework, name == "processes" ? "previous" : "current");
        const Files before = project.files();
        const RunState state = project.run({{.jobs = 2}});
        QCOMPARE(state.info.notices.join(u'\n').section(". ", 0, 0),
                 name == "semantics"
                     ? "1 test cannot run on instrumented code, such as test/tricky.test.js::reads the source"
                     : "");
        QCOMPARE(leftOut(state).join(u'\n'),
                 name == "names" ? "test/words.test.js::names > already fails with 8 failing" : "");
        checkExpectations(state);
        if (name == "reloading") {
            for (const char* loop : {"if (node.isWantedByAll) return … removed", "queue.shift() removed"})
                VERIFY_CONTAINS(mutantOf(state.files.front(), loop).outcome.reason, "came no closer");
        }
        // Those two take a second to start.
        const bool isSlow = framework == "jest" || framework == "vitest" || name == "processes";
        checkAgainstPlainPatching(project, {.conditions = {.jobs = 2}, .sample = isSlow ? 4 : 100});
        QVERIFY(project.files() == before);
    }

    void onlyDirectCallsCount_data()
    {
        QTest::addColumn<QString>("framework");
        for (const char* framework : {"mocha", "node", "jest", "vitest"})
            QTest::newRow(framework) << framework;
    }

    void onlyDirectCallsCount()
    {
        QFETCH(QString, framework);
        const RunState state = nodeFixture("scope", framework).run({.judgesMutants = false});
        const SourceFile& file = state.files.front();
        std::map<QString, QStringList> byScope;
        for (size_t index = 0; index < file.methods.size(); ++index)
            byScope[scopeText(file.methods[index], scoreMethods(file)[index])] << file.methods[index].name;
        QCOMPARE(byScope["in scope"].join(u' '),
                 "outer recursive waits whileAnotherWaits callsBack generated consume handOut");
        QCOMPARE(byScope["only reached indirectly"].join(u' '),
                 "inner afterAPrivateWait afterARejection fromATimer madeByAMethod byAConstructor byAHook");
        QCOMPARE(byScope["unit tests miss line 42"], QStringList{"halfCovered"});
        QCOMPARE(byScope["never run"], QStringList{"unused"});
    }

    void survivorsAreExplainedByTheirOperands()
    {
        const SampleProject project = nodeFixture("common", "node");
        project.write("src/age.js", "exports.isAdult = (age) => age >= 18;\n");
        project.write("test/age.test.js",
                      "require('node:test')('adult', () => require('assert')(require('../src/age').isAdult(30)));");
        const RunState state = project.run();
        const Mutant& mutant = mutantOf(state.files.front(), ">= → >");
        QCOMPARE(mutant.outcome.verdict, Verdict::Survived);
        QCOMPARE(mutant.evidence.change, Evidence::Change::Never);
        QCOMPARE(mutant.evidence.samples, QStringList{"30\t18"});
    }

    void onlyTheLinesThatStrykerNamesAreMutated()
    {
        const SampleProject project = nodeFixture("common", "node");
        project.write("stryker.conf.json", "{\"mutate\": [\"src/a.js:2-2\", \"src/a.js:4:1-4:20\"]}");
        project.write("src/a.js", "exports.a = true;\nexports.b = true;\nexports.c = true;\nexports.d = true;\n");
        project.write("test/a.test.js", "require('node:test')('b', () => require('assert')(require('../src/a').b));");
        const RunState state = project.run();
        QStringList results;
        for (const Mutant& mutant : state.files.front().mutants) {
            if (mutant.replacement == "false")
                results << (mutant.outcome.verdict == Verdict::Ignored ? mutant.outcome.reason
                                                                       : verdictName(mutant.outcome.verdict));
        }
        QCOMPARE(results.join(u' '), "line-range Killed line-range Survived");
    }

    void aTestOfChanceNeverKills()
    {
        const SampleProject project = nodeFixture("common", "mocha");
        project.write("src/one.js", "exports.one = () => 1; // expect: 1 → 2 Survived\n");
        project.write("test/one.test.js", "const { one } = require('../src/one');\nit('is steady', () => void one());\n"
                                          "it('is flaky', () => require('assert')(one() && Math.random() < 0.4));\n");
        const RunState state = project.run();
        QCOMPARE(leftOut(state), QStringList{"test/one.test.js::is flaky flaky"});
        checkExpectations(state);
    }

    void workersThatShareAPortGoSerial_data() { addConfinements(); }

    void workersThatShareAPortGoSerial()
    {
        QFETCH(Confinement, confinement);
        constexpr int kBelowEphemeralPorts = 32000;
        qputenv("FIXTURE_PORT", QByteArray::number(QRandomGenerator::global()->bounded(20000, kBelowEphemeralPorts)));
        const RunState state = nodeFixture("shared_port", "node", "previous").run({confinedBy(confinement)});
        QCOMPARE(state.info.notices.join(u' ').contains("one at a time"), confinement == Confinement::Landlock);
        QVERIFY(!state.tests.front().isUntraced);
        checkExpectations(state);
    }

    void destructiveMutantsAreConfined_data() { addConfinements(); }

    void destructiveMutantsAreConfined()
    {
        QFETCH(Confinement, confinement);
        const SampleProject outside(Files{{"precious.txt", "keep"}});
        const QByteArray marker = QUuid::createUuid().toByteArray();
        qputenv("FIXTURE_OUTSIDE_FILE", (outside.root() + "/precious.txt").toUtf8());
        qputenv("FIXTURE_MARKER", marker);
        const SampleProject project = nodeFixture("destructive", "mocha");
        const Files before = project.files();
        checkExpectations(project.run({confinedBy(confinement)}));
        QVERIFY(project.files() == before);
        QCOMPARE(outside.read("precious.txt"), "keep");
        QCOMPARE(processesWith("FIXTURE_MARKER=" + marker), QStringList());
    }

    void filesAsPeopleSaveThem_data()
    {
        const QByteArray clean =
            "#!/usr/bin/env node\nexports.greet = (name) => {\n    if ('é😀' !== name)\n        return 'é'\n"
            "            .concat(name) // why\n}\n";
        QTest::addColumn<QByteArray>("source");
        QTest::newRow("BOM, CRLF") << "\xEF\xBB\xBF" + clean.mid(clean.indexOf('\n')).replace("\n", "\r\n");
        QTest::newRow("tabs, no final newline") << QByteArray(clean).replace("    ", "\t").chopped(1);
    }

    void filesAsPeopleSaveThem()
    {
        QFETCH(QByteArray, source);
        const SampleProject project = nodeFixture("common", "node");
        project.write("hello.js", source);
        project.write(
            "test/hello.test.js",
            "require('node:test')('greets', () => require('assert').equal(require('../hello').greet('x'), 'éx'));");
        const RunState state = project.run();
        QStringList verdicts;
        for (const Mutant& mutant : state.files.front().mutants)
            verdicts << verdictName(mutant.outcome.verdict).left(1);
        QCOMPARE(state.info.notices, QStringList());
        QCOMPARE(verdicts.join(QString()), "KSKSKKK");
        checkAgainstPlainPatching(project, {});
    }

    void aStaleBuildIsAnError()
    {
        const SampleProject project = nodeFixture("common", "mocha");
        for (const char* path : {"src/tax.js", "dist/tax.js"})
            project.write(path, "exports.vat = () => 19; // expect: 19 → 20 Killed\n");
        project.write("test/tax.test.js",
                      "it('is 19', () => require('assert').equal(require('../dist/tax').vat(), 19));");
        VERIFY_CONTAINS(errorOf(project.tryRun()), "The tests load none of the source files");
        project.write("mutalens.toml", "[tests]\nbuild = 'cp src/tax.js dist'\n");
        checkExpectations(project.run());
        project.write("mutalens.toml", "[tests]\nbuild = 'echo No compiler; false'\n");
        VERIFY_CONTAINS(errorOf(project.tryRun()), "mutalens.toml.\nNo compiler");
    }
};

const bool kNodeVerdictTest = registerTest<NodeVerdictTest>();

} // namespace mutalens::testing

#include "nodeverdicttest.moc"
