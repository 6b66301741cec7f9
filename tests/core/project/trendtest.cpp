#include "core/history/trend.h"
#include "core/git/churn.h"
#include "core/project/history.h"
#include "core/project/marking.h"
#include "core/project/project.h"
#include "core/project/reporting.h"
#include "core/scoring/priorities.h"
#include "core/scoring/testscores.h"
#include "core/store/runstore.h"
#include "core/triage/queue.h"
#include "core/triage/wording.h"
#include "tests/support/registry.h"
#include "tests/support/sampleproject.h"

namespace mutalens::testing {

/// What a lead reads: the curve, what changed, where work pays, and which tests add nothing.
class TrendTest : public QObject
{
    Q_OBJECT

    static constexpr auto kCalc = "def add(a, b):\n    return a + b\n\ndef less(a, b):\n    return a < b\n";

    static QStringList curveOf(const std::vector<TrendPoint>& trend)
    {
        QStringList points;
        for (const TrendPoint& point : trend)
            points << (point.isGap() ? "gap" : pointsText(point.counts.eqs()));
        return points;
    }

private slots:
    void backfillGivesTheKnownCurveAndTouchesNothing()
    {
        const SampleProject project(
            {{"src/calc.py", kCalc},
             {".gitignore", "secret.txt\n"},
             {".gitattributes", "test_* export-ignore\n"},
             {"secret.txt", "3"},
             {"test_calc.py",
              "import calc\ndef test_add(): assert calc.add(1, 2) == int(open('secret.txt').read())\n"}});
        project.commit(); // 3 of 4 lines, 2 of 5 mutants, 1 of 2 methods.
        project.append("test_calc.py", "def test_less(): assert calc.less(1, 2)\n");
        project.commit(); // All but the boundary.
        project.append("src/calc.py", "def broken(:\n");
        project.commit();
        project.write("src/calc.py", kCalc);
        project.append("test_calc.py", "def test_equal(): assert not calc.less(2, 2)\n");
        project.commit();
        project.write("src/calc.py", "def uncommitted(): return 1\n");
        project.write("staged.py", "A = 1\n");
        project.git("add staged.py");

        const Files before = project.files();
        RunObserver unobserved;
        valueOf(backfill(project.root(), 10, {}, unobserved));
        QVERIFY(project.files() == before);
        const std::vector<TrendPoint> trend = trendOf(valueOf(loadHistory(project.root())), {}, "trunk");
        QCOMPARE(curveOf(trend), QStringList({"15", "80", "gap", "100"}));
        VERIFY_CONTAINS(trend[2].run.failure, "src/calc.py:6");
        QCOMPARE(trend[0].run.commit, project.git("rev-parse HEAD~3").trimmed());
        QCOMPARE(curveOf(trendOf(valueOf(loadHistory(project.root(), {"src/calc.py", "less"})), {})),
                 QStringList({"0", "67", "gap", "100"}));
        QVERIFY(!valueOf(loadState(project.root())));

        valueOf(backfill(project.root(), 10, {}, unobserved));
        const std::vector<TrendPoint> again = valueOf(loadHistory(project.root()));
        QCOMPARE(again.size(), 4);
        QCOMPARE(again[1].run.id, trend[1].run.id);

        valueOf(labelRun(project.root(), trend[1].run.id, "Kept"));
        project.write("mutalens.toml", "[tests]\narguments = ['--typo']\n");
        valueOf(backfill(project.root(), 3, {}, unobserved));
        QCOMPARE(valueOf(loadHistory(project.root())).at(1).run.label, "Kept");
        project.write("mutalens.toml", "");
        project.git("checkout -q -b other");
        valueOf(backfill(project.root(), 10, {}, unobserved));
        QCOMPARE(curveOf(trendOf(valueOf(loadHistory(project.root())), {}, "other")), curveOf(trend));
    }

    void backfillWorksInAFolderOfARepository()
    {
        const SampleProject project(
            {{"app/calc.py", kCalc}, {"app/test_calc.py", "import calc\ndef test(): assert calc.add(1, 2) == 3\n"}});
        RunObserver unobserved;
        VERIFY_CONTAINS(errorOf(backfill(project.root() + "/app", 3, {}, unobserved)), "has no commits");
        project.commit();
        project.write("elsewhere.txt", "");
        project.commit();
        valueOf(backfill(project.root() + "/app", 3, {}, unobserved));
        QCOMPARE(curveOf(valueOf(loadHistory(project.root() + "/app"))), QStringList{"15"});
    }

    void aComparisonNamesWhatChangedAndWhatMarksDid()
    {
        const SampleProject project(
            {{"calc.py", kCalc}, {"test_calc.py", "import calc\ndef test_add(): calc.add(1, 2)\n"}});
        const RunState first = project.run();
        project.write("calc.py", QByteArray(kCalc).replace("less", "below") + "\ndef big(a):\n    return a > 9\n");
        project.write("test_calc.py", "import calc\ndef test_big(): assert calc.big(20) and not calc.big(0)\ndef "
                                      "test(): assert calc.below(1, 2)\n");
        valueOf(
            markMutant(project.root(), mutantOf(project.run().files[0], "9 → 8").id, {Mark::Kind::Equivalent, "Why"}));
        const RunState now = requireState(project.root());
        const Comparison comparison = compare(first, now);
        QCOMPARE(comparison.newSurvivors.size(), 2);
        QCOMPARE(now.mutant(comparison.newSurvivors[0]).symbol, "big");
        QCOMPARE(comparison.newlyKilled.size(), 2);
        QCOMPARE(comparison.enteredScope.size(), 2);
        QCOMPARE(now.files[0].methods[comparison.leftScope.at(0).method].name, "add");
        QCOMPARE(comparison.changeByMarks().value_or(0), 5.0 / 6 * 2 / 3 * (4.0 / 9 - 4.0 / 10));

        project.write("mutalens.toml", "[operators]\ndisable = ['number']\n");
        QCOMPARE(compare(first, requireState(project.root())).change(&Counts::eqs), Ratio());
        QVERIFY(!areComparable(first.info, project.run().info));
    }

    void aMoveOrInitChangesNothingButOtherCodeIsNew()
    {
        const SampleProject project({{"calc.py", kCalc + QByteArray("def demo(): return True\n")},
                                     {"test_calc.py", "import calc\ndef test(): assert calc.less(1, 2)\n"}});
        const RunState first = project.run();
        project.write("calc.py", "from moved import *\n");
        project.write("moved.py", kCalc + QByteArray("def admin(): return True\n"));
        valueOf(initProject(project.root()));
        const RunState second = project.run();
        const Comparison comparison = compare(first, second);
        QVERIFY(comparison.hasLikeFigures && comparison.enteredScope.empty() && comparison.leftScope.empty());
        QCOMPARE(comparison.newSurvivors.size(), 2);
        QCOMPARE(second.mutant(comparison.newSurvivors[0]).symbol, "admin");
    }

    void aFailureThatOnlyFollowsAnotherIsNoKill()
    {
        const SampleProject project(
            {{"calc.py", kCalc + QByteArray("def names(): return ['a']\n")},
             {"test_a.py", "import calc\nFIRST = calc.names()[0]\ndef test_loading(): pass\n"},
             {"test_b.py", "import calc\nMODE = []\ndef test_untidy():\n    MODE.append(1)\n    assert calc.add(1, 2) "
                           "== 3\n    MODE.pop()\ndef test_bystander():\n    calc.add(1, 2)\n    assert not MODE\n"}});
        const std::vector<TestScore> scores = scoreTests(project.run({.isFullMatrix = true}));
        QCOMPARE(scores.at(0).worth, TestScore::Worth::Needed);
        QCOMPARE(scores.at(1).worth, TestScore::Worth::Needed);
        QCOMPARE(scores.at(2).worth, TestScore::Worth::KillsNothing);
    }

    void nextStepsPromiseWhatTheyGain()
    {
        const SampleProject project(
            {{"calc.py", kCalc + QByteArray("\ndef sign(a):\n    if a:\n        return a\n    return None\n")},
             {"test_calc.py",
              "import calc\ndef test(): assert calc.add(1, 2) == 3 and calc.less(1, 2) and calc.sign(1) == 1\n"}});
        const RunState before = project.run();
        const std::vector<NextStep> steps = nextSteps(before);
        QCOMPARE(steps.at(0).title + ": " + steps[0].action, "sign: cover line 10");
        QCOMPARE(steps.at(1).title + ": " + steps[1].action, "less: kill 1 mutant");
        project.append("test_calc.py", "def test_zero(): calc.sign(0)\n");
        QCOMPARE(countPath(project.run()).eqs().value_or(0) - countPath(before).eqs().value_or(0), steps[0].gain);
    }

    void hotSpotsFollowRenamesAndFeedTheQueue()
    {
        const SampleProject project({{"a.py", kCalc},
                                     {"old.py", QByteArray(kCalc).replace("a", "x").replace("xdd", "sum")},
                                     {"test_a.py", "import a\ndef test(): pass\n"}});
        QCOMPARE(readChurn(project.root()).source, Churn::Source::None);
        project.commit();
        project.append("old.py", "# One.\n");
        project.commit();
        project.git("mv old.py z.py");
        project.commit();
        project.append("z.py", "# Two.\n");
        project.write("old.py", "import os\n");
        project.commit();
        RunState state = project.run();
        state.churn = readChurn(project.root());
        QCOMPARE(state.churn.commits.value("z.py"), 3);
        QCOMPARE(state.churn.commits.value("old.py"), 1);
        QCOMPARE(state.files[hotSpots(state).at(0).file].path, "z.py");
        QCOMPARE(state.files[openQueue(state).mutants(0).front().file].path, "z.py");

        const SampleProject clone;
        clone.execute(
            "git", {"clone", "-q", "--depth=1", QUrl::fromLocalFile(project.root()).toString(QUrl::FullyEncoded), "."});
        VERIFY_CONTAINS(churnCaveat(readChurn(clone.root())), "shallow clone");
    }

    void onlyAFullMatrixNamesSpareTests()
    {
        const SampleProject project(
            {{"calc.py", kCalc + QByteArray("\ndef count(n):\n    while n > 0:\n        n -= 1\n    return n\n")},
             {"test_calc.py",
              "import calc\ndef test_add(): assert calc.add(1, 2) == 3\ndef test_same(): assert calc.add(2, 2) == 4\n"
              "def test_idle(): calc.less(1, 2)\ndef test_one(): assert calc.count(1) == 0\ndef test_two(): assert "
              "calc.count(2) == 0\ndef test_red(): assert False\n"}});
        const auto remarks = [](const RunState& state) {
            QStringList all;
            for (size_t test = 0; const TestScore& score : scoreTests(state))
                all << testRemark(state.tests[test++], score);
            return all.join(u'|');
        };
        QCOMPARE(remarks(project.run()), "|||||already fails");
        project.run({.isFullMatrix = true});
        const RunState state = requireState(project.root());
        QCOMPARE(remarks(state), "|others repeat its kills|kills nothing||others repeat its kills|already fails");
        QCOMPARE(mutantOf(state.files[0], "-= → +=").outcome.allKillers, QList({3, 4}));
        QCOMPARE(scoreTests(state)[1].killed, 2);
        QCOMPARE(remarks(project.run({.only = {"calc.py:2"}, .isFullMatrix = true})), "|||||already fails");
    }

    void runsAreLabelledAndDeletedAndCostOnlyWhatChanged()
    {
        const SampleProject project = SampleProject::example();
        RunState state = project.run();
        const auto storeMany = [&](int count) {
            RunStore store(project.root());
            for (int run = 0; run < count; ++run) {
                state.files[run % 3].text += "# " + QByteArray::number(run) + '\n';
                state.info.id = store.begin(state);
                store.finish(state);
            }
        };
        storeMany(100);
        const qint64 size = QFileInfo(RunStore::databasePath(project.root())).size();
        storeMany(100);
        QVERIFY(QFileInfo(RunStore::databasePath(project.root())).size() - size < 100LL * 700);

        const QByteArray kept = requireState(project.root(), 150).files[1].text;
        std::vector<qint64> others(149);
        std::iota(others.begin(), others.end(), 1);
        valueOf(deleteRuns(project.root(), others));
        valueOf(labelRun(project.root(), 150, " v1.0\n"));
        QCOMPARE(requireState(project.root(), 150).files[1].text, kept);
        QCOMPARE(valueOf(loadHistory(project.root())).front().run.label, "v1.0");
        VERIFY_CONTAINS(errorOf(deleteRuns(project.root(), {151, 7})), "There is no run 7");
        QCOMPARE(valueOf(loadHistory(project.root())).size(), 52);
    }
};

const bool kTrendTest = registerTest<TrendTest>();

} // namespace mutalens::testing

#include "trendtest.moc"
