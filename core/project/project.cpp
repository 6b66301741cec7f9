#include "core/project/project.h"

#include "core/base/files.h"
#include "core/frameworks/testframework.h"
#include "core/project/settingsfile.h"
#include "core/store/runstore.h"

#include <QFileInfo>
#include <QStandardPaths>

namespace mutalens {
namespace {

QStringList filesOf(const QString& root, const Settings& settings)
{
    return FileTree::scan(root, folderRulesFor(settings)).regularFiles();
}

void flagChangedFiles(const QString& root, RunState& state)
{
    for (SourceFile& file : state.files) {
        if (!hasChangedOnDisk(root, file))
            continue;
        for (Mutant& mutant : file.mutants)
            mutant.outcome.outOfDate = isJudged(mutant.outcome.verdict);
    }
}

} // namespace

QString resolveRoot(const QString& folder)
{
    const QFileInfo info(folder);
    if (!info.isDir())
        failInput(Tr::tr("There is no folder %1. Name the folder that holds the project.").arg(folder));
    return info.canonicalFilePath();
}

RunState requireState(const QString& folder, std::optional<qint64> run)
{
    std::optional<RunState> state = orThrow(loadState(folder, run));
    if (!state)
        failInput(Tr::tr("This project has no results yet. Start with `mutalens run`."));
    return std::move(*state);
}

Result<Project> openProject(const QString& folder, const QString& interpreter)
{
    return attempt([&] {
        const QString root = resolveRoot(folder);
        Settings settings = readSettings(root);
        if (!interpreter.isEmpty())
            settings.interpreter = interpreter;
        const Sources sources = selectSources(root, filesOf(root, settings), settings);
        const auto framework = detectFramework(root, settings, sources.paths);
        const Toolchain& toolchain = framework->toolchain();
        return Project{root,
                       sources,
                       framework->commandLine(),
                       toolchain.program(),
                       toolchain.candidates(),
                       sources.paths.isEmpty() ? describeLackOfSources(sources) : framework->problem()};
    });
}

Result<Project> initProject(const QString& folder)
{
    return attempt([&] {
        const Project project = orThrow(openProject(folder));
        if (QFile::exists(project.root + u'/' + kSettingsFileName))
            failInput(Tr::tr("%1 exists already. Edit it, or delete it to detect the settings again.")
                          .arg(kSettingsFileName));
        orThrow(chooseSources(folder, project.sources.paths));
        return project;
    });
}

Result<void> chooseSources(const QString& folder, const QStringList& paths)
{
    return attempt([&] {
        const QString root = resolveRoot(folder);
        const Settings settings = readSettings(root);
        writeSettings(root, settingsSelecting(paths, root, filesOf(root, settings), settings));
    });
}

Result<std::optional<RunState>> loadState(const QString& folder, std::optional<qint64> run)
{
    return attempt([&] {
        const QString root = resolveRoot(folder);
        std::optional<RunState> state = RunStore::existsIn(root) ? RunStore(root).load(run) : std::nullopt;
        if (run && !state)
            failInput(Tr::tr("There is no run %1. `mutalens report` shows the number of the newest.").arg(*run));
        if (state && !run)
            flagChangedFiles(root, *state);
        return state;
    });
}

Result<std::vector<TrendPoint>> loadTrend(const QString& folder, const QString& path)
{
    return attempt(
        [&] { return RunStore::existsIn(folder) ? RunStore(folder).trend(path) : std::vector<TrendPoint>(); });
}

bool hasChangedOnDisk(const QString& root, const SourceFile& file)
{
    const Result<QByteArray> text = attempt([&] { return readFile(root + u'/' + file.path); });
    return !text || *text != file.text;
}

Result<QString> installExample()
{
    return attempt([] {
        QString folder =
            QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/mutalens/example/shop";
        if (!QFile::exists(folder))
            extractResources(":/examples/shop", folder);
        return folder;
    });
}

} // namespace mutalens
