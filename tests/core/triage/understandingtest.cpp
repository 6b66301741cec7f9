#include "core/formats/markdown.h"
#include "core/formats/mutantnote.h"
#include "core/formats/patch.h"
#include "core/languages/languagepack.h"
#include "core/project/marking.h"
#include "core/project/project.h"
#include "core/triage/mutantview.h"
#include "core/triage/queue.h"
#include "tests/support/registry.h"
#include "tests/support/sampleproject.h"

namespace mutalens::testing {

/// What helps to decide on a survivor, and what keeps one from being made.
class UnderstandingTest : public QObject
{
    Q_OBJECT

    const SampleProject m_project{
        {{"rules.py", "LIMIT = 8\n\nclass Rule:\n    def __init__(self):\n        self.hits = 0\n\n"
                      "    def short(self, text):\n        return len(text) < LIMIT\n\n"
                      "    def count(self):\n        self.hits += 1\n        print('secret', 1)\n\n"
                      "def sign(a):\n    if a > 0:\n        return 'plus'\n    if a < -99:\n        b = 2\n        "
                      "return b + 1\n    return ''\n\n"
                      "def unused(): return 1\n"},
         {"app.py", "from rules import LIMIT, Rule\n\ndef login(word):\n    # short(word)\n    return "
                    "Rule().short(word) or LIMIT\n"},
         {"base.py",
          "import rules\nclass Base:\n    def test_sign(self):\n        rules.sign(1)\n        rules.sign(-1)\n"},
         {"mutalens.toml", "[source]\nexclude = ['base.py']\n"},
         {"test_rules.py", "import pytest, app, base, rules\ndef test_login(): app.login('hunter2')\n"
                           "@pytest.mark.parametrize('text', ['a::b'])\ndef test_short(text):\n    assert "
                           "rules.Rule().short(\n        text)\n"
                           "    with pytest.raises(TypeError):\n        len(1)\n"
                           "def test_count(): rules.Rule().count()\nclass TestSign(base.Base): pass\n"}}};
    RunState m_state;

    MutantRef refOf(const QString& change, int line = 0) const
    {
        return {1, static_cast<int>(&mutantOf(m_state.files[1], change, line) - m_state.files[1].mutants.data())};
    }

    static QStringList textsOf(const std::vector<Excerpt>& places)
    {
        QStringList texts;
        for (const Excerpt& place : places)
            texts << place.file->path + u':' + QString::number(place.line) + u' ' + place.symbol;
        return texts;
    }

private slots:
    void initTestCase() { m_state = m_project.run(); }

    void aBoundaryNamesTheValueToTry()
    {
        QCOMPARE(explain(m_state.files[1], m_state.mutant(refOf("< → <=", 8))).hint, "Try `len(text)` equal to `8`.");
        QCOMPARE(explain(m_state.files[1], m_state.mutant(refOf("> → >="))).hint, "Try `a` equal to `0`.");
        QCOMPARE(explain(m_state.files[1], m_state.mutant(refOf("< → <=", 17))).hint, "Try `a` equal to `-99`.");
    }

    void callersAndUsesAreFound()
    {
        const CodeIndex index(m_project.root(), m_state);
        const auto references = [&](const QString& change, int line) {
            return index.referencesOf(1, m_state.mutant(refOf(change, line)).span);
        };
        QCOMPARE(textsOf(references("< → <=", 8).callers), QStringList{"app.py:5 login"});
        QCOMPARE(textsOf(references("8 → 7", 1).uses),
                 QStringList({"rules.py:8 Rule.short", "app.py:1 ", "app.py:5 login"}));
        QCOMPARE(textsOf(references("0 → 1", 5).callers), QStringList{"app.py:5 login"});
        QCOMPARE(textsOf(references("0 → 1", 5).uses), QStringList{"rules.py:11 Rule.count"});
        QCOMPARE(textsOf(references("2 → 3", 18).uses), QStringList{"rules.py:19 sign"});
    }

    void testsOpenWithTheirAssertions()
    {
        const CodeIndex index(m_project.root(), m_state);
        const std::vector<ReachingTest> tests = testsReaching(m_state, refOf("< → <=", 8));
        QCOMPARE(tests.at(0).name, "test_rules.py::test_short[a::b]");
        const Excerpt test = index.findTest(tests[0].name);
        QCOMPARE(test.line, 4);
        QCOMPARE(test.highlights.size(), 2);
        QCOMPARE(slice(test.file->text, test.highlights[1]), "pytest.raises(TypeError)");
        QCOMPARE(textsOf({index.findTest("test_rules.py::TestSign::test_sign")}),
                 QStringList{"base.py:3 Base.test_sign"});
        VERIFY_CONTAINS(errorOf(attempt([&] { return index.findTest("/etc/passwd::test"); })),
                        "no file of this project");
    }

    void theQueuePutsSharedCausesInOneItem()
    {
        const Queue queue = openQueue(m_state);
        QCOMPARE(queue.cause(0), Queue::Cause::PseudoTested);
        const int count = queue.itemOf(refOf("+= → -="));
        QCOMPARE(m_state.mutant(queue.mutants(count).front()).operatorName, kBodyRemoval);
        QVERIFY(count < queue.itemOf(refOf("< → <=", 8)));
        QVERIFY(queue.itemOf(refOf("< → <=", 8)) < queue.itemOf(refOf("1 → 2", 22)));
        QCOMPARE(queue.cause(queue.itemOf(refOf("1 → 2", 22))), Queue::Cause::NeverRun);
        size_t listed = 0;
        for (int item = 0; item < queue.size(); ++item)
            listed += queue.mutants(item).size();
        QCOMPARE(listed, countPath(m_state).open());
    }

    void aNoteStandsAloneAndHasNoOperandValues()
    {
        const QString note = writeMutantNote(m_state, refOf("< → <=", 8), CodeIndex(m_project.root(), m_state));
        for (const char* part :
             {"+        return len(text) <= LIMIT", "def short(self, text):", "with pytest.raises", "app.py:5"})
            VERIFY_CONTAINS(note, part);
        QVERIFY(samplesText(m_state.mutant(refOf("< → <=", 8)).evidence).contains("7, 8"));
        QVERIFY(!note.contains("7, 8") && !note.contains("`8`"));
        QCOMPARE(markdown::block("a ``` b"), "````\na ``` b\n````\n");
        QCOMPARE(markdown::text("<b>*x*</b>\n| @all"), R"(\<b\>\*x\*\</b\> \| \@all)");
    }

    void everyPatchApplies()
    {
        for (const QByteArray& text :
             QByteArrayList{"def f(a):\n    g(a,\n      1)\n\n\n\n\n    return not a\n", "\xEF\xBB\xBF"
                                                                                         "A = [\r\n1]\r\nB = 'é'"}) {
            const QString path = text.startsWith('d') ? "my é.py" : "q\"uote.py";
            const SourceFile file = analyseFile(path, text, {}, IgnoreRules()).source;
            for (const Mutant& mutant : file.mutants) {
                const SampleProject project({{path, text}, {"patch", writePatch(file, mutant)}});
                project.execute("git", {"apply", "patch"});
                QCOMPARE(project.read(path), spliced(text, mutant.span, mutant.replacement));
            }
        }
    }

    void commentsIgnoreMutants_data()
    {
        QTest::addColumn<QByteArray>("source");
        const auto row = [](const char* name, const char* source) { QTest::newRow(name) << QByteArray(source); };
        // Each 1 is to be ignored, and no 5.
        row("line", "a = 1  # mutalens: ignore\nb = 5\nc = '# mutalens: ignore', 5\n");
        row("statement", "a = f(1,\n  1)  # Mutalens: ignore, as it is only a size\nb = 5\n");
        row("line in a statement", "a = f(5,\n  1,  # mutalens: ignore\n  5)\n");
        row("block", "@d(1)\ndef f(a=1):  # mutalens: ignore\n    return 1\nb = 5\n");
        row("next", "# mutalens: ignore\nif a > 1:\n    b = 1\nc = 5\nif c: pass\n# mutalens: ignore\nelse: d = 1\n");
        row("range", "a = 5\n# mutalens: off\nb = 1\n# mutalens: on\nc = 5\r\n# mutalens: off\r\nd = 1\r\n");
        row("operators", "a = 1  # mutalens: ignore(string, number)\nb = 5  # mutalens: ignore (string)\n");
        row("mutmut's line", "if a > 1:  # pragma: no mutate\n    b = 5\nc = 1  # pragma: no branch, no mutate\n");
        row("mutmut's block", "if a > 1:  # pragma: no mutate block\n    b = 1\nelif 5: pass\ndef f(a=5):\n    # "
                              "pragma: no mutate: block\n    b = 1\n    c = 1\nd = 5\n");
        row("mutmut's range", "a = 5\n# pragma: no mutate start\nb = 1\n# pragma: no mutate end\nc = 5\n");
    }

    void commentsIgnoreMutants()
    {
        QFETCH(QByteArray, source);
        QByteArray ignored;
        for (const Mutant& mutant : analyseFile("a.py", source, {}, IgnoreRules()).source.mutants) {
            if (mutant.operatorName == "number" && mutant.outcome.reason == "comment")
                ignored += slice(source, mutant.span);
        }
        QCOMPARE(ignored, QByteArray(2 * source.count('1'), '1'));
    }

    void aMisspeltOperatorInACommentIsNamed()
    {
        VERIFY_CONTAINS(errorOf(attempt([] {
                            return analyseFile("a.py", "\na = 1  # mutalens: ignore(numbr)\n", {}, IgnoreRules());
                        })),
                        "a.py:2: there is no operator “numbr”");
    }

    void aRuleWorksAtOnceAndCanBeTakenBack()
    {
        const QByteArray settings = m_project.read("mutalens.toml");
        valueOf(setIgnoreRule(m_project.root(), {IgnoreRule::Kind::Call, "pri*"}));
        valueOf(setIgnoreRule(m_project.root(), {IgnoreRule::Kind::Path, ".\\app.py"}));
        const Counts atOnce = countPath(requireState(m_project.root()));
        const RunState state = m_project.run();
        QCOMPARE(countPath(state), atOnce);
        QCOMPARE(mutantOf(state.files[1], "'secret' → ''").outcome.reason, "call");
        QCOMPARE(countPath(state, "rules.py")[Verdict::Ignored], 4);
        QCOMPARE(countPath(state, "app.py").scored(), 0);
        m_project.write("mutalens.toml", settings);
        QCOMPARE(countPath(requireState(m_project.root()))[Verdict::Pending], atOnce[Verdict::Ignored]);
    }
};

const bool kUnderstandingTest = registerTest<UnderstandingTest>();

} // namespace mutalens::testing

#include "understandingtest.moc"
