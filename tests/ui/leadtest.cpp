#include "tests/support/registry.h"
#include "tests/ui/windowdriver.h"
#include "ui/charts/hotspotchart.h"
#include "ui/charts/trendchart.h"

#include <QComboBox>
#include <QFileDialog>
#include <QInputDialog>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

namespace mutalens::testing {

/// The lead's pages, and that each figure leads to its code.
class LeadTest : public QObject, WindowDriver
{
    Q_OBJECT

    std::unique_ptr<SampleProject> m_project;

    int rowCount(const QString& view) const { return find<QAbstractItemView>(view).model()->rowCount(); }
    QString selectedChange() const
    {
        return changeText(source().file(), source().file().mutants.at(source().selected()));
    }

    static void clickIn(const Chart& chart, QPoint pixel)
    {
        QTest::mouseClick(chart.findChild<QWidget*>("plot"), Qt::LeftButton, {}, pixel);
        QApplication::processEvents();
    }

    void pick(const QString& choice, const QString& text) const
    {
        auto& box = find<QComboBox>(choice);
        box.setFocus();
        for (int step = 0; step < box.count() && box.currentText() != text; ++step)
            QTest::keyClick(&box, Qt::Key_Down);
        QCOMPARE(box.currentText(), text);
    }

    template <typename Dialog>
    void answer(const QString& text) const
    {
        auto& dialog = find<Dialog>();
        auto* field = dialog.template findChild<QLineEdit*>();
        field->setCompleter(nullptr);
        field->setFocus();
        QTRY_VERIFY(field->hasFocus());
        field->selectAll();
        QTest::keyClicks(field, text);
        QTest::keyClick(field, Qt::Key_Return);
        QTRY_VERIFY(!window().findChild<Dialog*>());
        window().activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(&window()));
    }

private slots:
    void init()
    {
        m_project = std::make_unique<SampleProject>(
            Files{{"calc.py", "def add(a, b):\n    return a + b\n\n\ndef sign(a):\n    if a > 0:\n        return "
                              "True\n    return add(a, a)\n"},
                  {"test_calc.py", "import calc\ndef test_sign(): assert calc.sign(5)\n"}});
        m_project->commit();
        m_project->append("test_calc.py", "def test_add(): assert calc.add(1, 2) == 3\ndef test_idle(): pass\n");
        m_project->append("calc.py", "\n\ndef twice(a):\n    return sign(-a)\n");
        m_project->commit();
        m_project->append("test_calc.py", "def test_twice(): calc.twice(1)\n");
        openWindow();
        open(*m_project);
    }

    void cleanup() { closeWindow(); }

    void fromBackfillToTheCodeBehindAPoint()
    {
        click("trendsTab");
        click("backfill");
        answer<QInputDialog>("5");
        QTRY_COMPARE_WITH_TIMEOUT(find<TrendChart>("trend").points().size(), 2, kRunMilliseconds);
        QVERIFY(!session().hasResults());
        QTRY_VERIFY(session().canRun());
        runToTheEnd();

        click("overviewTab");
        VERIFY_CONTAINS(find<QPushButton>("eqs").accessibleName(), "▲");
        QApplication::processEvents();
        clickIn(find<TrendChart>(), find<TrendChart>().pixelOf(0));
        QTRY_VERIFY(rowOf("comparison", "+ → -").isValid());
        VERIFY_CONTAINS(label("comparison"), "2 methods entered scope");
        clickRow("comparison", "+ → -");
        QCOMPARE(selectedChange(), "+ → -");

        click("trendsTab");
        pick("trendPath", "calc.py");
        pick("trendMethod", "twice");
        QTRY_COMPARE(find<TrendChart>("trend").points().size(), 2);
        pick("trendAxis", "By commit");
        QCOMPARE(find<TrendChart>("trend").points().size(), 1);
        const QTemporaryDir folder;
        for (const auto& [name, start] : {std::pair("chart.png", "\x89PNG"), std::pair("chart.pdf", "%PDF")}) {
            click("saveChart");
            answer<QFileDialog>(folder.filePath(name));
            QFile saved(folder.filePath(name));
            QVERIFY(saved.open(QIODevice::ReadOnly) && saved.read(4) == start);
        }

        find<QAbstractItemView>("runs").setFocus();
        press("End F2");
        answer<QInputDialog>("First");
        QTRY_COMPARE(session().history().front().run.label, "First");
        find<QAbstractItemView>("runs").setFocus();
        press("End Del");
        click("confirmDelete");
        QTRY_COMPARE(rowCount("runs"), 2);
    }

    void figuresLeadToMethodsTestsAndMutants()
    {
        runToTheEnd();
        click("overviewTab");
        click("scope");
        QCOMPARE(rowCount("methods"), 1);
        QCOMPARE(label("methodTitle"), "sign");
        QCOMPARE(source("methodSource").runnerOf(7), AnnotatedSource::Runner::UnitTests);
        QCOMPARE(source("methodSource").runnerOf(8), AnnotatedSource::Runner::OtherTests);
        VERIFY_CONTAINS(label("methodSummary"), "in scope 50%: 2 of 4 detected");
        clickRow("unitTests", "test_sign");
        QTRY_VERIFY(find<SourceView>("testSource").source());
        QCOMPARE(source("testSource").pickedOut().at(0).line, 2);

        pick("testChoice", "That kill nothing");
        QCOMPARE(rowCount("tests"), 0);
        click("runMatrix");
        waitForRun();
        QCOMPARE(rowCount("tests"), 2);

        click("overviewTab");
        QVERIFY(rowOf("weakTests", "2 tests kill nothing").isValid());
        clickRow("nextSteps", "sign");
        QCOMPARE(source().file().mutants.at(source().selected()).symbol, "sign");
        click("overviewTab");
        QApplication::processEvents();
        clickIn(find<HotSpotChart>(), find<HotSpotChart>().pixelOf(0));
        QCOMPARE(session().filter().path, "calc.py");

        const QTemporaryDir folder;
        press("Ctrl+K");
        type("html");
        press("Return");
        answer<QFileDialog>(folder.filePath("page"));
        QTRY_VERIFY(QFile::exists(folder.filePath("page.html")));
    }
};

const bool kLeadTest = registerTest<LeadTest>();

} // namespace mutalens::testing

#include "leadtest.moc"
