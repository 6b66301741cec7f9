#include "core/project/loosereports.h"

#include "core/base/files.h"
#include "core/base/json.h"
#include "core/marks/decision.h"
#include "core/marks/matching.h"
#include "core/project/project.h"
#include "core/project/recording.h"

#include <QDir>
#include <QStandardPaths>
#include <QUuid>

namespace mutalens {
namespace {

constexpr int kLooseFormatVersion = 1;

QString looseFolders()
{
    return QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/mutalens/reports";
}

/// What a loose folder remembers of its last import.
struct About {
    QStringList reports;
    QStringList files;

    static QString pathIn(const QString& root) { return root + "/about.json"; }

    static About read(const QString& root)
    {
        const auto parse = [&] {
            const Json json = Json::parse(readFile(pathIn(root)).toStdString());
            return About{json.at("reports").get<QStringList>(), json.at("files").get<QStringList>()};
        };
        return attempt(parse).value_or(About());
    }

    void write(const QString& root) const
    {
        writeFileAtomically(pathIn(root),
                            toText({{"format", kLooseFormatVersion}, {"reports", reports}, {"files", files}}));
    }
};

QString repositoryAround(const QString& path)
{
    for (QDir folder(QFileInfo(path).absolutePath()); !folder.isRoot() && folder != QDir::home(); folder.cdUp()) {
        if (folder.exists(".mutalens") || folder.exists("mutalens.toml") || folder.exists(".git"))
            return folder.canonicalPath();
        if (!folder.exists())
            break;
    }
    return {};
}

QString looseFolderFor(const Import& import, const QString& firstPath)
{
    for (const QFileInfo& outer : QDir(looseFolders()).entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot, QDir::Time)) {
        for (const QFileInfo& folder : QDir(outer.filePath()).entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot)) {
            const QStringList files = About::read(folder.filePath()).files;
            if (ProjectFiles{{}, {files.begin(), files.end()}}.holdsFilesOf(import.reports()))
                return folder.canonicalFilePath();
        }
    }
    // The inner folder's name is what the window calls it.
    const QString name = QFileInfo(QDir::cleanPath(QFileInfo(firstPath).absoluteFilePath())).fileName();
    const QString root = looseFolders() + u'/' + QUuid::createUuid().toString(QUuid::Id128).left(8) + u'/'
                         + (name.startsWith(u'.') ? name.mid(1) : name);
    makeFolder(root);
    return resolveRoot(root);
}

/// The marks of `loose`, on the same mutants as `joined` has them. Source changes their ids and anchors.
MarkChange carryMarks(const RunState& loose, const RunState& joined)
{
    QHash<int, MutantRef> byOrdinal;
    for (const MutantRef ref : joined.select([](const SourceFile&, const Mutant&) { return true; }))
        byOrdinal[joined.mutant(ref).ordinal] = ref;
    std::map<MutantRef, Decision> decisions;
    std::vector<std::shared_ptr<const Mark>> doubtful;
    for (const PlacedMark& placed : loose.marks) {
        const Mark& mark = *placed.mark;
        const auto same =
            placed.isCertain ? byOrdinal.constFind(loose.mutant(placed.mutants.front()).ordinal) : byOrdinal.cend();
        // Where the project has a mark of its own, both stay, and a person chooses.
        if (same == byOrdinal.cend() || joined.mutant(*same).marking.mark)
            doubtful.push_back(placed.mark);
        else
            decisions[*same] = {mark.kind, mark.reason, mark.author, mark.date};
    }
    MarkChange change = planDecisions(joined, decisions);
    for (const auto& mark : doubtful) {
        if (!joined.markFiles.marks.contains(mark->fileName))
            change.files.try_emplace(mark->fileName, nullptr, mark);
    }
    return change;
}

void carryHistory(const QString& looseRoot, const QString& root)
{
    RunStore loose(looseRoot);
    Recording recording(root);
    const std::vector<TrendPoint> known = recording.store().history();
    for (const TrendPoint& point : loose.history()) {
        const bool isKnown = std::ranges::any_of(known, [&](const TrendPoint& other) {
            return other.run.tool == point.run.tool && other.run.inputs == point.run.inputs;
        });
        if (std::optional<RunState> state = isKnown ? std::nullopt : loose.load(point.run.id)) {
            state->info.branch = state->info.branch.isEmpty() ? recording.store().current().value_or(RunInfo()).branch
                                                              : state->info.branch;
            recording.store().add(*state);
        }
    }
}

} // namespace

bool isLooseFolder(const QString& root)
{
    const QString folders = QFileInfo(looseFolders()).canonicalFilePath();
    return !folders.isEmpty() && root.section(u'/', 0, -3) == folders;
}

Result<Imported> openReports(const QString& openFolder, const ImportOptions& options, RunObserver& observer,
                             const std::stop_token& stop)
{
    return attempt([&] {
        const QStringList& paths = options.paths;
        Import import(options, observer, stop);
        for (const QString& root :
             {isLooseFolder(openFolder) ? QString() : openFolder, repositoryAround(paths.front())}) {
            if (const ProjectFiles project = root.isEmpty() ? ProjectFiles() : listProjectFiles(root, stop);
                project.holdsFilesOf(import.reports()))
                return import.storeIn(root, project);
        }
        const QString root = looseFolderFor(import, paths.front());
        Imported imported = import.storeIn(root, {});
        About about;
        for (const QString& path : paths)
            about.reports << QFileInfo(path).absoluteFilePath();
        // Coverage that was added to a run is only a part of it.
        if (imported.state.info.imports.count(' ') > 1)
            about.reports = About::read(root).reports + about.reports;
        std::ranges::transform(imported.state.files, std::back_inserter(about.files), &SourceFile::path);
        about.write(root);
        return imported;
    });
}

Result<Imported> moveToProject(const QString& looseRoot, const QString& folder, RunObserver& observer,
                               const std::stop_token& stop)
{
    return attempt([&] {
        const QString root = resolveRoot(folder);
        const QStringList reports = About::read(looseRoot).reports;
        if (!isLooseFolder(looseRoot) || reports.isEmpty())
            failInput(Tr::tr("It is not known which report this is. Open the report again."));
        Import import({.paths = reports, .showsOlder = true}, observer, stop);
        const ProjectFiles project = listProjectFiles(root, stop);
        if (!project.holdsFilesOf(import.reports()))
            failInput(
                Tr::tr("Most of the report's files are not in %1. Choose the folder that holds its source.").arg(root));
        MarkChange change;
        const MarkFiles marks = readMarks(looseRoot);
        if (!marks.marks.empty()) {
            RunState loose = Import(import).read({});
            RunState joined = Import(import).read(project);
            attachMarks(loose, marks);
            attachMarks(joined, readMarks(root));
            change = carryMarks(loose, joined);
        }
        throwIfStopped(stop);
        change.write(root);
        Imported imported = import.storeIn(root, project);
        carryHistory(looseRoot, root);
        // Whatever could not be read stays where it is.
        if (marks.damaged.isEmpty() && change.files.size() >= marks.marks.size())
            removeTree(toPath(QFileInfo(looseRoot).path()));
        return imported;
    });
}

} // namespace mutalens
