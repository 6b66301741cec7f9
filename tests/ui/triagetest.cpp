#include "core/project/marking.h"
#include "tests/support/registry.h"
#include "tests/ui/windowdriver.h"
#include "ui/shell/preferences.h"

#include <QClipboard>
#include <QDialog>
#include <QHelpEvent>
#include <QLabel>
#include <QLineEdit>
#include <QSplitter>
#include <QToolTip>

namespace mutalens::testing {

/// The whole of triage, by key events.
class TriageTest : public QObject, WindowDriver
{
    Q_OBJECT

    std::unique_ptr<SampleProject> m_project;

    const Mutant& selected() const { return source().file().mutants.at(source().selected()); }
    QString change() const { return changeText(source().file(), selected()); }
    const Mutant& mutant(const QString& text) const { return mutantOf(fileOf(session().state(), "policy.py"), text); }
    int marksOnDisk() const { return static_cast<int>(readMarks(m_project->root()).marks.size()); }

    QStringList queue() const
    {
        QStringList rows;
        const QAbstractItemModel* model = find<QAbstractItemView>("queue").model();
        for (int row = 0; row < model->rowCount(); ++row)
            rows << model->index(row, 0).data().toString();
        return rows;
    }

    void enter(const QString& keys, const QString& text) const
    {
        press(keys);
        type(text);
        press("Return");
    }

private slots:
    void init()
    {
        m_project = std::make_unique<SampleProject>(
            Files{{"policy.py", "LIMIT = 8\n\n\ndef short(text):\n    return len(text) < LIMIT\n\n\ndef note(seen):\n  "
                                "  seen.append(1)\n"},
                  {"other.py",
                   "def double(a):\n    return a + a\n" + QByteArray("\n").repeated(200) + "END = None  # double\n"},
                  {"test_policy.py", "import other, policy\n\ndef test_short():\n    assert policy.short('a')\n    "
                                     "assert not policy.short('a' * 20)\n\n"
                                     "def test_note():\n    policy.note([])\n    assert other.double(2) == 4\n"}});
        m_project->run();
        openWindow();
        open(*m_project);
    }

    void cleanup() { closeWindow(); }

    void decidingAdvancesAndCanBeUndone()
    {
        QCOMPARE(queue(), QStringList({"pseudo-tested · 3", "< → <=", "8 → 7", "8 → 9"}));
        QCOMPARE(label("decideTitle"), "DECIDE · 3 MUTANTS");
        press("T");
        QCOMPARE(change(), "< → <=");
        QCOMPARE(queue().back(), "pseudo-tested · 3");
        VERIFY_CONTAINS(detail(), "Try len(text) equal to 8.");

        press("E Return");
        QCOMPARE(session().counts().equivalent, 0);
        type("Just a test");
        press("Return");
        QCOMPARE(mutant("< → <=").marking.mark->reason, "Just a test");
        QCOMPARE(change(), "8 → 7");
        press("A Esc J K Shift+J");
        QCOMPARE(label("decideTitle"), "DECIDE · 2 MUTANTS");
        enter("A", "Policy");
        QCOMPARE(queue(), QStringList{"pseudo-tested · 3"});
        QTRY_COMPARE(marksOnDisk(), 6);

        press("Ctrl+Z");
        QCOMPARE(session().counts().accepted, 0);
        QVERIFY(change().startsWith("8 → "));
        QTRY_COMPARE(marksOnDisk(), 4);
        press("Ctrl+Shift+Z");
        QTRY_COMPARE(marksOnDisk(), 6);
        press("Ctrl+Z Home E Return .");
        QCOMPARE(mutant("8 → 7").marking.mark->reason, "Just a test");
        QCOMPARE(mutant("8 → 9").standing(), Standing::Equivalent);
        QCOMPARE(source().badges(1).front().status, Status(Standing::Equivalent));

        press("X J U");
        QCOMPARE(session().counts().needsTest, 2);
        press("Ctrl+6");
        QCOMPARE(find<QAbstractItemView>("marks").model()->rowCount(), 5);
        press("Down Del");
        QTRY_COMPARE(marksOnDisk(), 4);
    }

    void aNewTestKillsAndAnEditAsksForReview()
    {
        enter("J E", "Not really");
        press("Ctrl+Z Ctrl+Shift+Z S");
        QTRY_COMPARE(label("excerptRemark"), "2 assertions");
        QCOMPARE(source("excerpt").pickedOut().front().line, 4);
        press("V");
        waitForRun();
        VERIFY_CONTAINS(label("message"), "gives the same verdict");

        m_project->append("test_policy.py", "def test_edge():\n    assert not policy.short('a' * 8)\n");
        press("R");
        waitForRun();
        QCOMPARE(label("message"), "The tests detect it now.");
        VERIFY_CONTAINS(detail(), "Contradicted");
        VERIFY_CONTAINS(detail(), "assert not True");
        QCOMPARE(queue().front(), "< → <=");
        press("U Esc Home");
        enter("A", "Later");

        m_project->write("policy.py", m_project->read("policy.py").replace("seen.append(1)", "seen.insert(0, 1)"));
        QTRY_VERIFY(find<QLabel>("changedOnDisk").isVisible());
        QVERIFY(source().file().text.contains("append"));
        press("Ctrl+R");
        waitForRun();
        press("Home");
        VERIFY_CONTAINS(detail(), "The code has changed since");
        QCOMPARE(session().counts().accepted, 0);
        press("Y Y Y");
        QCOMPARE(session().counts().accepted, 3);
        click("chipNew");
        QCOMPARE(queue(), QStringList{"pseudo-tested · 2"});
    }

    void marksFromOthersArePickedUp()
    {
        valueOf(markMutant(m_project->root(), mutant("8 → 7").id, {Mark::Kind::Accepted, "<b>Pulled</b>"}));
        QTRY_COMPARE(session().counts().accepted, 1);
        QCOMPARE(change(), "body removed");
        m_project->write(kMarksFolder + "/broken.toml", "mark =");
        QTRY_VERIFY(label("bannerText").contains("broken.toml"));
        QTest::mouseClick(find<SourceView>("source").viewport(), Qt::LeftButton, {},
                          find<SourceView>("source").pointOf({1, 9}));
        QTest::mouseClick(find<SourceView>("source").viewport(), Qt::LeftButton, {},
                          find<SourceView>("source").pointOf({1, 9}));
        VERIFY_CONTAINS(detail(), "<b>Pulled</b>");
        QVERIFY(QDir(m_project->root() + u'/' + kMarksFolder).removeRecursively());
        QTRY_COMPARE(session().counts().accepted, 0);
    }

    void findingFilteringAndLeaving()
    {
        enter("/", "limit");
        QCOMPARE(queue(), QStringList({"8 → 7", "8 → 9"}));
        QVERIFY(source().underlines(5).empty());
        press("Ctrl+3");
        QCOMPARE(find<QAbstractItemView>("methods").model()->rowCount(), 0);
        press("Ctrl+2 S");
        QTRY_VERIFY(detail().contains("return len(text) < LIMIT"));
        press("C");
        QTRY_VERIFY(QGuiApplication::clipboard()->text().startsWith("## Survived: `8 → 7`"));
        press("Shift+C");
        VERIFY_CONTAINS(QGuiApplication::clipboard()->text(), "-LIMIT = 8\n+LIMIT = 7\n");
        preferences::setEditorCommand("cp {file} {file}.{line}");
        press("O");
        QTRY_VERIFY(QFile::exists(m_project->root() + "/policy.py.1"));

        enter("Ctrl+K", "dble");
        QCOMPARE(label("sourceTitle"), "other.py");
        enter("Ctrl+F", "DOUBLE");
        QCOMPARE(label("findCount"), "2 of 2");
        QVERIFY(find<SourceView>("source").topLine() > 150);
        enter("Esc Ctrl+G", "1");
        QCOMPARE(find<SourceView>("source").topLine(), 1);
        QHelpEvent hover(QEvent::ToolTip, find<SourceView>("source").pointOf({2, 14}), {});
        QApplication::sendEvent(find<SourceView>("source").viewport(), &hover);
        VERIFY_CONTAINS(QToolTip::text(), "The tests run this line.");
        enter("Ctrl+K", "trends");
        QVERIFY(!find<SourceView>("source").isVisible());
        press("?");
        QVERIFY(find<QFrame>("keys").isVisible());
        press("Esc");
        QVERIFY(!find<QFrame>("keys").isVisible());
    }

    void anIgnoreRuleIsPreviewed()
    {
        press("I");
        QCOMPARE(find<QLineEdit>("ignorePattern").text(), "seen.append");
        QCOMPARE(label("ignoreSummary"), "Hides 3 mutants: 3 open and 0 detected.");
        QTest::keyClick(&find<QDialog>(), Qt::Key_Return);
        QTRY_COMPARE(queue().front(), "< → <=");
        VERIFY_CONTAINS(m_project->read("mutalens.toml"), "calls = [\"seen.append\"]");
        window().activateWindow();
        QTRY_VERIFY(QApplication::focusWidget() && session().canRun());
        press("Ctrl+Z");
        QTRY_COMPARE(queue().front(), "pseudo-tested · 3");
    }

    void layoutAndPlaceComeBack()
    {
        click("chipNoCoverage");
        press("J J Ctrl++");
        const int rowHeight = find<SourceView>("source").pointOf({2, 1}).y();
        find<QSplitter>("triageLists").setSizes({150, 500});
        const QList<int> sizes = find<QSplitter>("triageLists").sizes();
        closeWindow();
        openWindow();
        window().reopenProject();
        QTRY_VERIFY(session().hasResults());
        QCOMPARE(change(), "8 → 7");
        QVERIFY(!session().filter().verdicts.contains(Verdict::NoCoverage));
        QCOMPARE(find<SourceView>("source").pointOf({2, 1}).y(), rowHeight);
        QTRY_COMPARE(find<QSplitter>("triageLists").sizes(), sizes);
        press("Ctrl+0");
        QVERIFY(find<SourceView>("source").pointOf({2, 1}).y() < rowHeight);
    }
};

const bool kTriageTest = registerTest<TriageTest>();

} // namespace mutalens::testing

#include "triagetest.moc"
