#include "core/history/trend.h"
#include "tests/support/registry.h"
#include "tests/ui/windowdriver.h"
#include "ui/charts/trendchart.h"
#include "ui/common/celldelegate.h"

#include <QDialogButtonBox>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QSignalSpy>
#include <QTreeView>

namespace mutalens::testing {

/// Drives the real window with mouse and key events.
class WindowTest : public QObject, WindowDriver
{
    Q_OBJECT

private slots:
    void init() { openWindow(); }
    void cleanup() { closeWindow(); }

    void fromOpeningAFolderToASurvivorAndATrend()
    {
        const SampleProject project = SampleProject::example();
        const QString link = QFileInfo(project.root()).path() + "/typed";
        QVERIFY(QFile::link(project.root(), link));
        click("browse");
        find<QLineEdit>("fileNameEdit").setCompleter(nullptr); // Its popup would take the click.
        find<QLineEdit>("fileNameEdit").setFocus();
        QTRY_VERIFY(find<QLineEdit>("fileNameEdit").hasFocus());
        QTest::keyClicks(&find<QLineEdit>("fileNameEdit"), link);
        QTest::mouseClick(find<QDialogButtonBox>().button(QDialogButtonBox::Open), Qt::LeftButton);
        QTRY_VERIFY(find<QLabel>("testCommand").isVisible());
        VERIFY_CONTAINS(find<QLabel>("testCommand").text(), "-m pytest");
        QVERIFY(!QFile::exists(project.root() + "/.mutalens"));

        const QSignalSpy arrivals(&session(), &ProjectSession::mutantsChanged);
        runToTheEnd();
        QVERIFY(arrivals.size() > 1);
        VERIFY_CONTAINS(find<QLabel>("runStatus").text(), "163 mutants judged");

        clickRow("files", "password_policy.py");
        QCOMPARE(find<QLabel>("sourceTitle").text(), "src/shop/auth/password_policy.py");
        clickRow("queue", "8 → 7");
        auto& view = find<SourceView>("source");
        QCOMPARE(source().diff().after.front().text, "MIN_LENGTH = 7");
        VERIFY_CONTAINS(detail(), "Survived");

        window().activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(&window()));
        QTest::keyClick(&window(), Qt::Key_J);
        QCOMPARE(source().diff().after.front().text, "MIN_LENGTH = 9");
        QTest::mouseClick(view.viewport(), Qt::LeftButton, {}, view.pointOf({14, 26}));
        VERIFY_CONTAINS(detail(), "len(password) <= MIN_LENGTH");
        VERIFY_CONTAINS(detail(), "test_rejects_short_password");
        QCOMPARE(find<QAbstractItemView>("queue").currentIndex().data(), "< → <=");
        QCOMPARE(source().badges(14).front().status, Status(Verdict::Survived));
        QCOMPARE(source().isCovered(19), false);

        project.append("tests/test_auth.py",
                       "\ndef test_eight_is_enough():\n    assert PasswordPolicy([]).check('abcdefg1') == []\n");
        runToTheEnd();
        VERIFY_CONTAINS(detail(), "KILLED BY\ntests/test_auth.py::test_eight_is_enough");
        QVERIFY(!rowOf("queue", "< → <=").isValid());

        click("trendsTab");
        const std::vector<TrendPoint>& trend = find<TrendChart>("trend").points();
        QCOMPARE(trend.size(), 2);
        QVERIFY(trend[1].counts.eqs() > trend[0].counts.eqs());

        click("methodsTab");
        click("chipPath");
        QTest::keyClicks(&find<QLineEdit>("methodFilter"), "shipping");
        QCOMPARE(find<QTreeView>("methods").model()->rowCount(), 1);
        QCOMPARE(rowOf("methods", "shipping").siblingAtColumn(4).data(), "✕ only reached indirectly");
        clickRow("methods", "shipping");
        press("Return");
        QVERIFY(view.isVisible());
        VERIFY_CONTAINS(detail(), "self.subtotal() > FREE_SHIPPING_FROM");
    }

    void cancellingKeepsWhatWasFound()
    {
        const SampleProject project(
            {{"wait.py", "import time\ndef wait(): time.sleep(0 * 600)\ndef unused(): return 1\n"},
             {"test_wait.py", "import wait\ndef test(): wait.wait()\n"}});
        open(project);
        click("run");
        QTRY_VERIFY_WITH_TIMEOUT(session().counts()[Verdict::NoCoverage] > 0, kRunMilliseconds);
        click("cancel");
        QTRY_VERIFY(!session().isRunning());
        VERIFY_CONTAINS(find<QLabel>("runStatus").text(), "pending");
        QVERIFY(rowOf("queue", "never run · 3").isValid());
        QVERIFY(trendOf(session().history(), {}).empty());
        QVERIFY(!find<QLabel>("bannerText").isVisible());
    }

    void troubleAndMarkupAreShownAsText()
    {
        const SampleProject project({{"<b>a.py", "def f(): return '<img src=x>&amp;'\n"}, {"test_a.py", ""}});
        open(project);
        runToTheEnd();
        QVERIFY(find<QLabel>("bannerText").isVisible());
        VERIFY_CONTAINS(find<QLabel>("bannerText").text(), "No tests were found");

        project.write("test_a.py", "def test(): __import__('<b>a').f()\n");
        runToTheEnd();
        QVERIFY(!find<QLabel>("bannerText").isVisible());
        press("X");
        clickRow("queue", "'<img src=x>&amp;' → ''");
        VERIFY_CONTAINS(detail(), "return '<img src=x>&amp;'");
        QCOMPARE(find<QLabel>("sourceTitle").textFormat(), Qt::PlainText);
    }

    void sourcesCanBeChosenAndProjectsReopened()
    {
        const SampleProject project({{"keep.py", "A = 1\n"}, {"drop.py", "B = 1\n"}});
        open(project);
        clickRow("sources", "drop.py", {9, 0});
        QTRY_VERIFY(find<QPushButton>("saveSources").isEnabled());
        click("saveSources");
        QTRY_COMPARE(session().project().sources.paths, QStringList{"keep.py"});

        cleanup();
        init();
        clickRow("recent", QDir(project.root()).dirName());
        QTRY_COMPARE(session().project().root, project.root());
    }
};

const bool kWindowTest = registerTest<WindowTest>();

} // namespace mutalens::testing

#include "windowtest.moc"
