#include "core/project/project.h"
#include "tests/support/registry.h"
#include "tests/support/sampleproject.h"

namespace mutalens::testing {

class NodeDetectionTest : public QObject
{
    Q_OBJECT

    /// Backticks stand for double quotes, since moc loses its way in raw strings.
    static Project opened(const QByteArray& manifest, const QString& paths, Files files = {})
    {
        files["package.json"] = manifest;
        for (const QString& path : paths.split(u' '))
            files[path] = "x = 1\n";
        for (auto& [path, text] : files)
            text.replace('`', '"');
        return valueOf(openProject(SampleProject(files).root()));
    }

private slots:
    void commands_data()
    {
        QTest::addColumn<QString>("expected");
        const auto row = [](const char* scripts, const char* expected) { QTest::newRow(scripts) << expected; };
        row("`test`: `jest`", "npx jest");
        row("`test`: `nyc --reporter lcov mocha -r x 'a b/**' | tee log`", "npx mocha -r x 'a b/**'");
        row("`pretest`: `npm run build`, `build`: `tsc -p .`, `test`: `eslint . && mocha && tsd`",
            "tsc -p . && npx mocha");
        row("`test`: `react-scripts test --env=node`", "npx react-scripts test --env=node");
        row("`test`: `run-s lint test:*`, `lint`: `x`, `test:a`: `vitest run`", "npx vitest run");
        row("`test`: `cross-env A=b yarn unit -t x`, `unit`: `jest`", "A=b npx jest -t x");
        row("`test`: `node --experimental-vm-modules node_modules/jest/bin/jest.js`",
            "node --experimental-vm-modules node_modules/.bin/jest");
        row("`test`: `c8 node --import tsx --test --test-reporter spec t`", "node --import tsx --test t");
        row("`test`: `export A=b && cd x && mocha`", "(cd ./x && A=b npx mocha)");
        row("`test`: `npm run test:formatters && node e2e.js && codecov`, `test:formatters`: `jest`",
            "node e2e.js && npx jest");
        row("`test`: `ava`", "CI=true npm test");
        row("`test`: `npm test`", "CI=true npm test");
    }

    void commands()
    {
        QTEST(opened("{`scripts`: {" + QByteArray(QTest::currentDataTag()) + "}}", "a.js").testCommand, "expected");
    }

    void sources_data()
    {
        QTest::addColumn<QByteArray>("manifest");
        QTest::addColumn<QString>("paths");
        QTest::addColumn<QString>("expected");
        const auto row = [](const char* name, const char* manifest, const char* paths, const char* expected) {
            QTest::newRow(name) << QByteArray(manifest) << paths << expected;
        };
        row("src", "{}", "src/a.tsx src/a.spec.ts src/a.d.ts src/__mocks__/a.js lib/a.js vite.config.ts", "src/a.tsx");
        row("published", "{`files`: [`lib/*.js`, `dist`], `main`: `./index.js`}",
            "index.js lib/a.js dist/a.js other.js", "index.js lib/a.js");
        row("TypeScript in lib", "{}", "src/demo.ts lib/a.ts lib/a.test.ts", "lib/a.ts src/demo.ts");
        row("names", "\xEF\xBB\xBF{}\r\n", "a.mjs a.min.js .eslintrc.js test/a.js examples/a.js", "a.mjs");
        row("coverage", "{`jest`: {`collectCoverageFrom`: [`src/**/*.{js,ts}`, `!**/main.*`]}}", "src/a.ts src/main.ts",
            "src/a.ts");
        row("odd values", "{`files`: 1, `scripts`: [], `workspaces`: {}, `jest`: null}", "a.js", "a.js");
        row("tested Python", "{}", "a.py test_a.py static/a.js", "a.py");
        row("a Python helper", "{}", "gen.py test/fixture.py a.js a.test.js", "a.js");
        row("broken, but not ours", "{,", "a.py test_a.py static/a.js", "a.py");
    }

    void sources()
    {
        QFETCH(QByteArray, manifest);
        QFETCH(QString, paths);
        QTEST(opened(manifest, paths).sources.paths.join(u' '), "expected");
    }

    void aFolderWithSourcesIsNotListedAsLeftOut()
    {
        const Project project = opened("{}", "src/a.js src/a.test.js src/__tests__/b.js test/x/a.js test/y/a.js");
        QCOMPARE(leftOutPlaces(project.sources).at("tests").join(u' '), "src/__tests__/ src/a.test.js test/");
    }

    void strykersPatternsComeFirst()
    {
        const Files settings{
            {"stryker.conf.json",
             "{`mutate`: [`{src,lib}\\\\**\\\\!(*.+(s|S)ample).+(js|ts)`, `!lib/old/**`, `b.js:1-9`]}"}};
        const Project project = opened("{}", "src/a.ts src/a.Sample.ts lib/x/a.js lib/old/a.js a.js b.js", settings);
        QCOMPARE(project.sources.paths.join(u' '), "b.js lib/x/a.js src/a.ts");
        QCOMPARE(project.sources.accordingTo, "stryker.conf.json");
    }

    void problemsNameTheirCause()
    {
        VERIFY_CONTAINS(opened("{}", "a.js").problem, "no `test` script");
        VERIFY_CONTAINS(opened("{`devDependencies`: {`vitest`: `5`}}", "a.js").problem, "vitest is in no node_modules");
        VERIFY_CONTAINS(errorOf(openProject(SampleProject({{"package.json", "{\n,"}, {"a.js", ""}}).root())),
                        "package.json is not valid JSON: parse error at line 2");
    }
};

const bool kNodeDetectionTest = registerTest<NodeDetectionTest>();

} // namespace mutalens::testing

#include "nodedetectiontest.moc"
