#include "core/base/files.h"
#include "core/base/json.h"
#include "core/formats/elementsreport.h"
#include "core/history/trend.h"
#include "core/marks/markfile.h"
#include "core/project/history.h"
#include "core/project/loosereports.h"
#include "core/project/marking.h"
#include "core/project/measuring.h"
#include "core/project/project.h"
#include "core/project/reporting.h"
#include "core/triage/wording.h"
#include "tests/support/importing.h"
#include "tests/support/registry.h"

#include <QTest>

namespace mutalens::testing {

class ImportTest : public QObject
{
    Q_OBJECT

private slots:
    void marksCarryFromOneReportToTheNext()
    {
        const SampleProject project = SampleProject::fixture("with_stryker");
        const QString id =
            mutantOf(imported(project, {sampleReport("stryker.json")}).files[0], "weight > 20 → weight >= 20").id;
        valueOf(markMutant(project.root(), id, {Mark::Kind::Equivalent, "Scales are not that exact"}));

        // The next night, on Windows: two lines more, and the mutants in another order.
        Json next = Json::parse(readFile(sampleReport("stryker.json")).toStdString());
        Json file = next["files"]["src/shipping.js"];
        project.write("src/shipping.js", "// Costs\n\n" + project.read("src/shipping.js"));
        file["source"] = project.read("src/shipping.js").replace("\n", "\r\n");
        std::ranges::reverse(file["mutants"].get_ref<Json::array_t&>());
        for (Json& mutant : file["mutants"]) {
            for (Json& place : mutant["location"])
                place["line"] = place["line"].get<int>() + 2;
        }
        next["files"] = {{R"(D:\a\shipping\src\shipping.js)", file}};
        const RunState state = importedText(project, toText(next));
        const Mutant& mutant = mutantOf(fileOf(state, "src/shipping.js"), "weight > 20 → weight >= 20", 4);
        QCOMPARE(mutant.id, id);
        QCOMPARE(mutant.standing(), Standing::Equivalent);
        QCOMPARE(countPath(state).outOfDate, 0);
        QCOMPARE(trendOf(valueOf(loadHistory(project.root())), "StrykerJS").size(), 2);
    }

    void coverageGivesTheCeilingAndPerMethodFigures()
    {
        const SampleProject together;
        const SampleProject inTurn;
        imported(inTurn, {sampleReport("stryker.json")});
        imported(inTurn, {sampleReport("lcov.info")});
        QVERIFY(valueOf(tryImport(inTurn, {sampleReport("lcov.info")})).added.empty());
        imported(together, {sampleReport("lcov.info"), sampleReport("stryker.html"), sampleReport("stryker.json")});
        for (const SampleProject* project : {&together, &inTurn}) {
            const RunState state = requireState(project->root());
            QCOMPARE(valueOf(loadHistory(project->root())).size(), 1);
            QCOMPARE(countPath(state).scored(), 14);
            QCOMPARE(eqsText(countPath(state)), "at most 26");
            QCOMPARE(countMethods(fileOf(state, "src/shipping.js"))["cost"].coverage(), 1.0);
            QCOMPARE(countMethods(fileOf(state, "src/shipping.js"))["Parcel.isLetter"].coverage(), 0.0);
        }
    }

    void theSameFileTwiceAddsNothing()
    {
        const SampleProject project({{"copy.xml", readFile(sampleReport("pit.xml"))}});
        const qint64 first = imported(project, {sampleReport("pit.xml")}).info.id;
        imported(project, {sampleReport("muter.json")});
        const Imported again = valueOf(tryImport(project, {project.root() + "/copy.xml"}));
        QVERIFY(again.added.empty());
        QCOMPARE(requireState(project.root()).info.id, first);

        const QString source = "src/main/java/shop/Shipping.java";
        project.write(source, SampleProject::fixture("with_pit").read(source));
        QVERIFY(!fileOf(imported(project, {sampleReport("pit.xml")}), source).lacksSource());
        QCOMPARE(valueOf(loadHistory(project.root())).size(), 2);
    }

    void coverageGoesToTheCurrentRunAndNeverHidesItsMutants()
    {
        const SampleProject project;
        imported(project, {sampleReport("stryker.json")});
        QVERIFY(valueOf(tryImport(project, {sampleReport("stryker.json"), sampleReport("lcov.info")})).added
                == std::vector<qint64>{1});
        importedText(project, readFile(sampleReport("stryker.json")).replace("Killed", "Survived"));
        const RunState same = imported(project, {sampleReport("lcov.info")});
        QCOMPARE(countPath(same).mutationScore(), 0.0);
        QCOMPARE(countPath(same).coveredLines, 3);
        const RunState refreshed =
            importedText(project, readFile(sampleReport("lcov.info")).replace("DA:16,0", "DA:16,1"));
        QCOMPARE(countPath(refreshed).open(), 14);
        QCOMPARE(countPath(refreshed).coveredLines, 4);
        QCOMPARE(valueOf(loadHistory(project.root())).size(), 3);
    }

    void theRightSourceRepairsARunAndKeepsItsMarks()
    {
        const SampleProject project = SampleProject::fixture("with_pit");
        const QString source = "src/main/java/shop/Shipping.java";
        const QByteArray right = project.read(source);
        project.write(source, "// One line more\n" + right);
        const RunState shifted = imported(project, {sampleReport("pit.xml")});
        QVERIFY(shifted.files[0].lacksSource());
        valueOf(markMutant(project.root(), mutantOf(shifted.files[0], "changed conditional boundary", 10).id,
                           {Mark::Kind::Equivalent, "Never 20"}));
        project.write(source, right);
        QCOMPARE(mutantOf(imported(project, {sampleReport("pit.xml")}).files[0], "> → >=").standing(),
                 Standing::Equivalent);
        QCOMPARE(readMarks(project.root()).marks.size(), 1);
        QCOMPARE(valueOf(loadHistory(project.root())).at(0).counts.equivalent, 1);
    }

    void theSameReportWrittenAfterAnEditIsUpToDate()
    {
        const SampleProject project = SampleProject::fixture("with_pit");
        imported(project, {sampleReport("pit.xml")});
        project.append("src/main/java/shop/Shipping.java", "// The end\n");
        QCOMPARE(countPath(imported(project, {sampleReport("pit.xml")})).outOfDate, 18);
        QCOMPARE(countPath(importedText(project, readFile(sampleReport("pit.xml")))).outOfDate, 0);
    }

    void aFolderGivesItsReportsWithTheirOwnDate()
    {
        const Json outcomes = Json::parse(readFile(sampleReport("cargo-mutants.json")).toStdString());
        const SampleProject folder(
            {{"outcomes.json", toText(outcomes)},
             {"mutants.json", toText(Json::array({outcomes["outcomes"][1]["scenario"]["Mutant"]}))},
             {"stderr.out", ""},
             {"tsconfig.json", "{ // A comment\n}"}});
        const SampleProject project;
        const RunState state = imported(project, {folder.root()});
        QCOMPARE(state.info.started, QDateTime::fromString(outcomes["start_time"].get<QString>(), Qt::ISODateWithMs));
        QCOMPARE(state.files[0].mutants.size(), 9);
        QVERIFY(valueOf(tryImport(project, {folder.root() + "/outcomes.json"})).added.empty());
        folder.write("cut.json", readFile(sampleReport("stryker.json")).left(500));
        VERIFY_CONTAINS(errorOf(tryImport(project, {folder.root()})), "cut.json:1:501: the file ends");
    }

    void modulesWithTheSameClassStayApart()
    {
        const QByteArray source = SampleProject::fixture("with_pit").read("src/main/java/shop/Shipping.java");
        const QByteArray report = readFile(sampleReport("pit.xml"));
        const SampleProject project({{"m1/shop/Shipping.java", source}, {"m2/shop/Shipping.java", source}});
        for (const QString name : {"m", "unnamed"}) {
            const SampleProject artifacts(
                {{name + "1/mutations.xml", report + QByteArray(name.size(), ' ')},
                 {name + "2/mutations.xml", QByteArray(report).replace("KILLED", "SURVIVED")}});
            const RunState state = imported(project, {artifacts.root()});
            QCOMPARE(countPath(state).scored(), 36);
            QCOMPARE(countPath(state, "m1").detected(), name == "m" ? 7 : 0);
        }
    }

    void anotherProjectsReportStaysOutOfThisOne()
    {
        const SampleProject other(Files{{"src/lib.rs", "pub fn unrelated() {}\n"}});
        const SampleProject downloads(
            {{"a.json", readFile(sampleReport("cargo-mutants.json"))},
             {"b.json",
              readFile(sampleReport("cargo-mutants.json")).replace("cost", "area").replace("surcharge", "width")}});
        const QString first = valueOf(openReports(other.root(), {{downloads.root() + "/a.json"}}, m_unobserved)).root;
        QVERIFY(isLooseFolder(first));
        QVERIFY(valueOf(openReports(first, {{downloads.root() + "/b.json"}}, m_unobserved)).root != first);
    }

    void anExportCannotNameAMarksFile()
    {
        const RunState state = imported(SampleProject(), {sampleReport("pit.xml")});
        const SampleProject project(Files{
            {"edited.json", writeElementsReport(state).replace(state.files[0].mutants[0].id.toUtf8(), "../../stray")}});
        VERIFY_CONTAINS(errorOf(tryImport(project, {project.root() + "/edited.json"})), "none of ours");
    }

    void ourOwnExportsAreRestoredWholeAndMakeATrend()
    {
        const SampleProject original = SampleProject::fixture("with_mutmut");
        original.commit();
        const SampleProject nightly;
        const auto exportTo = [&](const QString& name) {
            nightly.write(name, valueOf(makeReport(original.root(), {ReportFormat::Elements})).content);
        };
        const RunState first = original.run({.isFullMatrix = true});
        valueOf(markMutant(original.root(), mutantOf(fileOf(first, "src/shop/shipping.py"), "> → >=").id,
                           {Mark::Kind::Equivalent, "Never 20"}));
        exportTo("b.json");
        original.append("tests/test_shipping.py", "\n\ndef test_limit():\n    assert cost(21) == 42\n");
        original.commit();
        const RunState second = original.run();
        exportTo("a.json");

        const SampleProject project;
        QCOMPARE(valueOf(tryImport(project, {nightly.root()})).added.size(), 2);
        QVERIFY(valueOf(tryImport(project, {nightly.root() + "/b.json"})).added.empty());
        QVERIFY(valueOf(tryImport(original, {nightly.root()})).added.empty());
        const std::vector<TrendPoint> trend = trendOf(valueOf(loadHistory(project.root())), {}, "trunk");
        QCOMPARE(trend.size(), 2);
        QCOMPARE(trend[0].run.commit, first.info.commit);
        QCOMPARE(trend[0].run.started, first.info.started);
        QCOMPARE(trend[1].counts, countPath(second));
        QCOMPARE(requireState(project.root()).info.commit, second.info.commit);

        const SampleProject alone;
        imported(alone, {nightly.root() + "/b.json"});
        QCOMPARE(writeElementsReport(requireState(alone.root(), 1)), nightly.read("b.json"));
    }

    void anImportSurvivesOurOwnExport()
    {
        for (const SampleProject& project : {SampleProject::fixture("with_pit"), SampleProject()}) {
            const QByteArray exported = writeElementsReport(imported(
                project, {sampleReport("pit.xml"), sampleReport("gremlins.json"), sampleReport("jacoco.xml")}));
            QCOMPARE(writeElementsReport(importedText(SampleProject(), exported)), exported);
        }
    }

    void measuringAddsCoverageAndScopeAndLeavesOurOwnRunsApart()
    {
        const SampleProject project = SampleProject::fixture("with_mutmut");
        // As mutmut leaves it.
        project.write("mutants/mutmut-stats.json", "{}");
        project.write("mutants/conftest.py", "raise SystemExit\n");
        project.write("pyproject.toml", project.read("pyproject.toml").replace("testpaths", "# testpaths"));
        const Counts own = countPath(project.run());
        QCOMPARE(eqsText(countPath(imported(project, {sampleReport("mutants")}))), "at most 38");
        const Counts counts = countPath(valueOf(measureProject(project.root(), {}, m_unobserved)));
        QCOMPARE(counts.mutationScore(), 3.0 / 8);
        QCOMPARE(counts.coverage(), own.coverage());
        QCOMPARE(counts.scopeCoverage(), 0.5);
        QCOMPARE(trendOf(valueOf(loadHistory(project.root())), "mutmut").at(0).counts.eqs(), counts.eqs());
        VERIFY_CONTAINS(errorOf(project.tryRun({.ids = {"0"}})), "only mutmut can judge");
        QCOMPARE(countPath(project.run({.only = {"src/shop/shipping.py:2"}})), own);

        imported(project, {sampleReport("mutants")});
        project.append("src/shop/shipping.py", "LIMIT = 1\n");
        VERIFY_CONTAINS(errorOf(measureProject(project.root(), {}, m_unobserved)), "is not as mutmut judged it");
    }

    void marksMadeWithoutAProjectMoveToIt()
    {
        const SampleProject downloads({{"mutations.xml", readFile(sampleReport("pit.xml"))}});
        const Imported loose = valueOf(openReports({}, {{downloads.root() + "/mutations.xml"}}, m_unobserved));
        QVERIFY(isLooseFolder(loose.root) && loose.state.files[0].lacksSource());
        const QString id = mutantOf(loose.state.files[0], "changed conditional boundary", 10).id;
        valueOf(markMutant(loose.root, id, {Mark::Kind::Accepted, "Nobody weighs 20", "Test"}));

        downloads.write("next.xml", downloads.read("mutations.xml") + '\n');
        const Imported next = valueOf(openReports({}, {{downloads.root() + "/next.xml"}}, m_unobserved));
        QCOMPARE(next.root, loose.root);
        QCOMPARE(countPath(next.state).accepted, 1);
        QVERIFY(!QFile::exists(downloads.root() + "/.mutalens"));

        VERIFY_CONTAINS(errorOf(moveToProject(loose.root, downloads.root(), m_unobserved)),
                        "Most of the report's files are not in");
        const SampleProject project = SampleProject::fixture("with_pit");
        const RunState state = valueOf(moveToProject(loose.root, project.root(), m_unobserved)).state;
        const Mutant& mutant = mutantOf(state.files[0], "> → >=");
        QCOMPARE(mutant.standing(), Standing::Accepted);
        QCOMPARE(mutant.marking.mark->author, "Test");
        QCOMPARE(readMarks(project.root()).marks.size(), 1);
        QCOMPARE(valueOf(loadHistory(project.root())).size(), 2);
        QVERIFY(!QFile::exists(loose.root));
    }

    void aCancelledImportStoresNothing() const
    {
        struct Canceller final : RunObserver {
            std::stop_source source;
            void phaseStarted(const QString& description) override
            {
                if (description.startsWith("Storing"))
                    source.request_stop();
            }
        } canceller;
        const SampleProject project;
        const Result<Imported> result =
            importReports(project.root(), {{sampleReport("pit.xml")}}, canceller, canceller.source.get_token());
        QCOMPARE(errorOf(result), "Cancelled.");
        QVERIFY(valueOf(loadHistory(project.root())).empty());
    }

private:
    RunObserver m_unobserved;
};

const bool kImportTest = registerTest<ImportTest>();

} // namespace mutalens::testing

#include "importtest.moc"
