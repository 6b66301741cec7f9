#include "core/project/importing.h"

#include "core/git/git.h"
#include "core/git/head.h"
#include "core/import/recognition.h"
#include "core/marks/markfile.h"
#include "core/marks/matching.h"
#include "core/project/project.h"
#include "core/project/recording.h"
#include "core/project/settingsfile.h"

namespace mutalens {
namespace {

bool isOwnExport(const ToolReport& report)
{
    return report.kind == ToolReport::Kind::OwnExport;
}

void noteSettings(const QString& root, RunInfo& info)
{
    const Result<Settings> settings = attempt([&] { return root.isEmpty() ? Settings() : readSettings(root); });
    info.configuration = fingerprintOf(settings.value_or(Settings())) + info.tool.toUtf8();
}

qsizetype countLacking(const RunState& state)
{
    return std::ranges::count_if(state.files, &SourceFile::lacksSource);
}

/// Reports do not name their commit. It is taken to be the present one, unless that is newer than the report.
void noteHead(const QString& root, RunInfo& info)
{
    const GitHead head = readGitHead(root);
    info.branch = head.branch;
    if (!head.commit.isEmpty()
        && askGitFor(root, {"log", "-1", "--format=%ct"}).toLongLong() <= info.started.toSecsSinceEpoch())
        info.commit = head.commit;
}

} // namespace

/// Holds the project's history while the files go into it.
class Import::Storing
{
public:
    Storing(Import& import, const QString& root, const ProjectFiles& project)
        : m_import(import), m_project(project), m_recording(root), m_store(m_recording.store()),
          m_history(m_store.history()), m_result{root}
    {
    }

    Imported run()
    {
        std::vector<ToolReport>& reports = m_import.m_reports;
        const auto foreign = std::ranges::stable_partition(reports, isOwnExport).begin();
        std::stable_sort(reports.begin(), foreign, [](const ToolReport& left, const ToolReport& right) {
            return left.info.started < right.info.started;
        });
        m_store.atomically([&] {
            std::for_each(reports.begin(), foreign, [&](ToolReport& report) { restore(std::move(report)); });
            if (foreign != reports.end())
                assemble({std::make_move_iterator(foreign), std::make_move_iterator(reports.end())});
            throwIfStopped(m_import.m_pace.stop());
        });
        if (m_result.state.info.id != m_store.current().value_or(RunInfo()).id)
            m_result.state = m_store.load().value_or(RunState());
        const MarkFiles carried = m_result.state.markFiles;
        makeCurrent(m_result.root, m_result.state);
        const auto lacking = std::ranges::count_if(
            carried.marks, [&](const auto& mark) { return !m_result.state.markFiles.marks.contains(mark.first); });
        if (lacking > 0 && !m_result.added.empty())
            m_import.m_observer.noticed(Tr::tr("The run has %Ln mark(s) that this project lacks. They count in its "
                                               "point of the trend, and not in the current state.",
                                               nullptr, static_cast<int>(lacking)));
        return std::move(m_result);
    }

private:
    template <typename Predicate>
    std::optional<RunInfo> findRun(Predicate wanted) const
    {
        const auto found = std::ranges::find_if(m_history, wanted, &TrendPoint::run);
        return found == m_history.end() ? std::nullopt : std::optional(found->run);
    }

    void add(RunState state)
    {
        m_import.m_pace.begin(Tr::tr("Storing the run"));
        m_store.add(state);
        m_history.push_back({state.info});
        m_result.added.push_back(state.info.id);
        m_result.state = std::move(state);
    }

    void restore(ToolReport report)
    {
        const auto isSame = [info = report.info](const RunInfo& run) {
            return std::tie(run.started, run.commit, run.tool) == std::tie(info.started, info.commit, info.tool);
        };
        const std::optional<RunInfo> current = m_store.current();
        if (!findRun(isSame)) {
            if (report.files.empty())
                readReports({QString(report.path)}, m_import.m_pace,
                            [&](ToolReport whole) { report = std::move(whole); });
            if (!isOwnExport(report) || !isSame(report.info))
                failInput(Tr::tr("%1 changed while it was read. Import it again.").arg(report.path));
            add(restoreRun(std::move(report), m_project));
        }
        if (const RunInfo run = findRun(isSame).value_or(RunInfo());
            m_import.m_options.showsOlder || !current || current->started <= run.started)
            m_store.setCurrent(run.id);
    }

    void assemble(std::vector<ToolReport> reports)
    {
        const QByteArray fingerprint = hashOfReports(reports) + ' ';
        const std::optional<RunInfo> same =
            findRun([&](const RunInfo& run) { return run.imports.contains(fingerprint); });
        const bool isCoverage =
            std::ranges::count(reports, ToolReport::Kind::Coverage, &ToolReport::kind) == std::ssize(reports);
        RunState earlier =
            (same || isCoverage ? m_store.load(same ? std::optional(same->id) : std::nullopt) : std::nullopt)
                .value_or(RunState());
        const bool isWhole = same && (countLacking(earlier) == 0 || same->imports != fingerprint);
        const auto& preview = m_import.m_options.preview;
        QStringList earlierPaths;
        if (!same)
            std::ranges::transform(earlier.files, std::back_inserter(earlierPaths), &SourceFile::path);
        RunState state = isWhole ? RunState()
                                 : assembleRun(std::move(reports), m_project, m_import.m_pace, earlierPaths,
                                               preview ? Preview(std::bind_front(preview, m_result.root)) : Preview());

        if (same && (isWhole || countLacking(state) >= countLacking(earlier))) {
            m_result.state = std::move(earlier);
        } else if (!same && isCoverage && awaitsCoverage(earlier, state)) {
            addCoverage(earlier, std::move(state));
            earlier.info.imports += fingerprint;
            m_store.finish(earlier);
            m_result.added.push_back(earlier.info.id);
            m_result.state = std::move(earlier);
        } else {
            // The same report replaces its run once more of its source can be found.
            if (same)
                m_store.remove({same->id});
            state.info.label = same ? same->label : QString();
            state.info.imports = fingerprint;
            noteSettings(m_project.root, state.info);
            state.info.seconds = m_import.m_options.seconds ? m_import.m_options.seconds : state.info.seconds;
            noteHead(m_result.root, state.info);
            attachMarks(state, readMarks(m_result.root));
            add(std::move(state));
        }
        m_store.setCurrent(m_result.state.info.id);
    }

    static bool awaitsCoverage(const RunState& state, const RunState& covered)
    {
        return !state.info.tool.isEmpty() && std::ranges::none_of(state.files, &SourceFile::hasCoverage)
               && std::ranges::any_of(covered.files,
                                      [&](const SourceFile& file) { return state.fileIndex(file.path) >= 0; });
    }

    Import& m_import;
    const ProjectFiles& m_project;
    Recording m_recording;
    RunStore& m_store;
    std::vector<TrendPoint> m_history;
    Imported m_result;
};

Import::Import(ImportOptions options, RunObserver& observer, const std::stop_token& stop)
    : m_options(std::move(options)), m_observer(observer), m_pace(observer, stop)
{
    std::optional<size_t> newest;
    readReports(m_options.paths, m_pace, [&](ToolReport report) {
        m_reports.push_back(std::move(report));
        if (!isOwnExport(m_reports.back()))
            return;
        size_t other = m_reports.size() - 1;
        if (!newest)
            newest = other;
        else if (m_reports[*newest].info.started <= m_reports[other].info.started)
            std::swap(*newest, other);
        if (other != *newest) {
            m_reports[other].files = std::vector<ReportedFile>();
            m_reports[other].tests = std::vector<ReportedTest>();
        }
    });
    const auto isCompanion = [](const ToolReport& report) { return report.kind == ToolReport::Kind::Companion; };
    if (const auto companion = std::ranges::find_if(m_reports, isCompanion);
        companion != m_reports.end()
        && std::ranges::count(m_reports, ToolReport::Kind::Mutation, &ToolReport::kind) == 0)
        failInput(Tr::tr("%1 lists mutmut's tests, and holds no results. Import the whole `mutants` folder.")
                      .arg(companion->path));
}

Imported Import::storeIn(const QString& root, const ProjectFiles& project)
{
    return Storing(*this, root, project).run();
}

RunState Import::read(const ProjectFiles& project)
{
    const auto own = std::ranges::find_if(
        m_reports, [](const ToolReport& report) { return isOwnExport(report) && !report.files.empty(); });
    if (own != m_reports.end() || std::ranges::all_of(m_reports, isOwnExport))
        return restoreRun(std::move(own != m_reports.end() ? *own : m_reports.front()), project);
    std::erase_if(m_reports, isOwnExport);
    RunState state = assembleRun(std::move(m_reports), project, m_pace);
    noteSettings(project.root, state.info);
    return state;
}

ProjectFiles listProjectFiles(const QString& root, const std::stop_token& stop)
{
    const QStringList paths = FileTree::scan(root, folderRulesFor({}), stop).regularFiles();
    return {root, {paths.begin(), paths.end()}};
}

Result<Imported> importReports(const QString& folder, const ImportOptions& options, RunObserver& observer,
                               const std::stop_token& stop)
{
    return attempt([&] {
        const QString root = resolveRoot(folder);
        return Import(options, observer, stop).storeIn(root, listProjectFiles(root, stop));
    });
}

} // namespace mutalens
