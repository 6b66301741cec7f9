#include "core/base/files.h"
#include "tests/support/nodeproject.h"
#include "tests/support/registry.h"
#include "tests/support/verdicts.h"

#include <QDir>

namespace mutalens::testing {

/// What real projects do with their frameworks: builds, aliases, jsdom, mocks, fake timers, snapshots and the like.
class NodeFrameworkTest : public QObject
{
    Q_OBJECT

private slots:
    void worksWithoutSettings_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QString>("versions");
        for (const QString versions : {"current", "previous"}) {
            for (const QString name : {"jest_babel", "jest_ts", "vitest_ts"})
                QTest::newRow(qPrintable(name + u'-' + versions)) << name << versions;
        }
    }

    void worksWithoutSettings()
    {
        QFETCH(QString, name);
        QFETCH(QString, versions);
        const SampleProject project = SampleProject::fixture("node/" + name);
        linkNodeModules(project, versions);
        if (const QString snapshots = "test/__snapshots__/badge.test.js.snap";
            name == "jest_babel" && versions == "current")
            project.write(snapshots,
                          project.read(snapshots).replace("goo.gl/fbAQLP", "jestjs.io/docs/snapshot-testing"));
        const Files before = project.files();
        const RunState state = project.run({{.jobs = 2}});
        QCOMPARE(state.info.notices, QStringList());
        for (const TestCase& test : state.tests)
            QVERIFY2(!test.isLeftOut(), qPrintable(test.name + ": " + test.message));
        checkExpectations(state);
        // Only the type checker would reject this one.
        const QStringList ids =
            name == "jest_ts" ? QStringList{mutantOf(state.files.front(), R"("fast" → "")").id} : QStringList();
        checkAgainstPlainPatching(project, {.conditions = {.jobs = 2}, .ids = ids, .sample = 4});
        QVERIFY(project.files() == before);
    }

    void createReactAppStartsItsOwnJest()
    {
        if (!qEnvironmentVariableIsSet("MUTALENS_TEST_ALL"))
            QSKIP("`./dev test --all` installs its 1,500 packages.");
        const SampleProject project = SampleProject::fixture("node/create_react_app");
        project.execute("npm", {"install", "--silent", "--ignore-scripts", "--no-package-lock"});
        const RunState state = project.run({{.jobs = 2}});
        QCOMPARE(state.info.notices, QStringList());
        checkExpectations(state);
        checkAgainstPlainPatching(project, {.conditions = {.jobs = 2}, .sample = 4});
    }

    void workspacesLoadEachOthersMutatedBuilds_data()
    {
        QTest::addColumn<Confinement>("confinement");
        QTest::newRow("npm") << Confinement::Bubblewrap;
        QTest::newRow("pnpm") << Confinement::Landlock;
    }

    void workspacesLoadEachOthersMutatedBuilds()
    {
        QFETCH(Confinement, confinement);
        const RunConditions conditions{.jobs = 2, .sandbox = {confinement}};
        if (!attempt([&] { return chooseConfinement(conditions.sandbox); }))
            QSKIP("This kind of confinement is not available here.");
        const SampleProject project = SampleProject::fixture("node/workspaces");
        const bool isPnpm = QTest::currentDataTag() == QByteArray("pnpm");
        if (isPnpm) {
            project.write("package.json", R"({"scripts": {"test": "pnpm -r test"}})");
            project.write("pnpm-workspace.yaml",
                          "# All of them\r\npackages:\r\n  - 'packages/*'\r\ncatalog:\r\n  a: 1\r\n");
        }
        const QString scope = project.root() + (isPnpm ? "/packages/till" : "") + "/node_modules/@shop";
        makeFolder(scope);
        makeFolder(project.root() + "/node_modules");
        QVERIFY(QFile::link(QDir(scope).relativeFilePath(project.root() + "/packages/tax"), scope + "/tax"));
        QVERIFY(QFile::link(nodeModules("tools") + "/.bin", project.root() + "/node_modules/.bin"));
        // The build that is there must not be taken for the mutants'.
        project.execute(nodeModules("tools") + "/.bin/tsc", {"-b", "packages/tax"});

        const RunState state = project.run({conditions});
        QCOMPARE(state.info.notices, QStringList());
        QCOMPARE(state.files.size(), 2);
        checkExpectations(state);
        checkAgainstPlainPatching(project, {conditions});
    }
};

const bool kNodeFrameworkTest = registerTest<NodeFrameworkTest>();

} // namespace mutalens::testing

#include "nodeframeworktest.moc"
