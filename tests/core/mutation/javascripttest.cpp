#include "core/base/files.h"
#include "core/base/json.h"
#include "core/languages/javascript/javascriptweaver.h"
#include "core/languages/languagepack.h"
#include "core/triage/mutantview.h"
#include "tests/support/nodeproject.h"
#include "tests/support/registry.h"

#include <random>

namespace mutalens::testing {

class JavaScriptTest : public QObject
{
    Q_OBJECT

    static SourceFile mutated(const QByteArray& source, const QString& path = "a.tsx")
    {
        return analyseFile(path, source, {}, IgnoreRules()).source;
    }

    static QString changesOf(const QByteArray& source)
    {
        const SourceFile file = mutated(source);
        QStringList changes;
        for (const Mutant& mutant : file.mutants) {
            if (mutant.outcome.verdict != Verdict::Ignored)
                changes << changeText(file, mutant);
        }
        return changes.join("; ");
    }

    /// Seeded, and full of the places where precedence, spacing and missing semicolons go wrong.
    static QByteArray randomCode(std::mt19937& random, int depth, bool isStatement)
    {
        static const QByteArrayList leaves{"a",   "b",  "0",   "1",   "true",    "null",
                                           "'s'", "``", "[a]", "o.k", "o?.n?.k", "/^s+$/"};
        static const QByteArrayList expressions{"@ + @",
                                                "@+-b",
                                                "@*@",
                                                "(@ < @)",
                                                "(@ === @)",
                                                "(@ && @ || @)",
                                                "((@) ?? (@) ?? (@))",
                                                "!(@)",
                                                "(@ ? @ : @)",
                                                "(() => (@))()",
                                                "Math.min(@, @)",
                                                "`${@}`.trim()",
                                                "(b += @)",
                                                "({k: @}).k",
                                                "a++",
                                                "[...function* () { yield @ }()]"};
        static const QByteArrayList statements{"log(@)\n",
                                               "o.k = @\n",
                                               "if (@) #else #",
                                               "if (@) {##} // why\n",
                                               "for (const c of [a, b]) #",
                                               "switch (@) { case 0: #default: #}\n",
                                               "try {#} finally {#}\n",
                                               "x: do {#} while (null)\n",
                                               "{ { var v = @ }\nlog(v) }\n"};
        const QByteArrayList& shapes = isStatement ? statements : depth == 0 ? leaves : expressions;
        QByteArray text;
        for (const char character :
             shapes[static_cast<qsizetype>(random() % (isStatement && depth == 0 ? 2 : shapes.size()))]) {
            const int inner = depth == 0 ? 0 : static_cast<int>(random() % depth);
            text += character == '@' || character == '#' ? randomCode(random, inner, character == '#')
                                                         : QByteArray(1, character);
        }
        return text.replace("x: ", "x" + QByteArray::number(depth) + ": ");
    }

private slots:
    void operators_data()
    {
        QTest::addColumn<QString>("changes");
        const auto row = [](const char* source, const char* changes) { QTest::newRow(source) << changes; };
        row("x = a < b", "a < b → true; a < b → false; < → <=; < → >=");
        row("x = a % b + -c", "% → *; + → -; - → +");
        row("x = 'a' + b", "'a' → ''");
        row("x ?\?= a ?? b", "?\?= → &&=; ?? → &&");
        row("x = a ?? b ?? c", "a ?? b ?? c → ((a ?? b) && c); a ?? b → ((a) && b)");
        row("if (a === b && !c) ;",
            "a === b && !c → true; a === b && !c → false; a === b → true; === → !==; && → ||; ! removed");
        row("while (a) i++", "a → false; ++ → --");
        row("for (;;) { f; break } switch (a) { default: f; break }",
            "f; break removed; break → continue; f; break removed");
        row("x = a ? b : c", "a → true; a → false; b : c → c : b");
        row("x = [8, true, ``, []]",
            "[8, true, ``, []] → []; 8 → 7; 8 → 9; true → false; `` → `mutalens`; [] → [\"mutalens\"]");
        row("x = { a: new Array(b) }", "{ a: new Array(b) } → {}; (b) → ()");
        row("x = a?.b?.[c]?.()", "?. → .; ?. removed; ?. removed");
        row("x = a.trim().startsWith(b)", "a.trim() → a; startsWith → endsWith");
        row(R"(x = /^\d+[a$](?=\$)/)",
            R"(^\d+[a$](?=\$) → \d+[a$](?=\$); ^\d+[a$](?=\$) → ^\d[a$](?=\$); ^\d+[a$](?=\$) → ^\d+[^a$](?=\$); )"
            R"(^\d+[a$](?=\$) → ^\d+[a$](?!\$); ^\d+[a$](?=\$) → ^\D+[a$](?=\$))");
        row("function f() { g(); throw e }", "body removed; g(); removed; throw e removed");
        row("const f = () => a; x = [].map(() => b)", "body removed; [] → [\"mutalens\"]; b → undefined");
        row("switch (a) { case b: f(); default: }", "f(); removed");
        row("import a from 'a'; x = require('b'); export * from 'c'; 'use strict'", "");
        row("type A = 'a' | 1; enum B { C = 1 } declare const d = 2; let e: Array<true> = f as 'g'", "");
        row("x = <a b='c' d={1n}>{css`e`}</a>", "");
        row("x = <a href='?a&b'>Q & A {c & d}</a>", "& → |");
        row("export type * from 'a'; export { b } from 'b' with { type: 'json' }; interface C<in out T> {}", "");
        row("let a: import('a').B<string>[] = g<typeof import('c')>()", "");
        row("logger.info('a'); assert(a < b)", "");
        row("/* istanbul ignore next */ x = true\ny = false", "false → true");
        row("// Stryker disable next-line all: why\nx = true\ny = false", "false → true");
        row("// Stryker disable all\n// Stryker restore BooleanLiteral\nx = [true]", "true → false");
        row("// Stryker disable ArrayDeclaration, stringliteral\nx = { a: ['b'] }\n// Stryker restore all\ny = 'c'",
            "{ a: ['b'] } → {}; 'c' → ''");
        row("x = 1 // mutalens: ignore", "");
    }

    void operators() { QTEST(changesOf(QTest::currentDataTag()), "changes"); }

    void idsSurviveFormatting()
    {
        const auto idsOf = [](const QByteArray& source) {
            QStringList ids;
            std::ranges::transform(mutated(source, "a.js").mutants, std::back_inserter(ids), &Mutant::id);
            return ids;
        };
        const QStringList ids = idsOf("function f(a){if(a>1)return g('x',[a])}");
        QCOMPARE(ids.size(), 10);
        QCOMPARE(idsOf("// New\r\nfunction f(a) {\r\n  if ((a) > 1)\r\n    return g(\"x\", [a,],);\r\n}\r\n"), ids);
    }

    void aSwitchComputesWhatThePatchComputes()
    {
        const SampleProject folder;
        extractResources(":/languages/javascript/shim", folder.root() + kNodeShimFolder);
        std::mt19937 random(6); // NOLINT(cert-msc51-cpp)
        Json cases = Json::array();
        for (int round = 0; round < 150; ++round) {
            const QByteArray source = "var f = function (a, b, o, log) {\n" + randomCode(random, 3, true)
                                      + randomCode(random, 3, true) + "}\n";
            Program program;
            program.add(analyseFile("a.js", source, {}, IgnoreRules()));
            const ProgramFile& file = program.files.front();
            Json patches = {{0, source}};
            for (int index = 0; index < std::ssize(file.source.mutants); ++index) {
                const Mutant& mutant = file.source.mutants[index];
                if (file.mutations.plans[index].site >= 0)
                    patches.push_back({file.switchNumber(index), spliced(source, mutant.span, mutant.replacement)});
            }
            cases.push_back({{"switches", weaveJavaScript(program, file, Weave::Switches, folder.root())},
                             {"probes", weaveJavaScript(program, file, Weave::Probes, folder.root())},
                             {"patches", patches}});
        }
        folder.write("cases.json", toText(cases));
        folder.write("compare.js", R"(
            const { runtime } = require("mutalens/runtime.cjs");
            runtime.isHost = true;
            const behaviour = (code) => {
              const f = new Function(code + "\nreturn f")(), seen = [];
              for (const [a, b] of [[0, 1], [2, 2], ["s", null]]) {
                const o = { k: a };
                try { seen.push(f(a, b, o, (value) => seen.push(value)), o); } catch (error) { seen.push(error.name); }
              }
              return require("util").inspect(seen, { depth: 9 });
            };
            let count = 0;
            for (const { switches, probes, patches } of require("./cases.json")) {
              runtime.take();
              for (const [number, patched] of patches) {
                runtime.on = number;
                for (const woven of number ? [switches] : [switches, probes])
                  require("assert").equal(behaviour(woven), behaviour(patched), patched + behaviour(patched) + behaviour(woven));
                count++;
              }
            }
            console.log(count);)");
        QVERIFY(folder.execute(nodeModules("previous") + "/.bin/node", {"compare.js"}).trimmed().toInt() > 1000);
    }
};

const bool kJavaScriptTest = registerTest<JavaScriptTest>();

} // namespace mutalens::testing

#include "javascripttest.moc"
