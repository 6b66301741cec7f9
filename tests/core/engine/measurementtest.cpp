#include "core/scoring/counts.h"
#include "core/triage/mutantview.h"
#include "core/triage/wording.h"
#include "tests/support/registry.h"
#include "tests/support/sampleproject.h"

namespace mutalens::testing {

/// What the traced baseline measures beside the verdicts.
class MeasurementTest : public QObject
{
    Q_OBJECT

    RunState m_scope;

private slots:
    void initTestCase() { m_scope = SampleProject::fixture("scope").run({.only = {"account.py"}}); }

    void twoOfSixMethodsAreInScope()
    {
        const SourceFile& file = fileOf(m_scope, "account.py");
        const Counts counts = countClass(file, scoreMethods(file), file.classes.front());
        QCOMPARE(counts.coverage(), 1.0);
        QCOMPARE(counts.methodsInScope, 2);
        QCOMPARE(counts.publicMethods, 6);
    }

    void onlyDirectCallsCount_data()
    {
        QTest::addColumn<QString>("expected");
        for (const char* name : {"decorated", "generated", "consume", "hand_out", "hot", "heat", "behind_a_descriptor"})
            QTest::newRow(name) << "in scope";
        for (const char* name : {"made_by_a_method", "by_a_fixture", "by_an_integration_test"})
            QTest::newRow(name) << "only reached indirectly";
        QTest::newRow("half_covered") << "unit tests miss line 44";
        QTest::newRow("unused") << "never run";
        QTest::newRow("_logged") << "private";
    }

    void onlyDirectCallsCount()
    {
        const SourceFile& file = fileOf(m_scope, "calls.py");
        const auto method = std::ranges::find(file.methods, QTest::currentDataTag(), &Method::name);
        QVERIFY(method != file.methods.end());
        QTEST(scopeText(*method, scoreMethods(file)[method - file.methods.begin()]), "expected");
    }

    void evidenceSaysWhyAMutantSurvived()
    {
        const RunState state = SampleProject::example().run({.only = {"src/shop/auth/password_policy.py"}});
        const SourceFile& file = fileOf(state, "src/shop/auth/password_policy.py");

        const Mutant& boundary = mutantOf(file, "< → <=");
        QCOMPARE(boundary.outcome.verdict, Verdict::Survived);
        QCOMPARE(boundary.evidence.change, Evidence::Change::Never);
        QCOMPARE(boundary.evidence.samples, QStringList({"3\t8", "13\t8"}));
        QCOMPARE(boundary.evidence.reachedBy.size(), 3);
        VERIFY_CONTAINS(explain(file, boundary).advice, "both sides are equal");

        const Mutant& constant = mutantOf(file, "8 → 7");
        QCOMPARE(constant.outcome.verdict, Verdict::Survived);
        QVERIFY(constant.evidence.reachedWhileLoading);
        QCOMPARE(mutantOf(file, R"("reused" → "")").outcome.verdict, Verdict::NoCoverage);
        QCOMPARE(mutantOf(file, "< → >=").outcome.killedBy.section("::", 0, 0), "tests/test_auth.py");

        const std::vector<MethodScore> scores = scoreMethods(file);
        QCOMPARE(file.methods[2].name, "record_failure");
        QVERIFY(scores[2].pseudoTested);
        QVERIFY(!scores[1].pseudoTested);
    }

    void aValueThatChangesLateInAHotLoopIsNotMissed()
    {
        const SampleProject project(
            {{"late.py", "def count(limit):\n    return sum(1 for n in range(1000) if n < limit)\n"},
             {"test_late.py", "import late\ndef test(): assert late.count(900) == 900\n"}});
        const RunState state = project.run();
        QCOMPARE(mutantOf(state.files.front(), "< → <=").outcome.verdict, Verdict::Killed);
        QCOMPARE(mutantOf(state.files.front(), "n < limit → True").outcome.verdict, Verdict::Killed);
    }

    void aLoopThatStandsStillIsShownToBeEndless()
    {
        const SampleProject project(
            {{"stack.py",
              "class Stack(list):\n    def trim(self):\n        while len(self) > 1:\n            self.pop()\n"},
             {"test_stack.py", "import stack\ndef test(): stack.Stack([1, 2]).trim()\n"}});
        const Outcome outcome = mutantOf(project.run().files.front(), "self.pop() removed").outcome;
        QCOMPARE(outcome.verdict, Verdict::Timeout);
        VERIFY_CONTAINS(outcome.reason, "the very same state");
    }

    void aFileThatNoTestLoadsIsUncovered()
    {
        const SampleProject project({{"used.py", "A = 1\n"},
                                     {"unused.py", "B = 1\nC = 2\nD = 3\n"},
                                     {"test_used.py", "import used\ndef test(): assert used.A\n"}});
        const RunState state = project.run();
        QCOMPARE(countPath(state).coverage(), 0.25);
        QCOMPARE(countPath(state, "unused.py")[Verdict::NoCoverage], 6);
    }
};

const bool kMeasurementTest = registerTest<MeasurementTest>();

} // namespace mutalens::testing

#include "measurementtest.moc"
