#include "core/base/files.h"
#include "core/import/difference.h"
#include "core/languages/outlining.h"
#include "core/triage/mutantview.h"
#include "core/triage/wording.h"
#include "tests/support/importing.h"
#include "tests/support/registry.h"

#include <QTest>

#include <random>

namespace mutalens::testing {
namespace {

QStringList changesOn(const SourceFile& file, int firstLine, int lastLine)
{
    QStringList changes;
    for (const Mutant& mutant : file.mutants) {
        if (mutant.line >= firstLine && mutant.line <= lastLine)
            changes << changeText(file, mutant) + u' ' + verdictSymbol(mutant.outcome.verdict);
    }
    return changes;
}

} // namespace

class JoinTest : public QObject
{
    Q_OBJECT

private slots:
    void findsFilesWhateverMachineMadeTheReport_data()
    {
        QTest::addColumn<QString>("project");
        QTest::addColumn<QString>("reported");
        QTest::addColumn<QString>("found");
        QTest::newRow("another root") << "src/a.js a.js" << "/ci/job/src/a.js" << "src/a.js";
        QTest::newRow("Windows") << "src/Cart.cs" << R"(C:\Agent\SRC\cart.cs)" << "src/Cart.cs";
        QTest::newRow("source root") << "app/src/main/java/shop/A.java app/target/shop/A.java" << "shop/A.java"
                                     << "app/src/main/java/shop/A.java";
        QTest::newRow("module path") << "back/pkg/a.go back/main.go" << "example.org/m/pkg/a.go example.org/m/main.go"
                                     << "back/pkg/a.go back/main.go";
        QTest::newRow("its neighbours decide")
            << "x/src/i.ts y/src/i.ts y/src/b.ts" << "src/i.ts src/b.ts" << "y/src/i.ts y/src/b.ts";
        QTest::newRow("the report's place decides") << "api/src/i.ts web/src/i.ts" << "src/i.ts" << "web/src/i.ts";
        QTest::newRow("another package") << "packages/a/src/i.ts" << "src/i.ts" << "?src/i.ts";
        QTest::newRow("ambiguous") << "x/src/i.ts y/src/i.ts" << "src/i.ts" << "?src/i.ts";
        QTest::newRow("only the name") << "lib/util.h" << "/usr/include/util.h" << "?util.h";
        QTest::newRow("system header") << "util.h a.c b.c" << "/ci/a.c /ci/b.c /usr/include/util.h"
                                       << "a.c b.c ?usr/include/util.h";
        QTest::newRow("dependency") << "src/i.js" << "/ci/src/i.js /ci/node_modules/m/src/i.js"
                                    << "src/i.js ?node_modules/m/src/i.js";
        QTest::newRow("no project") << "other" << "/ci/x/src/a.js /ci/x/lib/b.js" << "?src/a.js ?lib/b.js";
    }

    void findsFilesWhateverMachineMadeTheReport()
    {
        QFETCH(QString, project);
        QFETCH(QString, reported);
        QFETCH(QString, found);
        PathMatcher matcher;
        matcher.add(project.split(u' '));
        QStringList paths;
        for (const PathMatcher::Match& match : matcher.match(reported.split(u' '), {"/ci/packages/b"}, "web/reports"))
            paths << (match.isFound ? "" : "?") + match.path;
        QCOMPARE(paths.join(u' '), found);
    }

    void readsNothingOutsideTheProject()
    {
        const SampleProject outside(Files{{"secret.c", "int secret;\n"}});
        const SampleProject project;
        QVERIFY(QFile::link(outside.root() + "/secret.c", project.root() + "/link.c")
                && QFile::link(outside.root(), project.root() + "/folder"));
        QByteArray report;
        for (const QString& path : QStringList{outside.root() + "/secret.c",
                                               QDir(project.root()).relativeFilePath(outside.root() + "/secret.c"),
                                               "link.c", "folder/secret.c"})
            report += "SF:" + path.toUtf8() + "\nDA:1,1\nend_of_record\n";
        const RunState state = importedText(project, report);
        QVERIFY(state.files.size() >= 3);
        QVERIFY(std::ranges::all_of(state.files,
                                    [](const SourceFile& file) { return file.text.isEmpty() && !file.isInProject; }));
    }

    void convertsEachToolsColumns()
    {
        const RunState stryker = imported(SampleProject(), {sampleReport("stryker.json")});
        QCOMPARE(mutantOf(stryker.files[0], "weight > 20 → weight >= 20").symbol, "cost");
        const RunState cargo =
            imported(SampleProject::fixture("with_cargo_mutants"), {sampleReport("cargo-mutants.json")});
        QCOMPARE(mutantOf(cargo.files[0], "> → >=").outcome.verdict, Verdict::Survived);
        QCOMPARE(changesOn(imported(SampleProject(), {sampleReport("infection.json")}).files[0], 1, 9),
                 QStringList{"> → >= ●"});
        const SampleProject project(
            {{"Sources/Cart.swift", "func f() {\r\n    log()\r\n    return größe > 2 && b\r\n}\r\n"},
             {"cart.go", "package shop\n\nfunc F(größe int) int {\n\tif 0 + größe > 20 {\n\t\treturn 1+2\n\t}\n}\n"}});
        QCOMPARE(changesOn(imported(project, {sampleReport("muter.json")}).files[0], 1, 9),
                 (QStringList{"log() removed ●", "> → < ✓", "&& → || ∞"}));
        QCOMPARE(changesOn(imported(project, {sampleReport("gremlins.json")}).files[0], 1, 9),
                 (QStringList{">: CONDITIONALS_BOUNDARY ●", ">: CONDITIONALS_NEGATION ✓", "INVERT_LOOPCTRL ¿",
                              "+: ARITHMETIC_BASE ○"}));
    }

    void findsPitsSpansOnlyWhereTheLineLeavesNoDoubt()
    {
        const RunState state = imported(SampleProject::fixture("with_pit"), {sampleReport("pit.xml")});
        const SourceFile& file = fileOf(state, "src/main/java/shop/Shipping.java");
        QCOMPARE(changesOn(file, 9, 10), (QStringList{"removed call to count ●", "> → >= ●", "> → <= ✓", "<= → < ✓",
                                                      "<= → > ✓", "express → !(express) ●"}));
        QCOMPARE(slice(file.text, file.mutants[0].span), "count()");
        // One of this line's two `+` joins strings, and line 17 has a lambda.
        QCOMPARE(mutantOf(file, "Replaced integer addition with subtraction", 21).precision, Mutant::Precision::Line);
        QCOMPARE(mutantOf(file, "negated conditional", 17).span.size(), 0);
        QCOMPARE(mutantOf(file, "negated conditional", 17).symbol, "Shipping.anyHeavy");
        QCOMPARE(mutantOf(file, "5 → 0").outcome.killedBy, "src/test/java/shop/ShippingTest.java::lightParcelsAreFlat");
    }

    void givesPitNoOperatorOfAnExpressionOnSeveralLines()
    {
        const SampleProject project(
            Files{{"U.java",
                   "class U {\n  String f(String p, int a) {\n    return p + p.substring(a\n      + 1);\n  }\n}\n"}});
        const RunState state = importedText(
            project,
            "<mutations><mutation status='KILLED'><sourceFile>U.java</sourceFile><mutatedClass>U</mutatedClass>"
            "<mutatedMethod>f</mutatedMethod><lineNumber>3</lineNumber><description>Replaced integer addition with "
            "subtraction</description></mutation></mutations>");
        QVERIFY(!state.files[0].lacksSource());
        QCOMPARE(state.files[0].mutants[0].precision, Mutant::Precision::Line);
    }

    void columnsAgreeWithQtOnAnyText()
    {
        std::mt19937 random(3); // NOLINT(cert-msc51-cpp)
        for (int round = 0; round < 500; ++round) {
            const QByteArray first = "é\n";
            QByteArray line;
            std::vector<int> ends{0};
            for (auto size = random() % 8; size > 0; --size)
                ends.push_back(static_cast<int>(
                    (line += std::array{"a", "é", "€", "📦", "\xE9 ", "\xA9"}.at(random() % 6)).size()));
            const LineIndex lines(first + line + "\nü");
            for (const int end : ends) {
                const QString before = QString::fromUtf8(line.left(end));
                const int offset = static_cast<int>(first.size()) + end;
                QCOMPARE(lines.positionAt(offset).column, before.size() + 1);
                QCOMPARE(lines.offsetAt({2, static_cast<int>(before.size()) + 1}), offset);
                QCOMPARE(lines.offsetAt({2, static_cast<int>(before.toUcs4().size()) + 1}, ColumnUnit::CodePoints),
                         offset);
            }
        }
    }

    void showsNoSourceThatTheReportDoesNotFit()
    {
        const SampleProject project = SampleProject::fixture("with_cargo_mutants");
        project.write("src/lib.rs", "\n\n\n" + project.read("src/lib.rs"));
        const RunState state = imported(project, {sampleReport("cargo-mutants.json")});
        QVERIFY(state.files[0].lacksSource());
        VERIFY_CONTAINS(state.info.notices.join(u'\n'), "changed since the report was made");
        QCOMPARE(countMethods(state.files[0])["surcharge"].detected(), 4);
        const SampleProject shorter(Files{{"src/lib.rs", "// A header\npub fn other() {}\n"},
                                          {"cart.go", "\n\n\n\tif weight + heavy + 20 {\n\t\treturn 12345\n"}});
        for (const char* report : {"cargo-mutants.json", "gremlins.json"})
            QVERIFY(imported(shorter, {sampleReport(report)}).files[0].lacksSource());
    }

    void findsMutmutsEditsInItsCopy()
    {
        const SampleProject project = SampleProject::fixture("with_mutmut");
        project.write("src/shop/shipping.py", project.read("src/shop/shipping.py").replace("\n", "\r\n"));
        const RunState state = imported(project, {sampleReport("mutants")});
        QCOMPARE(changesOn(state.files[0], 1, 99), (QStringList{"> → >= ●", "20 → 21 ●", "* → / ✓", "2 → 3 ✓",
                                                                "5 → 6 ✓", "weight → None ○", "< → <= ○", "1 → 2 ○"}));
        QCOMPARE(testsReaching(state, {0, 0}).size(), 2);
        const RunState withoutCopy = importedText(SampleProject::fixture("with_mutmut"),
                                                  readFile(sampleReport("mutants/src/shop/shipping.py.meta")));
        QCOMPARE(withoutCopy.files[0].mutants.back().precision, Mutant::Precision::Method);
        QCOMPARE(withoutCopy.files[0].mutants.back().line, 12);
    }

    void aDifferenceAlwaysSplicesBack()
    {
        QCOMPARE(differenceOf("f('', 1)", "f('XXXX', 1)").replacement, "'XXXX'");
        QCOMPARE(slice("f(a[0], a[1])", differenceOf("f(a[0], a[1])", "f(a[1])").span), "[0], a");
        std::mt19937 random(5); // NOLINT(cert-msc51-cpp)
        const auto text = [&] {
            QByteArray bytes;
            for (auto size = random() % 6; size > 0; --size)
                bytes += std::array{"a", " ", "<", "=", "é", "è", "(", ")", "'", "\\"}.at(random() % 10);
            return bytes;
        };
        for (int round = 0; round < 2000; ++round) {
            const QByteArray head = text();
            const QByteArray tail = text();
            const QByteArray original = head + text() + tail;
            const QByteArray changed = head + text() + tail;
            const Difference difference = differenceOf(original, changed);
            QCOMPARE(spliced(original, difference.span, difference.replacement), changed);
            QVERIFY(difference.replacement.isValidUtf8());
        }
    }

    void getsPastAVeryLongHeredocName()
    {
        SourceFile file{.path = "a.rb", .text = "def a\n  1\nend\nlog <<\"" + QByteArray(300, 'x') + "\"\n"};
        outlineLeniently(file);
        QCOMPARE(file.methods.size(), 1);
    }

    void findsMethodsAndWhatIsPublic_data()
    {
        QTest::addColumn<QByteArray>("code");
        QTest::addColumn<QString>("methods");
        const auto row = [](const char* path, const char* code, const char* methods) {
            QTest::newRow(path) << QByteArray(code) << methods;
        };
        row("module.js",
            "export function a() { function inner() { x(); } }\nconst b = () => 1, c = function () { x(); };\nexport { "
            "c };\n"
            "export default class K { constructor() { x(); } b() { x(); } #p() { x(); } f = () => 1; }\nclass H { c() "
            "{ x(); } }",
            "+a -b +c *K.constructor +K.b -K.#p +K.f -H.c");
        row("common.cjs",
            "function a() { x(); }\nfunction b() { x(); }\nexports.c = () => 1;\nmodule.exports = { a, d() { x(); } };",
            "+a -b +c +d");
        row("script.js", "function a() { x(); }\nK.prototype.b = function () { x(); };", "+a +b");
        row("a.ts",
            "export abstract class K<T> { private a(): T { return x; } public b() { x(); } abstract c(): void; "
            "protected d = () => 1; }",
            "-K.a +K.b -K.d");
        row("a.tsx", "export const View = () => <b>{1}</b>;\nfunction helper() { x(); }", "+View -helper");
        row("a.c",
            "static int a(void) { return 1; }\nchar **b(int x) { return 0; }\nint c(void);\nint d() { @ ( return 1; }",
            "-a +b +d");
        row("a.cpp",
            "class K { int a() { return 1; } public: K() { x(); } static int& b() { return y; } private: void c() { "
            "x(); } };\n"
            "struct S { bool operator==(S) const { return true; } };\nnamespace { void h() { x(); } }\nvoid K::d() { "
            "x(); }\nK::~K() { x(); }",
            "-K.a *K.K +K.b -K.c +S.operator== -h +K.d *K.~K");
        row("a.rb",
            "module M\n class K\n  def initialize; x; end\n  def a; x; end\n  private def b; x; end\n  def c; x; end\n "
            " private :c\n"
            "  private\n  def d; x; end\n  def self.e = 1\n end\n class L\n  def c; x; end\n end\nend\n",
            "*M.K.initialize +M.K.a -M.K.b -M.K.c -M.K.d +M.K.e +M.L.c");
        row("A.java",
            "class A { A() { x(); } public int a() { return 1; } void b() { x(); } private class P { public void c() { "
            "x(); } } }\n"
            "interface I { void d(); default void e() { x(); } }",
            "*A.A +A.a -A.b -A.P.c +I.e");
        row("a.rs",
            "pub fn a() -> u8 { 1 }\nfn b() { x(); }\nimpl<T> K<T> { pub fn c() { x(); } fn d() { x(); } }\nimpl Show "
            "for K { fn e() { x(); } }\n"
            "#[cfg(test)]\nmod tests { fn t() { x(); } }",
            "+a -b +K.c -K.d +K.e");
        row("A.cs",
            "class K { public K() { X(); } public int A() => 1; void B() { X(); } public int Auto { get; private set; "
            "}\n"
            "public int P { get { return 1; } private set { X(); } } void I.E() { X(); } private int f; int G() { "
            "return 1; } }",
            "*K.K +K.A -K.B +K.P +K.E -K.G");
        row("a.swift",
            "struct K {\n init() { x() }\n func a() -> Int { return 1 }\n private func b() { x() }\n var p: Int { 1 "
            "}\n}\n"
            "extension K {\n static func == (l: K, r: K) -> Bool { true }\n}\nprivate class H {\n func c() { x() "
            "}\n}\n",
            "*K.init +K.a -K.b +K.p +K.== -H.c");
        row("a.scala",
            "object K {\n def a = 1\n private def b(): Unit = { x() }\n def abstracted: Int\n}\nprivate class H { def "
            "c = 1 }\n",
            "+K.a -K.b -H.c");
    }

    void findsMethodsAndWhatIsPublic()
    {
        QFETCH(QByteArray, code);
        QFETCH(QString, methods);
        SourceFile file{.path = QTest::currentDataTag(), .text = code};
        outlineLeniently(file);
        QStringList found;
        for (size_t index = 0; const MethodScore& score : scoreMethods(file)) {
            const Method& method = file.methods[index++];
            found << QStringView(u"+-*")[static_cast<int>(method.kind)] + method.qualifiedName();
            QVERIFY2(score.statements > 0, qPrintable(method.name));
        }
        QCOMPARE(found.join(u' '), methods);
    }
};

const bool kJoinTest = registerTest<JoinTest>();

} // namespace mutalens::testing

#include "jointest.moc"
