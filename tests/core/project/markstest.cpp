#include "core/formats/elementsreport.h"
#include "core/formats/summaryreport.h"
#include "core/languages/languagepack.h"
#include "core/marks/matching.h"
#include "core/project/marking.h"
#include "core/project/project.h"
#include "core/triage/mutantview.h"
#include "tests/support/registry.h"
#include "tests/support/sampleproject.h"

#include <random>

namespace mutalens::testing {

/// Marks follow their mutants, and are never lost or misplaced.
class MarksTest : public QObject
{
    Q_OBJECT

    static constexpr auto kCheck = "def check(a):\n    if a < 8:\n        return 'short'\n    return a * 2\n";

    /// With every mutant a survivor.
    static RunState stateOf(const Files& files)
    {
        RunState state;
        for (const auto& [path, text] : files) {
            state.files.push_back(analyseFile(path, text, {}, IgnoreRules()).source);
            for (Mutant& mutant : state.files.back().mutants) {
                if (mutant.outcome.verdict == Verdict::Pending)
                    mutant.outcome.verdict = Verdict::Survived;
            }
        }
        return state;
    }

    static MutantRef refOf(const RunState& state, const QString& change, int line = 0, int file = 0)
    {
        return {file, static_cast<int>(&mutantOf(state.files[file], change, line) - state.files[file].mutants.data())};
    }

    /// By way of the files' text.
    static void apply(RunState& state, const MarkChange& change)
    {
        MarkFiles files = state.markFiles;
        change.applyTo(files);
        for (auto& [name, mark] : files.marks)
            mark = std::make_shared<Mark>(parseMark(name, mark->fileContent));
        attachMarks(state, files);
    }

    static QString whereIs(const RunState& state, const PlacedMark& placed)
    {
        QStringList words{placed.isCertain ? "certain" : "review"};
        for (const MutantRef ref : placed.mutants)
            words << state.files[ref.file].path + u':' + QString::number(state.mutant(ref).line);
        return words.join(u' ');
    }

    static Files shop()
    {
        return {{"shop.py", "LIMIT = 8\ndef big(a):\n    return a > LIMIT\n"},
                {"test_shop.py", "import shop\ndef test(): assert shop.big(20) and not shop.big(0)\n"}};
    }

    struct Function {
        /// Stays the same through every edit.
        int identity = 0;
        QString file;
        QByteArray name;
        /// Few values, so that methods are often alike.
        int shape = 0;
        bool isEdited = false;
        bool isRenamed = false;
        bool isMoved = false;
    };

    static Files render(const std::vector<Function>& functions, std::mt19937& random)
    {
        Files files;
        const auto either = [&](const char* one, const char* other) {
            return QByteArray(random() % 2 == 0 ? one : other);
        };
        for (const Function& function : functions) {
            const QByteArray indent = either("    ", "\t");
            const QByteArray limit = QByteArray::number(function.shape) + (function.isEdited ? "00" : "");
            files[function.file] += either("\n", "# Why.\n\n") + "def " + function.name
                                    + either("(a, b):\n", "(\n  a,\n  b,\n):  # Two.\n") + either("", "\n") + indent
                                    + either("if a < b: return 0\n", "if (a<b):  return (0)\n") + indent
                                    + either("if a < b: return ['x', 0]\n", "if a < b: return [\n\"x\",\n 0,\n]\n")
                                    + indent + "return a < " + limit + "\n";
        }
        return files;
    }

private slots:
    void aMarkAfterAnEdit_data()
    {
        QTest::addColumn<Files>("edited");
        QTest::addColumn<QString>("expected");
        const QByteArray check = kCheck;
        const auto changed = [&](const char* from, const char* to) { return QByteArray(check).replace(from, to); };
        QTest::newRow("lines above") << Files{{"a.py", "import os\n\n" + check}} << "certain a.py:4";
        QTest::newRow("formatted") << Files{{"a.py", "\xEF\xBB\xBF"
                                                     "def check(a,):\r\n\t\"\"\"New.\"\"\"\r\n\tif (a<8): return "
                                                     "\"short\"  # Why.\r\n\treturn (a * 2)"}}
                                   << "certain a.py:3";
        QTest::newRow("renamed") << Files{{"a.py", changed("check", "test_length")}} << "certain a.py:2";
        QTest::newRow("put in a class") << Files{{"a.py", "class A:\n " + changed("\n", "\n ")}} << "certain a.py:3";
        QTest::newRow("moved") << Files{{"lib/b.py", check}} << "certain lib/b.py:2";
        QTest::newRow("copied") << Files{{"a.py", changed("check", "copy") + check}} << "certain a.py:6";
        QTest::newRow("a number changed") << Files{{"a.py", changed("* 2", "* 3")}} << "review a.py:2";
        QTest::newRow("an integer became real") << Files{{"a.py", changed("* 2", "* 2.0")}} << "review a.py:2";
        QTest::newRow("only indented") << Files{{"a.py", changed("    return a", "        return a")}}
                                       << "review a.py:2";
        QTest::newRow("text became bytes") << Files{{"a.py", changed("'short'", "b'short'")}} << "review a.py:2";
        QTest::newRow("became a tuple") << Files{{"a.py", changed("* 2", "* 2,")}} << "review a.py:2";
        QTest::newRow("decorated") << Files{{"a.py", "@cache\n" + check}} << "review a.py:3";
        QTest::newRow("changed, and its old code copied")
            << Files{{"a.py", changed("* 2", "* 3") + changed("check", "old")}} << "review a.py:2";
        QTest::newRow("moved and renamed") << Files{{"b.py", changed("check", "other")}} << "review b.py:2";
        QTest::newRow("split in two") << Files{{"b.py", check}, {"c.py", check}} << "review b.py:2 c.py:2";
        QTest::newRow("defined twice") << Files{{"a.py", check + check}} << "review a.py:2 a.py:6";
        QTest::newRow("deleted") << Files{{"a.py", "def other(b): return b < 1\n"}} << "review";
    }

    void aMarkAfterAnEdit()
    {
        QFETCH(Files, edited);
        QFETCH(QString, expected);
        RunState before = stateOf({{"a.py", kCheck}});
        apply(before, planDecision(before, {refOf(before, "< → <=")}, {Mark::Kind::Equivalent, "Why", "Tester"}));
        RunState after = stateOf(edited);
        attachMarks(after, before.markFiles);
        QCOMPARE(whereIs(after, after.marks.at(0)), expected);
        QCOMPARE(countPath(after).equivalent, expected.startsWith("certain") ? 1 : 0);
        if (after.marks[0].isCertain || after.marks[0].mutants.empty())
            return;

        const MutantRef chosen = after.marks[0].mutants.back();
        apply(after, planConfirmation(after, {chosen}, "Reviewer"));
        QCOMPARE(after.marks.size(), 1);
        QVERIFY(after.marks[0].isCertain && after.marks[0].mutants == std::vector{chosen});
        QCOMPARE(after.marks[0].mark->reason, "Why");
    }

    void groupingAndPunctuationAreCode()
    {
        const auto code = [](const QByteArray& body) {
            return stateOf({{"a.py", "def f(a, b):\n    return " + body + "\n"}}).files[0].mutants[0].anchor.code;
        };
        QSet<quint64> codes;
        const QByteArrayList bodies{"(a + b) * 2", "a + b * 2", "g(a, b)", "g((a, b))", "g(a)(b)", "g(ab)",  "g",
                                    "g()",         "','",       "';'",     "f'{a},'",   "f'{a};'", "[a, b]", "[(a, b)]",
                                    "r'\\n'",      "a[b]",      "a[b,]",   "r'\\\"'",   "r'\"'",   "'\\n'"};
        for (const QByteArray& body : bodies)
            codes << code(body);
        QCOMPARE(codes.size(), bodies.size());
    }

    void outsideMethodsOnlyTheStatementCounts()
    {
        RunState before = stateOf({{"a.py", "A = 8\nif A > 1:\n    B = 2\n"}});
        apply(before, planDecision(before, {refOf(before, "8 → 7")}, {Mark::Kind::NeedsTest}));
        apply(before, planDecision(before, {refOf(before, "> → >=")}, {Mark::Kind::NeedsTest}));
        RunState after = stateOf({{"a.py", "C = 8\nA = 8 + 1\nif A > 1:\n    B = 3\n"}});
        attachMarks(after, before.markFiles);
        QCOMPARE(after.mutant(refOf(after, "8 → 7", 1)).standing(), Standing::Unmarked);
        QCOMPARE(after.mutant(refOf(after, "8 → 7", 2)).standing(), Standing::ToReview);
        QCOMPARE(after.mutant(refOf(after, "> → >=")).standing(), Standing::NeedsTest);
    }

    void confirmingOneMarkLeavesItsTwin()
    {
        const QByteArray twice = "def f(a):\n    if a:\n        return 0\n    return 0\n";
        RunState before = stateOf({{"a.py", twice}});
        apply(before, planDecision(before, {refOf(before, "0 → 1", 3)}, {Mark::Kind::Equivalent, "First"}));
        apply(before, planDecision(before, {refOf(before, "0 → 1", 4)}, {Mark::Kind::Equivalent, "Second"}));
        RunState after = stateOf({{"a.py", QByteArray(twice).replace("if a", "if not a")}});
        attachMarks(after, before.markFiles);
        for (const auto& [line, reason] : {std::pair(3, "First"), std::pair(4, "Second")}) {
            apply(after, planConfirmation(after, {refOf(after, "0 → 1", line)}, {}));
            QCOMPARE(after.marks.size(), 2);
            QCOMPARE(countPath(after).equivalent, line - 2);
            QCOMPARE(after.mutant(refOf(after, "0 → 1", line)).marking.mark->reason, reason);
        }
    }

    void aDoubtfulMarkKeepsToItsLineAndOffCommonplaceCode()
    {
        RunState before = stateOf({{"a.py", "def retries(): return 3\nT = [\n ('a', 1),\n ('b', 1),\n]\n"}});
        apply(before,
              planDecision(before, {refOf(before, "3 → 4"), refOf(before, "1 → 2", 4)}, {Mark::Kind::Accepted, "Why"}));
        RunState after = stateOf({{"a.py", "def admins(): return 3\nT = [\n ('c', 1),\n ('a', 1),\n ('b', 1),\n]\n"}});
        attachMarks(after, before.markFiles);
        QStringList places{whereIs(after, after.marks.at(0)), whereIs(after, after.marks.at(1))};
        places.sort();
        QCOMPARE(places, QStringList({"review a.py:1", "review a.py:5"}));
    }

    void storedAnchorsStayValid()
    {
        RunState state = stateOf({{"a.py", kCheck}});
        const QByteArray file = "format = \"1\"\nmark = \"accepted\"\nreason = \"Why\"\nauthor = \"Tester\"\ndate = "
                                "\"2027-01-04T10:00:00Z\"\n"
                                "[mutant]\nid = \"0\"\npath = \"a.py\"\nsymbol = \"check\"\nanchor = "
                                "\"dba5019d7ff3ca79 c6c76b8e17377f97 6c0b704e7a6a07b9 6 0/1/1/1\"\n";
        attachMarks(state, {{{"x.toml", std::make_shared<Mark>(parseMark("x.toml", file))}}});
        QCOMPARE(state.mutant(refOf(state, "< → <=")).standing(), Standing::Accepted);
    }

    void randomEditsLoseAndMisplaceNothing()
    {
        std::mt19937 random(20270104);
        int followed = 0;
        int doubted = 0;
        for (int round = 0; round < 150; ++round) {
            std::vector<Function> functions;
            functions.reserve(6);
            for (int identity = 0; identity < 6; ++identity)
                functions.push_back({identity, random() % 2 == 0 ? "a.py" : "b.py", "f" + QByteArray::number(identity),
                                     1 + static_cast<int>(random() % 5)});
            const std::vector<Function> original = functions;
            const auto identify = [](const RunState& state, const std::vector<Function>& all, MutantRef ref) {
                const SourceFile& file = state.files[ref.file];
                const Mutant& mutant = state.mutant(ref);
                const auto first = std::ranges::find(file.mutants, mutant.method, &Mutant::method);
                return QString("%1 %2")
                    .arg(std::ranges::find(all, mutant.symbol.toUtf8(), &Function::name)->identity)
                    .arg(&mutant - &*first);
            };
            RunState before = stateOf(render(functions, random));
            for (const MutantRef ref :
                 before.select([&](const SourceFile&, const Mutant&) { return random() % 12 == 0; }))
                apply(before, planDecision(before, {ref}, {Mark::Kind::Equivalent, identify(before, functions, ref)}));

            std::ranges::shuffle(functions, random);
            functions.resize(functions.size() - random() % 2);
            for (Function& function : functions) {
                function.isEdited = random() % 5 == 0;
                function.isRenamed = random() % 4 == 0;
                if (function.isRenamed)
                    function.name += "_renamed";
                function.isMoved = random() % 4 == 0;
                if (function.isMoved)
                    function.file = "moved/" + function.file;
            }
            RunState after = stateOf(render(functions, random));
            attachMarks(after, before.markFiles);
            QCOMPARE(after.marks.size(), before.marks.size());
            for (const PlacedMark& placed : after.marks) {
                const int identity = placed.mark->reason.section(u' ', 0, 0).toInt();
                const auto function = std::ranges::find(functions, identity, &Function::identity);
                const bool isIntact = function != functions.end() && !function->isEdited;
                const bool hasTwin = std::ranges::count(original, original[identity].shape, &Function::shape) > 1;
                if (placed.isCertain) {
                    QVERIFY(isIntact);
                    QCOMPARE(identify(after, functions, placed.mutants.front()), placed.mark->reason);
                } else {
                    QVERIFY(!isIntact || (function->isRenamed && (hasTwin || function->isMoved))
                            || (function->isMoved && hasTwin));
                }
                ++(placed.isCertain ? followed : doubted);
            }
        }
        QVERIFY(followed > 300 && doubted > 100);
    }

    void aRealFormatterMovesNoMark()
    {
        const SampleProject project = SampleProject::example();
        project.write(
            "ugly.py",
            "import re\nLIMITS={'a':1_000,'b':0XFF,\"c\":[1.,.5,1E3]}\n"
            "@cache( 3 )\ndef f( a,b = 'it\\'s',*rest ) :\n  '''  Doc.  '''\n  if(a<b and(not rest)):return(a+1);b=2\n"
            "  for(x,y)in rest:del(a[0])\n  assert(a),'no'\n"
            "  value=some_long_function_name(a,'a long argument, so that it wraps',[1,2,3],key=lambda "
            "item:item**2)+\\\n 1\n"
            "  with open(a)as one,open('quite a long name of a file, to be wrapped as well')as another:pass\n"
            "  return U'x' if a>1 else F'{a!r} {b}'\n");
        const auto sources = [&] {
            Files files = project.files();
            std::erase_if(files, [](const auto& file) { return !file.first.endsWith(".py"); });
            return files;
        };
        RunState before = stateOf(sources());
        apply(before, planDecision(before, before.select([](const SourceFile&, const Mutant& mutant) {
                  return mutant.isOpen();
              }),
                                   {Mark::Kind::Accepted, "All"}));
        project.execute("black", {"-q", "--line-length=50", "."});
        RunState after = stateOf(sources());
        QVERIFY(fileOf(after, "ugly.py").text != fileOf(before, "ugly.py").text);
        attachMarks(after, before.markFiles);
        for (const PlacedMark& placed : after.marks) {
            QVERIFY2(placed.isCertain, placed.mark->fileContent);
            QCOMPARE(after.mutant(placed.mutants.front()).id, placed.mark->id);
        }
        QCOMPARE(countPath(after).accepted, countPath(before).undetected());
    }

    void marksChangeScoresAndAKillContradicts()
    {
        const SampleProject project(shop());
        const RunState first = project.run();
        const auto mark = [&](const QString& change, Mark::Kind kind, const QString& reason) {
            return markMutant(project.root(), mutantOf(first.files[0], change).id, {kind, reason});
        };
        VERIFY_CONTAINS(errorOf(mark("> → >=", Mark::Kind::Equivalent, " ")), "needs a reason");
        VERIFY_CONTAINS(errorOf(mark("> → <=", Mark::Kind::Accepted, "Why")), "The tests detect");
        valueOf(mark("> → >=", Mark::Kind::Equivalent, "Wrongly \"so\"\n[x]"));
        valueOf(mark("8 → 7", Mark::Kind::Accepted, "Policy"));
        valueOf(mark("8 → 9", Mark::Kind::NeedsTest, {}));
        const Counts counts = countPath(requireState(project.root()));
        QCOMPARE(counts.mutationScore(), 2.0 / 4);
        QCOMPARE(counts.scoreWithoutMarks(), 2.0 / 5);
        QCOMPARE(counts.open(), 1);
        const Json exported =
            Json::parse(writeElementsReport(requireState(project.root()))
                            .toStdString())["files"]["shop.py"]["mutants"][refOf(first, "> → >=").mutant];
        QCOMPARE(exported.at("status").get<QString>(), "Ignored");
        QCOMPARE(exported.at("statusReason").get<QString>(), "Equivalent: Wrongly \"so\"\n[x]");
        QCOMPARE(countPath(requireState(project.root(), first.info.id)).equivalent, 0);

        project.append("test_shop.py", "def test_edge(): assert not shop.big(8)\n");
        const RunState second = project.run();
        QCOMPARE(mutantOf(second.files[0], "> → >=").standing(), Standing::Contradicted);
        QCOMPARE(countPath(second).mutationScore(), 4.0 / 5);
        QCOMPARE(Json::parse(writeSummaryReport(second).toStdString()).at("marked").dump(),
                 R"({"accepted":0,"contradicted":1,"damaged":0,"equivalent":0,"needsTest":1,"toReview":0})");
    }

    void branchesMergeWithoutConflict()
    {
        const SampleProject project(shop());
        const RunState state = project.run();
        project.commit();
        for (const QString& change : QStringList{"8 → 7", "8 → 9"}) {
            project.git("checkout -q -b " + change.right(1) + " trunk");
            valueOf(markMutant(project.root(), mutantOf(state.files[0], change).id, {Mark::Kind::Accepted, "Policy"}));
            project.commit();
        }
        QCOMPARE(countPath(requireState(project.root())).accepted, 1);
        project.git("merge -q --no-edit 7");
        QCOMPARE(countPath(requireState(project.root())).accepted, 2);
    }

    void aDamagedFileIsNamedAndKept()
    {
        const SampleProject project(shop());
        const RunState state = project.run();
        const auto mark = [&](const QString& change) {
            return markMutant(project.root(), mutantOf(state.files[0], change).id, {Mark::Kind::Accepted, "Größe"});
        };
        const QString intact = kMarksFolder + u'/' + valueOf(mark("8 → 7")).files.begin()->first;
        const QString broken = kMarksFolder + u'/' + valueOf(mark("8 → 9")).files.begin()->first;
        project.write(intact,
                      "\xEF\xBB\xBF\r\n" + project.read(intact).replace("\n", "\r\n").replace("accepted", "Accepted"));
        project.write(broken, "<<<<<<< HEAD\n" + project.read(broken));
        project.write(kMarksFolder + "/newer.toml", "format = \"2\"\n");
        QVERIFY(QFile::link("/nowhere", project.root() + u'/' + kMarksFolder + "/link.toml"));

        const RunState loaded = requireState(project.root());
        QCOMPARE(countPath(loaded).accepted, 1);
        QCOMPARE(loaded.marks.at(0).mark->reason, "Größe");
        QCOMPARE(loaded.markFiles.damaged.size(), 3);
        VERIFY_CONTAINS(loaded.markFiles.damaged.join(u' '), broken + " has a merge conflict");
        VERIFY_CONTAINS(loaded.markFiles.damaged.join(u' '), "newer.toml has format 2");
        VERIFY_CONTAINS(errorOf(mark("8 → 9")), "is left as it is");
        QVERIFY(project.read(broken).startsWith("<<<"));
    }
};

const bool kMarksTest = registerTest<MarksTest>();

} // namespace mutalens::testing

#include "markstest.moc"
