#include "core/project/launching.h"

#include "core/base/files.h"
#include "core/base/json.h"
#include "core/base/pathpattern.h"
#include "core/import/amending.h"
#include "core/project/project.h"
#include "core/sandbox/filetree.h"
#include "core/sandbox/process.h"

#include <QDeadlineTimer>
#include <QDir>
#include <QStandardPaths>

namespace mutalens {
namespace {

using namespace std::chrono_literals;

const Tool& toolNamed(const QString& name)
{
    QStringList names;
    for (const Tool& tool : tools()) {
        if (tool.name.compare(name, Qt::CaseInsensitive) == 0)
            return tool;
        names << tool.name;
    }
    failInput(Tr::tr("There is no tool “%1”. %2").arg(name, Tr::tr("The tools are %1.").arg(names.join(", "))));
}

/// By path, when each was written.
std::map<QString, qint64> reportsOf(const Tool& tool, const QString& root)
{
    const PathPatterns patterns(tool.reports);
    FolderRules rules = folderRulesFor({});
    rules.cacheMarkers.clear();
    std::map<QString, qint64> reports;
    for (const auto& [path, stamp] : FileTree::scan(root, rules).entries) {
        if (stamp.type == FileStamp::Type::File && patterns.matches(QString::fromStdString(path)))
            reports[root + u'/' + QString::fromStdString(path)] = stamp.modified;
    }
    return reports;
}

/// Passes on whole lines, without the codes that colour them or move the cursor.
class LinePrinter
{
public:
    explicit LinePrinter(RunObserver& observer) : m_observer(observer) {}

    void take(QByteArrayView bytes)
    {
        constexpr qsizetype kLongestLine = 4000;
        static const QRegularExpression codes(R"(\x1b\[[0-?]*[ -/]*[@-~]|(^|(?<=\n))[^\n]*\r(?!\n)|\r)");
        m_rest += bytes;
        const qsizetype end =
            m_rest.size() > kLongestLine && !m_rest.contains('\n') ? m_rest.size() : m_rest.lastIndexOf('\n');
        if (end < 0)
            return;
        if (const QString lines = QString::fromUtf8(m_rest.left(end).trimmed()).remove(codes); !lines.isEmpty())
            m_observer.printed(lines);
        m_rest.remove(0, end + 1);
    }

private:
    RunObserver& m_observer;
    QByteArray m_rest;
};

/// Returns the exit code.
int runToTheEnd(const QStringList& command, const QString& root, RunObserver& observer, const std::stop_token& stop)
{
    LinePrinter printer(observer);
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    // Its helpers, such as a virtual environment's python, lie beside it.
    environment.insert("PATH", QFileInfo(command.front()).path() + u':' + environment.value("PATH"));
    environment.insert("PYTHONUNBUFFERED", "1");
    Process process(
        {.command = command, .environment = environment, .workingFolder = root, .onOutput = [&](QByteArrayView bytes) {
             printer.take(bytes);
         }});
    while (!process.exitCode() && !stop.stop_requested())
        process.readLine(50ms);
    if (!process.exitCode()) {
        // A tool that mutates in place needs the time to put the source back.
        process.interrupt();
        for (const QDeadlineTimer patience(10s); !process.exitCode() && !patience.hasExpired();)
            process.readLine(50ms);
    }
    printer.take("\n");
    throwIfStopped(stop);
    return process.exitCode().value_or(-1);
}

} // namespace

QStringList Tool::commandIn(const QString& root) const
{
    const QString home = QDir::homePath();
    for (QStringList command : commands) {
        QString& program = command.front();
        if (program.contains(u'/')) {
            program = QStandardPaths::findExecutable(QDir::cleanPath(root + u'/' + program));
        } else {
            // A desktop launch lacks the shell's PATH.
            const QStringList folders = qEnvironmentVariable("PATH").split(u':', Qt::SkipEmptyParts)
                                        << home + "/.cargo/bin" << home + "/.dotnet/tools" << home + "/.local/bin";
            program = QStandardPaths::findExecutable(program, folders);
        }
        if (!program.isEmpty())
            return command;
    }
    return {};
}

const std::vector<Tool>& tools()
{
    static const std::vector<Tool> all = [] {
        std::vector<Tool> read;
        for (const Json& entry : Json::parse(readFile(":/tools/tools.json").toStdString())) {
            QList<QStringList> commands;
            for (const Json& command : entry.at("commands"))
                commands << command.get<QString>().split(u' ');
            read.push_back({entry.at("name").get<QString>(), entry.at("title").get<QString>(), commands,
                            entry.value("jobs", QStringList()), entry.at("reports").get<QStringList>(),
                            entry.at("exitCodes").get<QList<int>>(), entry.at("installation").get<QString>(),
                            entry.value("keepsResults", false)});
        }
        return read;
    }();
    return all;
}

Result<Imported> runTool(const QString& folder, const QString& name, int jobs, RunObserver& observer,
                         const std::stop_token& stop)
{
    return attempt([&] {
        const QString root = resolveRoot(folder);
        const Tool& tool = toolNamed(name);
        QStringList command = tool.commandIn(root);
        if (command.isEmpty())
            failTests(
                Tr::tr("%1 is not installed for this project. Get it with `%2`.").arg(tool.title, tool.installation));
        if (jobs > 0)
            command << QStringList(tool.jobs).replaceInStrings("{}", QString::number(jobs));

        const std::map<QString, qint64> before = reportsOf(tool, root);
        observer.phaseStarted(Tr::tr("Running %1").arg(tool.title));
        observer.printed("$ " + command.join(u' '));
        QElapsedTimer timer;
        timer.start();
        const int exitCode = runToTheEnd(command, root, observer, stop);
        ImportOptions options{.seconds = static_cast<double>(timer.elapsed()) / 1000};

        // An earlier run's report is not this one's result.
        bool hasWritten = false;
        for (const auto& [path, modified] : reportsOf(tool, root)) {
            const bool isNew = !before.contains(path) || before.at(path) != modified;
            hasWritten |= isNew;
            if (isNew || tool.keepsResults)
                options.paths << path;
        }
        // A build that stops, even at a threshold, leaves its later modules without a report.
        if (!tool.exitCodes.contains(exitCode)) {
            failTests(Tr::tr("%1 failed with exit code %2. Its output says why.").arg(tool.title).arg(exitCode)
                      + (hasWritten ? u' '
                                          + Tr::tr("What it wrote may not be whole, and can be imported by name: %1")
                                                .arg(someOf(options.paths))
                                    : QString()));
        }
        if (!hasWritten)
            failTests(Tr::tr("%1 ended with exit code %2 and wrote no report (%3). Its output may say why. If its "
                             "settings put the report "
                             "elsewhere, import that file.")
                          .arg(tool.title, QString::number(exitCode), tool.reports.join(", ")));
        return orThrow(importReports(root, options, observer, stop));
    });
}

} // namespace mutalens
