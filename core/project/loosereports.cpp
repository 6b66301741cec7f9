#include "core/project/loosereports.h"

#include "core/base/files.h"
#include "core/base/json.h"
#include "core/base/pathpattern.h"
#include "core/import/amending.h"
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
    /// By path, as ProjectFiles has them.
    std::map<std::string, QByteArray> landmarks;

    static QString pathIn(const QString& root) { return root + "/about.json"; }

    static About read(const QString& root)
    {
        const auto parse = [&] {
            const Json json = Json::parse(readFile(pathIn(root)).toStdString());
            return About{json.at("reports").get<QStringList>(), json.at("landmarks")};
        };
        return attempt(parse).value_or(About());
    }

    ProjectFiles files() const
    {
        ProjectFiles known;
        for (const auto& [path, text] : landmarks) {
            known.paths << QString::fromStdString(path);
            known.landmarks[QString::fromStdString(path)] = text;
        }
        return known;
    }

    void write(const QString& root) const
    {
        writeFileAtomically(pathIn(root),
                            toText({{"format", kLooseFormatVersion}, {"reports", reports}, {"landmarks", landmarks}}));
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
            if (About::read(folder.filePath()).files().holdsFilesOf(import.reports()))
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

void carryHistory(const QString& looseRoot, const QString& root)
{
    RunStore loose(looseRoot);
    Recording recording(root);
    const std::vector<TrendPoint> known = recording.store().history();
    for (const TrendPoint& point : loose.history()) {
        const bool isKnown = std::ranges::any_of(known, [&](const TrendPoint& other) {
            return other.run.imports.isEmpty() ? other.run.started == point.run.started
                                               : other.run.inputs == point.run.inputs;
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
        About about;
        for (const QString& path : paths)
            about.reports << QFileInfo(path).absoluteFilePath();
        bool isCoverage = true;
        for (const ToolReport& report : import.reports()) {
            isCoverage = isCoverage && report.kind == ToolReport::Kind::Coverage;
            for (const ReportedFile& file : report.files)
                about.landmarks[cleanRelativePath(file.source.path).toStdString()] +=
                    landmarksOf(file.source).join('\n');
        }
        // Coverage is only a part of the run that it is added to.
        if (const About earlier = About::read(root); isCoverage && !earlier.reports.isEmpty())
            about = {earlier.reports + about.reports, earlier.landmarks};
        Imported imported = import.storeIn(root, {});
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
            std::vector<std::shared_ptr<const Mark>> carried;
            change = carryMarks(loose, joined, carried);
            // The others go as they are, to be reviewed there.
            for (const auto& [name, mark] : marks.marks) {
                if (!std::ranges::contains(carried, mark) && !joined.markFiles.marks.contains(name))
                    change.files.try_emplace(name, nullptr, mark);
            }
        }
        throwIfStopped(stop);
        change.write(root);
        Imported imported = import.storeIn(root, project);
        carryHistory(looseRoot, root);
        // A mark that has not moved stays where it is.
        if (marks.damaged.isEmpty() && areSame(marks, readMarks(looseRoot))
            && change.files.size() >= marks.marks.size())
            removeTree(toPath(QFileInfo(looseRoot).path()));
        return imported;
    });
}

} // namespace mutalens
