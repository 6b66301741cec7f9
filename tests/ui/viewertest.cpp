#include "core/base/files.h"
#include "core/base/json.h"
#include "core/marks/markfile.h"
#include "tests/support/importing.h"
#include "tests/support/registry.h"
#include "tests/ui/windowdriver.h"

#include <QDropEvent>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QMessageBox>
#include <QMimeData>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTest>

namespace mutalens::testing {

class ViewerTest : public QObject, private WindowDriver
{
    Q_OBJECT

private slots:
    void init() { openWindow(); }
    void cleanup() { closeWindow(); }

    void aDroppedReportCanBeTriaged()
    {
        const SampleProject project = SampleProject::fixture("with_stryker");
        open(project);
        drop({sampleReport("stryker.html"), sampleReport("lcov.info")});
        waitForRun();
        QCOMPARE(session().project().root, project.root());
        press("Ctrl+2");
        clickRow("queue", "weight > 20 → weight >= 20");
        VERIFY_CONTAINS(detail(), "Reached by 2 tests");
        QCOMPARE(source().isCovered(2), true);
        QCOMPARE(source().isCovered(16), false);
        press("S");
        QTRY_COMPARE(label("excerptTitle"), "test/shipping.spec.js:5");
        press("T");
        QTRY_COMPARE(readMarks(project.root()).marks.size(), 1);

        drop({project.root() + "/package.json"});
        waitForRun();
        VERIFY_CONTAINS(label("bannerText"), "package.json:1:1: this is no report");
        QCOMPARE(session().counts().scored(), 14);
    }

    void asksOnceForTheSourceOfAReportWithoutIt()
    {
        const SampleProject downloads({{"mutations.xml", readFile(sampleReport("pit.xml"))}});
        const SampleProject project = SampleProject::fixture("with_pit");
        window().open({downloads.root() + "/mutations.xml"});
        waitForRun();
        QVERIFY(find<QLabel>("noSource").isVisible());
        auto& chooser = find<QFileDialog>("projectChooser");
        QTest::keyClick(&chooser, Qt::Key_Escape);
        QTRY_VERIFY(window().findChildren<QFileDialog*>().isEmpty());
        window().activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(&window()));
        clickRow("queue", "removed call to count");
        press("T");
        QTRY_COMPARE(readMarks(session().project().root).marks.size(), 1);

        click("bannerOffer");
        auto* name = find<QFileDialog>("projectChooser").findChild<QLineEdit*>("fileNameEdit");
        name->setText(project.root());
        QTest::keyClick(name, Qt::Key_Return);
        QTRY_COMPARE(session().project().root, project.root());
        QCOMPARE(session().counts().needsTest, 1);
        QVERIFY(!find<QLabel>("noSource").isVisible());
    }

    void aLargeReportShowsAtOnceAndKeepsTheSelection()
    {
        constexpr int kCopies = 1500;
        Json report = Json::parse(readFile(sampleReport("stryker.json")).toStdString());
        const Json file = report["files"]["src/shipping.js"];
        for (int copy = 1; copy < kCopies; ++copy)
            report["files"]["src/" + std::to_string(copy) + ".js"] = file;
        const SampleProject project({{"report.json", toText(report)}});
        QString previewed;
        connect(&session(), &ProjectSession::opened, this, [&] {
            if (!session().isPreview())
                return;
            QCOMPARE(session().counts().scored(), 14 * kCopies);
            press("J J J T");
            previewed = label("sourceTitle") + QString::number(source().selected());
        });
        window().open({project.root(), project.root() + "/report.json"});
        waitForRun();
        QVERIFY(!session().isPreview() && session().state().marks.empty());
        QCOMPARE(label("sourceTitle") + QString::number(source().selected()), previewed);
        QVERIFY(!source().file().methods.empty());
    }

    void showsAToolsCommandBeforeItsFirstRun()
    {
        const SampleProject project = SampleProject::fixture("with_stryker");
        project.write("sample.json", readFile(sampleReport("stryker.json")));
        project.write("node_modules/.bin/stryker", "#!/bin/sh\necho Mutating\nmkdir -p reports/mutation\n(cat "
                                                   "sample.json; echo) > reports/mutation/mutation.json\n");
        QFile::setPermissions(project.root() + "/node_modules/.bin/stryker", QFile::ReadOwner | QFile::ExeOwner);
        imported(project, {sampleReport("stryker.json")});
        open(project);
        QCOMPARE(find<QPushButton>("run").text(), "▶ Run StrykerJS");
        click("run");
        VERIFY_CONTAINS(find<QMessageBox>().text(), "node_modules/.bin/stryker run");
        QVERIFY(!session().isRunning());
        click("approve");
        waitForRun();
        QVERIFY(find<QPlainTextEdit>("log").isVisible());
        VERIFY_CONTAINS(find<QPlainTextEdit>("log").toPlainText(), "\nMutating");
        QCOMPARE(session().history().size(), 2);
        runToTheEnd();
    }

private:
    void drop(const QStringList& paths) const
    {
        QMimeData data;
        QList<QUrl> urls;
        std::ranges::transform(paths, std::back_inserter(urls), QUrl::fromLocalFile);
        data.setUrls(urls);
        QDragEnterEvent enter({300, 300}, Qt::CopyAction, &data, Qt::LeftButton, {});
        QDropEvent dropped({300, 300}, Qt::CopyAction, &data, Qt::LeftButton, {});
        QApplication::sendEvent(window().windowHandle(), &enter);
        QVERIFY(enter.isAccepted());
        QApplication::sendEvent(window().windowHandle(), &dropped);
    }
};

const bool kViewerTest = registerTest<ViewerTest>();

} // namespace mutalens::testing

#include "viewertest.moc"
