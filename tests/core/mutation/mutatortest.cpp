#include "core/languages/languagepack.h"
#include "core/triage/mutantview.h"
#include "tests/support/registry.h"
#include "tests/support/sampleproject.h"

#include <random>

namespace mutalens::testing {

class MutatorTest : public QObject
{
    Q_OBJECT

    static SourceFile mutated(const QByteArray& source)
    {
        return analyseFile("a.py", source, {}, IgnoreRules()).source;
    }

    static QStringList idsOf(const QByteArray& source)
    {
        QStringList ids;
        std::ranges::transform(mutated(source).mutants, std::back_inserter(ids), &Mutant::id);
        return ids;
    }

    /// Seeded, and full of the places where precedence and spacing go wrong.
    static QByteArray randomExpression(std::mt19937& random, int depth)
    {
        static const QByteArrayList leaves{"a",   "b",  "0",   "1",      "2.5",    "True",      "None",
                                           "'s'", "''", "[a]", "(a, b)", "{1: a}", "f'{a + 1}'"};
        static const QByteArrayList shapes{"@ + @",           "@ - @",         "@*@",
                                           "(@) % (@)",       "(@ < @)",       "(@ == @)",
                                           "(@ is not @)",    "(@ in [@])",    "(@ and @)",
                                           "(@ or @ and @)",  "(not @)",       "-(@)",
                                           "(@) & (@) | (@)", "min(@, @)",     "(@ <= @ < @)",
                                           "(@ if @ else @)", "(lambda: @)()", "[@ for c in (1, 2) if @]",
                                           "len([@])",        "str(@).lower()"};
        if (depth == 0)
            return leaves[static_cast<qsizetype>(random() % leaves.size())];
        QByteArray text;
        for (const char character : shapes[static_cast<qsizetype>(random() % shapes.size())])
            text += character == '@' ? randomExpression(random, static_cast<int>(random() % depth))
                                     : QByteArray(1, character);
        return text;
    }

private slots:
    void operators_data()
    {
        QTest::addColumn<QByteArray>("source");
        QTest::addColumn<QString>("changes");
        const auto row = [](const char* source, const char* changes) {
            QTest::newRow(source) << QByteArray(source) << QString(changes);
        };
        row("x = a < b", "< → <=; < → >=");
        row("x = a not in b", "not in → in");
        row("x = a + b * c", "+ → -; * → /");
        row("x = a & b << c", "& → |; << → >>");
        row("x += a", "+= → -=");
        row("x = a and not b", "and → or; not removed");
        row("x = a if c else b", "a if c else b → b if c else a; c → True; c → False");
        row("MIN_LENGTH = 8", "8 → 7; 8 → 9");
        row("x = 0xff", "0xff → 0xfe; 0xff → 0x100");
        row("x = 0 .real", "0 → (-1); 0 → 1");
        row("x = True", "True → False");
        row("x = b'a'", "b'a' → b''");
        row("x = ''", "'' → 'mutalens'");
        row("x = {a}", "{a} → set()");
        row("x = any(a.startswith(b))", "any → all; startswith → endswith");
        row("x = re.compile('^a$')", "'^a$' → 'a$'; '^a$' → '^a'; '^a$' → ''");
        row("while a: break", "a → False; break → continue");
        row("save(a)", "save(a) removed");
        row("a.b = c", "a.b = c removed");
        row("def f(): return a", "body removed");
        row("def f(): a = b; return a", "body removed; a → None");
        row("@route('/')\ndef f(): ...", "'/' → ''");
    }

    void operators()
    {
        QFETCH(QByteArray, source);
        const SourceFile file = mutated(source);
        QStringList changes;
        for (const Mutant& mutant : file.mutants)
            changes << changeText(file, mutant);
        QTEST(changes.join("; "), "changes");
    }

    void leftAlone_data()
    {
        QTest::addColumn<QByteArray>("source");
        QTest::newRow("docstring") << QByteArray("'''About.'''");
        QTest::newRow("annotation") << QByteArray("x: Literal[1]");
        QTest::newRow("assertion") << QByteArray("assert a < 1");
        QTest::newRow("logging") << QByteArray("logger.info('a %s', 1)");
        QTest::newRow("metadata") << QByteArray("__version__ = '1'");
    }

    void leftAlone()
    {
        QFETCH(QByteArray, source);
        const SourceFile file = mutated(source);
        QVERIFY(!file.mutants.empty());
        for (const Mutant& mutant : file.mutants) {
            QCOMPARE(mutant.outcome.verdict, Verdict::Ignored);
            QCOMPARE(mutant.outcome.reason, QTest::currentDataTag());
        }
    }

    void idsSurviveFormattingAndEditsElsewhere()
    {
        const QStringList ids = idsOf("def f(a):\n    if a < 1: return g('x', [a,2])\n    return 1\n");
        QCOMPARE(idsOf("# New.\r\n\r\ndef f(a):\r\n\tif (a<1):  # Why.\r\n\t\treturn g(\r\n\t\t\t\"x\",\r\n\t\t\t[a, "
                       "2,],\r\n\t\t)\r\n\treturn (1)"),
                 ids);
        const QStringList more = idsOf(
            "def e(a):\n    return a < 1\ndef f(a):\n    b = 1\n    if a < 1: return g('x', [a,2])\n    return 1\n");
        for (const QString& id : ids)
            QVERIFY(more.contains(id));
        QVERIFY(!idsOf("def f(a):\n    if a > 1: pass\n")
                     .contains(mutantOf(mutated("def f(a):\n    if a < 1: pass\n"), "1 → 2").id));
    }

    void badInputIsRefusedWithItsPlace()
    {
        VERIFY_CONTAINS(errorOf(attempt([] { return mutated("a = 1\ndef f(:\n"); })), "a.py:2:");
        VERIFY_CONTAINS(
            errorOf(attempt([] { return mutated("a = " + QByteArray(5000, '[') + QByteArray(5000, ']')); })),
            "nested more than");
        VERIFY_CONTAINS(errorOf(attempt([] { return mutated(QByteArray(5 << 20, '#')); })), "larger than 4 MB");
    }

    void aSwitchComputesWhatThePatchComputes()
    {
        std::mt19937 random(20270104);
        QByteArray script =
            "import builtins, itertools, warnings\nwarnings.simplefilter('ignore')\n"
            "vars(builtins).update(_mlLoad=int, _mlTaken=lambda: True, _mlSteps=itertools.repeat(True))\n"
            "def result(code, switch):\n"
            "    builtins._ml, names = switch, {}\n"
            "    exec(bytes.fromhex(code), names)\n"
            "    try: return repr(names['f'](3, 0))\n"
            "    except Exception as error: return type(error)\n";
        int compared = 0;
        for (int round = 0; round < 80; ++round) {
            const QByteArray source = "def f(a, b):\n    c = " + randomExpression(random, 3) + "\n    return c\n";
            Program program;
            program.add(analyseFile("a.py", source, {}, IgnoreRules()));
            const ProgramFile& file = program.files.front();
            script += "woven = '" + file.language->weave(program, file, Weave::Switches, {}).toHex() + "'\n";
            QSet<QString> ids;
            for (int index = 0; index < std::ssize(file.source.mutants); ++index, ++compared) {
                const Mutant& mutant = file.source.mutants[index];
                const QByteArray patched = spliced(source, mutant.span, mutant.replacement).toHex();
                script += "assert result(woven, " + QByteArray::number(file.switchNumber(index)) + ") == result(p := '"
                          + patched + "', 0), bytes.fromhex(p)\n";
                ids << mutant.id;
            }
            QCOMPARE(ids.size(), file.source.mutants.size());
        }
        QVERIFY(compared > 500);
        QCOMPARE(SampleProject({{"check.py", script + "print('same')\n"}}).execute("python3", {"check.py"}), "same\n");
    }
};

const bool kMutatorTest = registerTest<MutatorTest>();

} // namespace mutalens::testing

#include "mutatortest.moc"
