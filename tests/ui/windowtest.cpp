#include "tests/support/registry.h"
#include "tests/support/sampleproject.h"
#include "ui/common/celldelegate.h"
#include "ui/shell/mainwindow.h"
#include "ui/source/sourceview.h"
#include "ui/trends/trendchart.h"

#include <QAbstractItemModelTester>
#include <QDialogButtonBox>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QSignalSpy>
#include <QTextBrowser>
#include <QTreeView>

namespace mutalens::testing {

/// Drives the real window with mouse and key events.
class WindowTest : public QObject
{
    Q_OBJECT

    static constexpr int kRunMilliseconds = 120'000;
    std::unique_ptr<MainWindow> m_window;
    std::vector<std::unique_ptr<QAbstractItemModelTester>> m_modelTesters;

    template <typename Widget>
    Widget& find(const QString& name = {}) const
    {
        auto* widget = m_window->findChild<Widget*>(name);
        if (!widget)
            throw std::runtime_error("no widget " + name.toStdString());
        return *widget;
    }

    void click(const QString& button) const
    {
        QVERIFY(find<QPushButton>(button).isVisible());
        QTest::mouseClick(&find<QPushButton>(button), Qt::LeftButton);
    }

    QModelIndex rowOf(const QString& view, const QString& text) const
    {
        const QAbstractItemModel* model = find<QTreeView>(view).model();
        return model->match(model->index(0, 0), Qt::DisplayRole, text, 1, Qt::MatchExactly | Qt::MatchRecursive)
            .value(0);
    }

    void clickRow(const QString& name, const QString& text, QPoint offset = {40, 0}) const
    {
        auto& view = find<QTreeView>(name);
        const QModelIndex index = rowOf(name, text);
        QVERIFY(index.isValid() && view.isVisible());
        view.scrollTo(index);
        QTest::mouseClick(view.viewport(), Qt::LeftButton, {},
                          QPoint(view.visualRect(index).left(), view.visualRect(index).center().y()) + offset);
    }

    void open(const SampleProject& project) const
    {
        m_window->openFolder(project.root());
        QTRY_COMPARE(m_window->session().project().root, project.root());
    }

    void runToTheEnd() const
    {
        click("run");
        QVERIFY(m_window->session().isRunning());
        QTRY_VERIFY_WITH_TIMEOUT(!m_window->session().isRunning(), kRunMilliseconds);
    }

    QString detail() const { return find<QTextBrowser>("detail").toPlainText(); }

private slots:
    void init()
    {
        m_window = std::make_unique<MainWindow>();
        for (const QTreeView* view : m_window->findChildren<QTreeView*>()) {
            if (!view->inherits("QTreeWidget")) // Its model is Qt's own.
                m_modelTesters.push_back(std::make_unique<QAbstractItemModelTester>(view->model()));
        }
        m_window->show();
        QVERIFY(QTest::qWaitForWindowActive(m_window.get()));
    }

    void cleanup()
    {
        m_modelTesters.clear();
        m_window.reset();
    }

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

        const QSignalSpy arrivals(&m_window->session(), &ProjectSession::verdictsArrived);
        runToTheEnd();
        QVERIFY(arrivals.size() > 1);
        VERIFY_CONTAINS(find<QLabel>("runStatus").text(), "163 mutants judged");

        clickRow("files", "password_policy.py");
        QCOMPARE(find<QLabel>("sourceTitle").text(), "src/shop/auth/password_policy.py");
        clickRow("queue", "8 → 7");
        auto& source = find<SourceView>();
        QCOMPARE(source.source()->diff().after.front().text, "MIN_LENGTH = 7");
        VERIFY_CONTAINS(detail(), "Survived");

        m_window->activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(m_window.get()));
        QTest::keyClick(m_window.get(), Qt::Key_J);
        QCOMPARE(source.source()->diff().after.front().text, "MIN_LENGTH = 9");
        QTest::mouseClick(source.viewport(), Qt::LeftButton, {}, source.pointOf({14, 26}));
        VERIFY_CONTAINS(detail(), "len(password) <= MIN_LENGTH");
        VERIFY_CONTAINS(detail(), "test_rejects_short_password");
        QCOMPARE(find<QTreeView>("queue").currentIndex().data(), "< → <=");
        QCOMPARE(source.source()->badge(14).verdict, Verdict::Survived);
        QCOMPARE(source.source()->isCovered(19), false);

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
        QTest::keyClicks(&find<QLineEdit>("methodFilter"), "shipping");
        QCOMPARE(find<QTreeView>("methods").model()->rowCount(), 1);
        QCOMPARE(rowOf("methods", "Cart.shipping").siblingAtColumn(2).data(), "✕ only reached indirectly");
        clickRow("methods", "Cart.shipping");
        QVERIFY(source.isVisible());
        VERIFY_CONTAINS(detail(), "self.subtotal() > FREE_SHIPPING_FROM");
    }

    void cancellingKeepsWhatWasFound()
    {
        const SampleProject project(
            {{"wait.py", "import time\ndef wait(): time.sleep(0 * 600)\ndef unused(): return 1\n"},
             {"test_wait.py", "import wait\ndef test(): wait.wait()\n"}});
        open(project);
        click("run");
        QTRY_VERIFY_WITH_TIMEOUT(m_window->session().counts()[Verdict::NoCoverage] > 0, kRunMilliseconds);
        click("cancel");
        QTRY_VERIFY(!m_window->session().isRunning());
        VERIFY_CONTAINS(find<QLabel>("runStatus").text(), "pending");
        QVERIFY(rowOf("queue", "1 → 2").isValid());
        QVERIFY(m_window->session().trend().empty());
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
        QTRY_COMPARE(m_window->session().project().sources.paths, QStringList{"keep.py"});

        cleanup();
        init();
        clickRow("recent", QDir(project.root()).dirName());
        QTRY_COMPARE(m_window->session().project().root, project.root());
    }
};

const bool kWindowTest = registerTest<WindowTest>();

} // namespace mutalens::testing

#include "windowtest.moc"
