#include "core/project/launching.h"
#include "core/triage/mutantview.h"
#include "tests/support/importing.h"
#include "tests/support/registry.h"

#include <QTest>

namespace mutalens::testing {
namespace {

struct OutputLog final : RunObserver {
    QString text;
    QString cancelsAt;
    std::stop_source source;

    void printed(const QString& lines) override
    {
        text += lines + u'\n';
        if (!cancelsAt.isEmpty() && lines.endsWith(cancelsAt))
            source.request_stop();
    }
};

void installScript(const SampleProject& project, const QByteArray& script)
{
    project.write("node_modules/.bin/stryker", "#!/bin/sh\n" + script);
    QFile::setPermissions(project.root() + "/node_modules/.bin/stryker", QFile::ReadOwner | QFile::ExeOwner);
}

} // namespace

class LaunchTest : public QObject
{
    Q_OBJECT

private slots:
    void runsTheRealTool_data()
    {
        QTest::addColumn<QString>("output");
        QTest::addColumn<QString>("survivor");
        QTest::newRow("mutmut") << "mutations/second" << "> → >=";
        QTest::newRow("stryker") << "Initial test run succeeded" << "weight > 20 → weight >= 20";
        QTest::newRow("pit") << "BUILD SUCCESS" << "> → >=";
        QTest::newRow("cargo-mutants") << "9 mutants tested" << "> → >=";
    }

    void runsTheRealTool()
    {
        QFETCH(QString, output);
        QFETCH(QString, survivor);
        const QString tool = QTest::currentDataTag();
        if (tool != "mutmut" && !qEnvironmentVariableIsSet("MUTALENS_TEST_ALL"))
            QSKIP("`./dev test --all` installs this tool.");
        const SampleProject project = SampleProject::fixture("with_" + QString(tool).replace(u'-', u'_'));
        if (tool == "stryker")
            project.execute("npm", {"install", "--silent", "--ignore-scripts", "--no-package-lock"});
        // PIT finds no tests under the sample project's awkward name.
        const QString root = QFileInfo(project.root()).path() + "/plain";
        QVERIFY(QDir().rename(project.root(), root));
        OutputLog log;
        const Result<Imported> result = runTool(root, tool, 2, log);
        QVERIFY2(result, qPrintable(errorOf(result) + log.text));
        VERIFY_CONTAINS(log.text, output);
        QVERIFY(!log.text.contains(u'\x1b'));
        QCOMPARE(mutantOf(result->state.files.at(0), survivor).outcome.verdict, Verdict::Survived);
        QVERIFY(result->state.info.seconds > 0);
    }

    void neverTakesAnEarlierReportForTheResult()
    {
        const SampleProject project;
        OutputLog log;
        VERIFY_CONTAINS(errorOf(runTool(project.root(), "stryker", 0, log)), "StrykerJS is not installed");
        VERIFY_CONTAINS(errorOf(runTool(project.root(), "striker", 0, log)), "stryker");
        project.write("reports/mutation/mutation.json", "{\"thresholds\": {}, \"files\": {}}");
        installScript(project, "echo The tests are red; exit 1");
        const Result<Imported> result = runTool(project.root(), "stryker", 0, log);
        VERIFY_CONTAINS(errorOf(result), "wrote no report");
        QCOMPARE(result.error().kind, Error::Kind::TestsCannotRun);
        VERIFY_CONTAINS(log.text, "The tests are red");
    }

    void cancellingLetsTheToolTidyUpAndLeavesNoProcess()
    {
        const SampleProject project;
        installScript(project, "trap 'echo > restored; exit 1' INT\nLAUNCH_TEST=1 setsid sleep 600 &\necho "
                               "started\nwhile :; do sleep 1; done");
        OutputLog log;
        log.cancelsAt = "started";
        QCOMPARE(errorOf(runTool(project.root(), "stryker", 0, log, log.source.get_token())), "Cancelled.");
        QVERIFY(QFile::exists(project.root() + "/restored"));
        QCOMPARE(processesWith("LAUNCH_TEST=1"), QStringList());
    }
};

const bool kLaunchTest = registerTest<LaunchTest>();

} // namespace mutalens::testing

#include "launchtest.moc"
