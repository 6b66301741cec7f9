#include "core/project/history.h"
#include "core/formats/elementsreport.h"
#include "core/formats/summaryreport.h"
#include "core/history/trend.h"
#include "core/project/project.h"
#include "core/store/runstore.h"
#include "tests/support/registry.h"
#include "tests/support/sampleproject.h"

namespace mutalens::testing {

/// What runs store, and what later runs and reports make of it.
class HistoryTest : public QObject
{
    Q_OBJECT

    static Files twoFiles()
    {
        return {
            {"one.py", "def add(a, b):\n    return a + b\n"},
            {"two.py", "\xEF\xBB\xBF"
                       "def sign(a):\r\n    return '😀' if a < 0 else ''\r\n"},
            {"test_all.py", "import one, two\ndef test_add(): one.add(1, 0)\ndef test_sign(): assert two.sign(-5)\n"}};
    }

    static qsizetype offsetOf(const QString& source, const Json& position)
    {
        qsizetype offset = 0;
        for (int line = 1; line < position.at("line"); ++line)
            offset = source.indexOf(u'\n', offset) + 1;
        return offset + position.at("column").get<int>() - 1;
    }

private slots:
    void aRunIsStoredWholeWithItsCommit()
    {
        const SampleProject project(twoFiles());
        project.commit();
        const RunState state = project.run();
        QCOMPARE(state.info.branch, "trunk");
        QCOMPARE(state.info.commit, project.execute("git", {"rev-parse", "HEAD"}).trimmed());
        QCOMPARE(project.execute("git", {"status", "--porcelain"}), "");

        project.write("one.py", "edited");
        QCOMPARE(countPath(requireState(project.root())).outOfDate, 2);
        const RunState loaded = requireState(project.root(), state.info.id);
        QCOMPARE(writeElementsReport(loaded), writeElementsReport(state));
        QCOMPARE(mutantOf(loaded.files[0], "+ → -").evidence.samples, QStringList{"1\t0"});
        QCOMPARE(slice(loaded.files[1].text, mutantOf(loaded.files[1], "< → <=").expression), "a < 0");
        QVERIFY(hasChangedOnDisk(project.root(), loaded.files[0]));
        QVERIFY(!hasChangedOnDisk(project.root(), loaded.files[1]));
    }

    void onlyCompleteStatesAreTrendPoints()
    {
        const SampleProject project(twoFiles());
        QCOMPARE(countPath(project.run({.only = {"one.py"}}), "two.py").mutationScore(), Ratio());
        QCOMPARE(trendOf(valueOf(loadHistory(project.root())), {}).size(), 0);
        QVERIFY(countPath(project.run({.only = {"two.py"}})).isComplete());

        project.append("test_all.py", "def test_sum(): assert one.add(1, 2) == 3\n");
        const RunState partial = project.run({.only = {"one.py:2"}});
        QCOMPARE(countPath(partial, "one.py").mutationScore(), 1.0);
        QCOMPARE(mutantOf(partial.files[1], "< → >=").outcome.verdict, Verdict::Killed);
        QVERIFY(mutantOf(partial.files[1], "< → >=").outcome.outOfDate);

        project.run();
        const std::vector<TrendPoint> trend = trendOf(valueOf(loadHistory(project.root())), {});
        QCOMPARE(trend.size(), 2);
        QCOMPARE(trend[0].run.id, 2);
        QCOMPARE(trend[1].run.id, 4);
        QVERIFY(trend[1].counts.eqs() > trend[0].counts.eqs());
        QCOMPARE(trendOf(valueOf(loadHistory(project.root(), {"one.py"})), {}).size(), 3);
        QCOMPARE(countPath(requireState(project.root(), 2)), trend[0].counts);
    }

    void verdictsAreStoredAsTheyArrive()
    {
        struct Reader : RunObserver {
            QString root;
            int stored = -1;
            int done = 0;
            void judged(const std::vector<Judgement>& /*judgements*/, const Progress& progress) override
            {
                const Counts counts = countPath(requireState(root));
                stored = counts.detected() + counts.undetected();
                done = progress.done;
            }
        } reader;
        const SampleProject project(twoFiles());
        reader.root = project.root();
        valueOf(runProject(project.root(), {}, reader));
        QVERIFY(reader.done > 0);
        QCOMPARE(reader.stored, reader.done);
    }

    void splicingAnExportedMutantGivesTheJudgedProgram()
    {
        const RunState state = SampleProject(twoFiles()).run();
        const QByteArray text = writeElementsReport(state);
        const Json file = Json::parse(text.toStdString()).at("files").at("two.py");
        const SourceFile& judged = fileOf(state, "two.py");
        QCOMPARE(file.at("mutants").size(), judged.mutants.size());
        for (size_t index = 0; index < judged.mutants.size(); ++index) {
            const Json& mutant = file["mutants"][index];
            auto source = file.at("source").get<QString>();
            const qsizetype begin = offsetOf(source, mutant["location"]["start"]);
            source.replace(begin, offsetOf(source, mutant["location"]["end"]) - begin,
                           mutant["replacement"].get<QString>());
            QCOMPARE(source.toUtf8(),
                     spliced(judged.text, judged.mutants[index].span, judged.mutants[index].replacement).mid(3));
        }
        QVERIFY(mutantOf(judged, "< → <=").evidence.samples.contains("-5\t0"));
        QVERIFY(!text.contains("-5\\t0") && !text.contains("-5, 0"));
        QVERIFY(!writeSummaryReport(state).contains("-5\\t0"));
    }

    void aNewerHistoryIsRefusedAndKept()
    {
        const SampleProject project(twoFiles());
        RunStore::prepareFolder(project.root());
        Database(RunStore::folderOf(project.root()) + "/history.sqlite").run("PRAGMA user_version = 99");
        const QByteArray before = project.read(".mutalens/local/history.sqlite");
        VERIFY_CONTAINS(errorOf(project.tryRun()), "has format 99");
        QCOMPARE(project.read(".mutalens/local/history.sqlite"), before);
    }
};

const bool kHistoryTest = registerTest<HistoryTest>();

} // namespace mutalens::testing

#include "historytest.moc"
