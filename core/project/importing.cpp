#include "core/project/importing.h"

#include "core/git/git.h"
#include "core/git/head.h"
#include "core/import/amending.h"
#include "core/import/recognition.h"
#include "core/import/restoring.h"
#include "core/marks/decision.h"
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

bool hasAll(const RunInfo& run, const QByteArrayList& hashes)
{
    return std::ranges::all_of(hashes, [&](const QByteArray& hash) { return run.imports.contains(hash); });
}

/// Larger where the source bears out more of the report.
std::pair<qsizetype, qsizetype> fitOf(const RunState& state)
{
    return {-std::ranges::count_if(state.files, &SourceFile::lacksSource),
            std::ssize(state.select([](const SourceFile&, const Mutant& mutant) { return mutant.hasSpan(); }))};
}

bool hasMutants(const RunState& state)
{
    return std::ranges::any_of(state.files, [](const SourceFile& file) { return !file.mutants.empty(); });
}

QStringList pathsIn(const RunState& state)
{
    QStringList paths;
    std::ranges::transform(state.files, std::back_inserter(paths), &SourceFile::path);
    return paths;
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
                storeForeign({std::make_move_iterator(foreign), std::make_move_iterator(reports.end())});
            throwIfStopped(m_import.m_pace.stop());
            m_renewal.write(m_result.root);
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
    std::optional<RunInfo> findRun(const Predicate& wanted) const
    {
        const auto found = std::ranges::find_if(m_history.rbegin(), m_history.rend(), wanted, &TrendPoint::run);
        return found == m_history.rend() ? std::nullopt : std::optional(found->run);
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

    void storeForeign(std::vector<ToolReport> reports)
    {
        const std::optional<RunInfo> before = m_store.current();
        const QByteArrayList hashes = definingHashes(reports);
        const std::optional<RunInfo> same = findRun([&](const RunInfo& run) { return hasAll(run, hashes); });
        const bool isCoverage = std::ranges::all_of(
            reports, [](const ToolReport& report) { return report.kind == ToolReport::Kind::Coverage; });
        if (!isCoverage || !before || before->tool.isEmpty() || !coverCurrentRun(reports)) {
            if (same)
                revisit(m_store.load(same->id).value_or(RunState()), std::move(reports));
            else
                addNew(assemble(std::move(reports)));
        }
        m_store.setCurrent(m_result.state.info.id);
        const auto hadVerdicts = [&](const TrendPoint& point) {
            return before && point.run.id == before->id && point.counts.scored() > 0;
        };
        if (std::ranges::any_of(m_history, hadVerdicts) && countPath(m_result.state).scored() == 0)
            m_import.m_observer.noticed(
                Tr::tr("This run has no verdicts, and now stands in front of run %1. Deleting run %2 brings that back.")
                    .arg(before.value_or(RunInfo()).id)
                    .arg(m_result.state.info.id));
    }

    RunState assemble(std::vector<ToolReport> reports, const QStringList& knownPaths = {})
    {
        const auto& preview = m_import.m_options.preview;
        return assembleRun(std::move(reports), m_project, m_import.m_pace, knownPaths,
                           preview ? Preview(std::bind_front(preview, m_result.root)) : Preview());
    }

    void addNew(RunState state)
    {
        noteSettings(m_project.root, state.info);
        noteHead(m_result.root, state.info);
        state.info.seconds = m_import.m_options.seconds ? m_import.m_options.seconds : state.info.seconds;
        MarkFiles marks = readMarks(m_result.root);
        m_renewal.applyTo(marks);
        attachMarks(state, std::move(marks));
        add(std::move(state));
    }

    /// False if the coverage is of other code.
    bool coverCurrentRun(const std::vector<ToolReport>& reports)
    {
        RunState state = m_store.load().value_or(RunState());
        if (!hasMutants(state))
            return false;
        RunState covered = assemble(reports, pathsIn(state));
        if (std::ranges::none_of(covered.files,
                                 [&](const SourceFile& file) { return state.fileIndex(file.path) >= 0; }))
            return false;
        cover(std::move(state), std::move(covered), coverageHashes(reports));
        return true;
    }

    /// A run's first coverage completes it. Later coverage is another measurement, and so another run.
    void cover(RunState state, RunState covered, const QByteArrayList& hashes)
    {
        if (hasAll(state.info, hashes)) {
            m_result.state = std::move(state);
            return;
        }
        const bool isFirst = std::ranges::none_of(state.files, &SourceFile::hasCoverage);
        const QDateTime measured = covered.info.started;
        replaceCoverage(state, std::move(covered));
        QByteArrayList kept = state.info.imports.split(' ');
        kept.removeIf([](const QByteArray& hash) { return hash.startsWith('c'); });
        state.info.imports = (kept + hashes).join(' ');
        if (isFirst) {
            m_store.finish(state);
            m_result.added.push_back(state.info.id);
            m_result.state = std::move(state);
        } else {
            state.info.started = std::max(state.info.started, measured);
            state.info.label.clear();
            add(std::move(state));
        }
    }

    /// The reports were imported before. They replace that run if the source now fits them better.
    void revisit(RunState earlier, std::vector<ToolReport> reports)
    {
        const bool isEdited = std::ranges::any_of(earlier.files, [&](const SourceFile& file) {
            return !file.isEmbedded && hasChangedOnDisk(m_result.root, file);
        });
        const bool hasOtherSource =
            isEdited || (!m_project.root.isEmpty() && std::ranges::any_of(earlier.files, &SourceFile::lacksSource));
        RunState state = hasOtherSource ? assemble(reports) : RunState();
        // After an edit that changes no mutant, a tool writes the same report again.
        const bool isRewritten = isEdited && state.info.started > earlier.info.started;
        if (hasOtherSource && (isRewritten ? fitOf(state) >= fitOf(earlier) : fitOf(state) > fitOf(earlier))) {
            carryBlindMarks(reports, state);
            m_store.remove({earlier.info.id});
            state.info.label = earlier.info.label;
            addNew(std::move(state));
            return;
        }
        std::erase_if(reports, [](const ToolReport& report) { return report.kind != ToolReport::Kind::Coverage; });
        RunState covered = reports.empty() ? RunState() : assemble(reports, pathsIn(earlier));
        cover(std::move(earlier), std::move(covered), coverageHashes(reports));
    }

    /// Plans to renew the marks that were made while there was no source.
    void carryBlindMarks(const std::vector<ToolReport>& reports, RunState& joined)
    {
        const MarkFiles marks = readMarks(m_result.root);
        if (marks.marks.empty())
            return;
        RunState blind = assembleRun(reports, {}, m_import.m_pace);
        attachMarks(blind, marks);
        attachMarks(joined, marks);
        std::vector<std::shared_ptr<const Mark>> carried;
        m_renewal = carryMarks(blind, joined, carried);
        m_renewal.files.merge(planRemoval(carried).files);
    }

    Import& m_import;
    const ProjectFiles& m_project;
    Recording m_recording;
    RunStore& m_store;
    std::vector<TrendPoint> m_history;
    MarkChange m_renewal;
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
        && !std::ranges::contains(m_reports, ToolReport::Kind::Mutation, &ToolReport::kind))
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
