#include "core/project/project.h"

#include "core/base/files.h"
#include "core/base/parallel.h"
#include "core/frameworks/testframework.h"
#include "core/marks/markfile.h"
#include "core/marks/matching.h"
#include "core/mutation/ignorerules.h"
#include "core/project/loosereports.h"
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

} // namespace

void makeCurrent(const QString& root, RunState& state)
{
    // Results stay readable while the settings have a mistake.
    const Result<Settings> settings = attempt([&] { return readSettings(root); });
    const IgnoreRules rules(settings.value_or(Settings()));
    if (settings && !state.info.configuration.startsWith(fingerprintOf(*settings)))
        state.info.configuration.clear();
    forEachIndex(static_cast<int>(state.files.size()), [&](int index) {
        SourceFile& file = state.files[index];
        if (settings)
            rules.apply(file);
        file.hasChangedOnDisk = hasChangedOnDisk(root, file);
        if (!file.hasChangedOnDisk)
            return;
        for (Mutant& mutant : file.mutants)
            mutant.outcome.outOfDate |= isJudged(mutant.outcome.verdict);
    });
    attachMarks(state, readMarks(root));
}

QString resolveRoot(const QString& folder)
{
    const QFileInfo info(folder);
    if (!info.isDir())
        failInput(Tr::tr("There is no folder %1. Name the folder that holds the project.").arg(folder));
    return info.canonicalFilePath();
}

void requireOwnRun(const RunInfo& info)
{
    if (!info.tool.isEmpty())
        failInput(Tr::tr("These are %1's results, and only %1 can judge its mutants again.").arg(info.tool));
}

RunState requireState(const QString& folder, std::optional<qint64> run)
{
    std::optional<RunState> state = orThrow(loadState(folder, run));
    if (!state && RunStore::existsIn(folder) && !RunStore(folder).history().empty())
        failInput(Tr::tr("Only earlier commits have been measured. Start with `mutalens run`, or give `report` one of "
                         "them with --run."));
    if (!state)
        failInput(Tr::tr("This project has no results yet. Start with `mutalens run` or `mutalens import`."));
    return std::move(*state);
}

Result<Project> openProject(const QString& folder, const QString& interpreter)
{
    return attempt([&] {
        const QString root = resolveRoot(folder);
        if (isLooseFolder(root))
            return Project{.root = root,
                           .problem = Tr::tr("This report has no project. Choose one in the File menu."),
                           .isLoose = true};
        const Settings settings = readSettings(root, interpreter);
        const Sources sources = selectSources(root, filesOf(root, settings), settings);
        const auto framework = detectFramework(root, root, settings, sources.paths, sources.leftOutPaths());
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
            failInput(Tr::tr("There is no run %1. `mutalens history` lists them.").arg(*run));
        if (state && !state->info.failure.isEmpty())
            failInput(Tr::tr("Run %1 has no results, since its commit could not be measured. %2")
                          .arg(state->info.id)
                          .arg(state->info.failure));
        if (state && !run)
            makeCurrent(root, *state);
        return state;
    });
}

bool hasChangedOnDisk(const QString& root, const SourceFile& file)
{
    if (!file.isInProject || file.lacksSource())
        return false;
    const Result<QByteArray> text = attempt([&] { return readFile(root + u'/' + file.path); });
    const auto plain = [](const QByteArray& bytes) {
        return QString::fromUtf8(bytes).remove(u'\r').remove(QChar::ByteOrderMark);
    };
    return !text || (*text != file.text && (!file.isEmbedded || plain(*text) != plain(file.text)));
}

QByteArray stampOf(const QString& root)
{
    QByteArray stamp;
    for (const QString& path : QStringList{root + u'/' + kSettingsFileName, RunStore::databasePath(root)})
        stamp += QByteArray::number(QFileInfo(path).lastModified().toMSecsSinceEpoch()) + ' ';
    return stamp;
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
