#include "core/base/files.h"
#include "core/base/json.h"
#include "core/formats/elementsreport.h"
#include "core/languages/languagepack.h"
#include "core/project/settingsfile.h"
#include "core/store/runstore.h"
#include "ui/charts/trendchart.h"
#include "ui/shell/mainwindow.h"
#include "ui/source/sourceview.h"

#include <QAbstractItemView>
#include <QApplication>
#include <QComboBox>
#include <QPushButton>
#include <QTemporaryDir>
#include <QTest>
#include <QTimer>

#include <iostream>
#include <random>

namespace mutalens {
namespace {

constexpr int kRepeats = 7;
constexpr int kPatienceMilliseconds = 120'000;
constexpr int kLargeLines = 5000;
constexpr size_t kLargeMutants = 3100;
constexpr int kSmallFiles = 20;
constexpr int kStoredRuns = 1000;
constexpr size_t kProjectMutants = 10'000;

/// A judged file several times over, each copy with the verdicts of the original.
SourceFile repeated(const SourceFile& judged, int times, const QString& path)
{
    SourceFile file = analyseFile(path, judged.text.repeated(times), {}, IgnoreRules()).source;
    file.traced = true;
    for (size_t index = 0; index < file.mutants.size(); ++index) {
        const Mutant& original = judged.mutants[index % judged.mutants.size()];
        std::tie(file.mutants[index].outcome, file.mutants[index].evidence) =
            std::tie(original.outcome, original.evidence);
    }
    for (size_t index = 0; index < file.statements.size(); ++index) {
        const Statement& original = judged.statements[index % judged.statements.size()];
        std::tie(file.statements[index].covered, file.statements[index].coveredDirectly) =
            std::tie(original.covered, original.coveredDirectly);
    }
    for (size_t index = 0; index < file.methods.size(); ++index)
        file.methods[index].unitTests = judged.methods[index % judged.methods.size()].unitTests;
    return file;
}

const SourceFile& largestOf(const RunState& state)
{
    return *std::ranges::max_element(state.files, {}, [](const SourceFile& file) { return file.mutants.size(); });
}

void store(RunState& state, RunStore& history)
{
    history.add(state);
    history.setCurrent(state.info.id);
}

void writeSources(const RunState& state, const QString& root)
{
    RunStore::prepareFolder(root);
    for (const SourceFile& file : state.files)
        writeFileAtomically(root + u'/' + file.path, file.text);
}

/// From the event until all that it changed is painted.
double millisecondsOf(const std::function<void()>& action)
{
    QTest::qWait(150);
    QElapsedTimer timer;
    timer.start();
    action();
    QApplication::processEvents();
    QApplication::processEvents();
    return static_cast<double>(timer.nsecsElapsed()) / 1e6;
}

double medianOf(const std::function<double(int)>& measure)
{
    std::vector<double> times(kRepeats);
    for (int repeat = 0; repeat < kRepeats; ++repeat)
        times[repeat] = measure(repeat);
    std::ranges::sort(times);
    return times[kRepeats / 2];
}

void open(MainWindow& window, const QString& root)
{
    window.resize(1440, 880);
    window.show();
    window.openFolder(root);
    QEventLoop loop;
    QObject::connect(&window.session(), &ProjectSession::opened, &loop, &QEventLoop::quit);
    QObject::connect(&window.session(), &ProjectSession::failed, &loop,
                     [](const Error& error) { qFatal("%s", qPrintable(error.message)); });
    loop.exec();
}

void clickRow(QAbstractItemView* view, const QModelIndex& index)
{
    view->scrollTo(index);
    QTest::mouseClick(view->viewport(), Qt::LeftButton, {}, view->visualRect(index).center());
}

/// Also writes report.json, for the peer to show the same.
Json measureViewer(const RunState& judged, const QString& root)
{
    const SourceFile& largest = largestOf(judged);
    const int times = std::max(kLargeLines / LineIndex(largest.text).lineCount(),
                               static_cast<int>(kLargeMutants / largest.mutants.size()))
                      + 1;
    RunState state{judged.info, judged.tests};
    for (int index = 0; index < kSmallFiles; ++index)
        state.files.push_back(repeated(largest, 1, QString("copy%1.py").arg(index + 10)));
    state.files.push_back(repeated(largest, times, "large.py"));
    writeSources(state, root);
    RunStore history(root);
    store(state, history);
    writeFileAtomically(root + "/report.json", writeElementsReport(state));

    MainWindow window;
    open(window, root);
    auto* files = window.findChild<QAbstractItemView*>("files");
    auto* queue = window.findChild<QAbstractItemView*>("queue");
    const auto file = [&](int row) { return files->model()->index(row, 0, files->model()->index(0, 0)); };
    Json result{{"lines", LineIndex(state.files.back().text).lineCount()},
                {"mutants", state.files.back().mutants.size()}};
    result["open"] = medianOf([&](int) {
        clickRow(files, file(0));
        return millisecondsOf([&] { clickRow(files, file(kSmallFiles)); });
    });
    if (window.findChild<SourceView*>("source")->source()->file().path != "large.py")
        qFatal("The large file did not open.");
    result["select"] = medianOf([&](int repeat) {
        return millisecondsOf([&] {
            clickRow(queue, queue->model()->index((repeat + 1) * queue->model()->rowCount() / (kRepeats + 1), 0));
        });
    });
    const QList<QPushButton*> chips = window.findChildren<QPushButton*>("chipSurvived");
    QPushButton* chip = *std::ranges::find_if(chips, &QWidget::isVisible);
    result["filter"] = medianOf([&](int) { return millisecondsOf([&] { QTest::mouseClick(chip, Qt::LeftButton); }); });
    return result;
}

/// Each run has a line more in one file and another verdict there, and every tenth a new test.
void storeHistory(RunState& state, const QString& root, Json& result)
{
    std::mt19937 random(kStoredRuns); // NOLINT(cert-msc51-cpp)
    const auto megabytes = [&] { return static_cast<double>(QFileInfo(RunStore::databasePath(root)).size()) / 1e6; };
    RunStore::prepareFolder(root);
    for (int run = 0; run < kStoredRuns; ++run) {
        SourceFile& file = state.files[random() % state.files.size()];
        const QByteArray line = "# Change " + QByteArray::number(run) + '\n';
        const auto shift = [&](Span& span) {
            span = {span.begin + static_cast<int>(line.size()), span.end + static_cast<int>(line.size())};
        };
        file.text.prepend(line);
        for (Mutant& mutant : file.mutants) {
            shift(mutant.span);
            if (mutant.expression.size() > 0)
                shift(mutant.expression);
            ++mutant.line;
        }
        for (Method& method : file.methods) {
            shift(method.span);
            ++method.line;
        }
        for (Statement& statement : file.statements)
            ++statement.line;
        if (Outcome& outcome = file.mutants[random() % file.mutants.size()].outcome; isJudged(outcome.verdict))
            outcome.verdict = isDetected(outcome.verdict) ? Verdict::Survived : Verdict::Killed;
        if (run % 10 == 0)
            state.tests.push_back({QString("test_new.py::test_%1").arg(run)});
        state.info.started = state.info.started.addSecs(3600);
        state.info.inputs = line;
        {
            RunStore history(root);
            store(state, history);
        }
        result[run == 0 ? "firstMegabytes" : "megabytes"] = megabytes();
    }
}

Json measureHistory(const RunState& judged, const QString& root)
{
    const SourceFile& original = largestOf(judged);
    RunState state{judged.info, judged.tests};
    state.info.configuration = fingerprintOf({});
    while (state.files.size() * original.mutants.size() < kProjectMutants)
        state.files.push_back(repeated(original, 1, QString("copy%1.py").arg(state.files.size() + 10)));
    Json result{{"mutants", state.files.size() * original.mutants.size()}, {"runs", kStoredRuns}};
    storeHistory(state, root, result);
    writeSources(state, root);

    std::optional<MainWindow> window;
    const auto show = [&](const char* tab) { QTest::mouseClick(window->findChild<QPushButton*>(tab), Qt::LeftButton); };
    result["overview"] = medianOf([&](int) {
        window.emplace().show();
        return millisecondsOf([&] {
            open(*window, root);
            show("overviewTab");
        });
    });
    result["project"] = millisecondsOf([&] { show("trendsTab"); });
    const auto* chart = window->findChild<TrendChart*>("trend");
    for (const auto& [name, box] : {std::pair("file", "trendPath"), std::pair("method", "trendMethod")}) {
        auto* choice = window->findChild<QComboBox*>(box);
        result[name] = medianOf([&](int) {
            return millisecondsOf([&] {
                const TrendPoint* before = chart->points().data();
                QTest::keyClick(choice, Qt::Key_Down);
                while (chart->points().data() == before)
                    QApplication::processEvents(QEventLoop::WaitForMoreEvents);
            });
        });
    }
    if (chart->points().size() != kStoredRuns)
        qFatal("The trend is not whole.");
    return result;
}

double peakMegabytes()
{
    const QByteArray status = readFile("/proc/self/status");
    return status.mid(status.indexOf("VmHWM:")).simplified().split(' ').value(1).toDouble() / 1024;
}

/// From before the window is made until a survivor is painted in its source, as `mutalens-gui PATH...` does it.
Json measureOpening(const QStringList& paths)
{
    QElapsedTimer timer;
    timer.start();
    MainWindow window;
    window.resize(1440, 880);
    window.open(paths);
    window.show();
    QObject::connect(&window.session(), &ProjectSession::failed,
                     [](const Error& error) { qFatal("%s", qPrintable(error.message)); });
    const auto* source = window.findChild<SourceView*>("source");
    QApplication::processEvents();
    QTimer heartbeat;
    heartbeat.start(1);
    qint64 pause = 0;
    const auto turn = [&] {
        const qint64 before = timer.elapsed();
        QApplication::processEvents(QEventLoop::WaitForMoreEvents);
        pause = std::max(pause, timer.elapsed() - before);
        if (timer.hasExpired(kPatienceMilliseconds))
            qFatal("No survivor was shown.");
    };
    while (!source->source() || source->source()->selected() < 0)
        turn();
    turn();
    Json result{{"seconds", static_cast<double>(timer.elapsed()) / 1000}, {"megabytes", peakMegabytes()}};
    while (window.session().isRunning())
        turn();
    turn();
    result.update({{"wholeSeconds", static_cast<double>(timer.elapsed()) / 1000},
                   {"wholeMegabytes", peakMegabytes()},
                   {"pause", pause}});
    return result;
}

} // namespace
} // namespace mutalens

/// Times the real window on projects that it makes from a judged one: viewer|history JUDGED-PROJECT EMPTY-FOLDER.
/// Or how long it takes to open something: open PATH...
int main(int argc, char** argv)
{
    using namespace mutalens;
    const QTemporaryDir home;
    qputenv("XDG_CONFIG_HOME", home.path().toUtf8());
    qputenv("XDG_RUNTIME_DIR", home.path().toUtf8());
    qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication application(argc, argv);
    const QStringList arguments = QApplication::arguments();
    const Result<Json> result = attempt([&] {
        if (arguments.value(1) == "open")
            return measureOpening(arguments.mid(2));
        return (arguments.value(1) == "viewer" ? measureViewer : measureHistory)(requireState(arguments.value(2)),
                                                                                 arguments.value(3));
    });
    std::cout << (result ? result->dump() : result.error().message.toStdString()) << '\n';
    return result ? 0 : 1;
}
