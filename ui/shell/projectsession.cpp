#include "ui/shell/projectsession.h"

#include "core/base/files.h"
#include "core/history/comparison.h"
#include "core/marks/matching.h"
#include "core/project/history.h"
#include "core/project/launching.h"
#include "core/project/loosereports.h"
#include "core/project/measuring.h"
#include "ui/shell/preferences.h"

#include <QGuiApplication>

#include <ranges>
#include <set>

namespace mutalens {

/// Carries a run's news over to the window's thread.
class ProjectSession::Relay final : public RunObserver
{
public:
    Relay(ProjectSession* session, bool showsVerdicts) : m_session(session), m_showsVerdicts(showsVerdicts) {}

    template <typename Work>
    void post(Work work)
    {
        QMetaObject::invokeMethod(
            m_session, [session = m_session, work = std::move(work)]() mutable { work(*session); },
            Qt::QueuedConnection);
    }

    void phaseStarted(const QString& description) override
    {
        post([description](ProjectSession& session) { emit session.phaseStarted(description); });
    }

    void noticed(const QString& notice) override
    {
        post([notice](ProjectSession& session) { emit session.noticed(notice); });
    }

    void printed(const QString& lines) override
    {
        post([lines](ProjectSession& session) { emit session.printed(lines); });
    }

    void measured(const RunState& state) override
    {
        if (!m_showsVerdicts)
            return;
        post([copy = state](ProjectSession& session) mutable {
            attachMarks(copy, session.m_state.markFiles);
            copy.churn = session.m_state.churn;
            if (session.m_earlier)
                flagNewSurvivors(*session.m_earlier, copy);
            session.replaceState(CountedState(std::move(copy)));
        });
    }

    void judged(const std::vector<Judgement>& judgements, const Progress& progress) override
    {
        post([shown = m_showsVerdicts ? judgements : std::vector<Judgement>(), progress](ProjectSession& session) {
            session.apply(shown);
            emit session.progressed(progress);
        });
    }

private:
    ProjectSession* m_session;
    bool m_showsVerdicts;
};

ProjectSession::ProjectSession()
{
    // Whoever comes back from an editor or a terminal may have changed a rule or made a run there.
    connect(qGuiApp, &QGuiApplication::applicationStateChanged, this, [this](Qt::ApplicationState state) {
        if (state == Qt::ApplicationActive && canRun() && stampOf(m_project.root) != m_stamp)
            reload();
    });
}

ProjectSession::~ProjectSession() = default;

void ProjectSession::open(const QString& folder)
{
    if (m_isRunning) {
        m_next = [this, folder] { open(folder); };
        cancel();
        return;
    }
    loadAfter([] { return Result<void>(); }, folder);
}

void ProjectSession::setConditions(const RunConditions& conditions)
{
    preferences::setConditions(m_project.root, conditions);
    if (std::exchange(m_conditions, conditions).interpreter != conditions.interpreter)
        reload();
}

void ProjectSession::change(const std::function<Result<void>()>& work)
{
    m_changesToMake << work;
    goOn();
}

void ProjectSession::setMarks(MarkFiles files)
{
    const auto markings = [&] {
        std::set<std::tuple<MutantRef, std::shared_ptr<const Mark>, bool>> all;
        for (const PlacedMark& placed : m_state.marks) {
            for (const MutantRef ref : placed.mutants)
                all.emplace(ref, placed.mark, placed.isCertain);
        }
        return all;
    };
    const auto before = markings();
    attachMarks(m_state, std::move(files));
    std::vector<decltype(before)::value_type> changed;
    std::ranges::set_symmetric_difference(before, markings(), std::back_inserter(changed));
    std::vector<MutantRef> refs;
    std::ranges::copy(std::views::keys(changed), std::back_inserter(refs));
    recount(refs);
    emit marksChanged();
}

void ProjectSession::setFilter(const MutantFilter& filter)
{
    if (filter == m_listing.filter())
        return;
    m_listing.setFilter(m_state, filter);
    emit filterChanged();
}

void ProjectSession::compareWith(qint64 run)
{
    m_chosenRun = run;
    change([] { return Result<void>(); });
}

void ProjectSession::run(const QStringList& only)
{
    startRun({m_conditions, only});
}

void ProjectSession::runFullMatrix()
{
    startRun({.conditions = m_conditions, .isFullMatrix = true});
}

void ProjectSession::backfill(int commits)
{
    startRecording([root = m_project.root, commits, conditions = m_conditions](RunObserver& observer,
                                                                               const std::stop_token& stop) {
        return mutalens::backfill(root, commits, conditions, observer, stop);
    });
}

void ProjectSession::import(const QStringList& paths, const QString& folder)
{
    if (m_isRunning) {
        m_next = [this, paths, folder] { import(paths, folder); };
        emit noticed(Tr::tr("%1 opens when this run has ended or is cancelled.").arg(paths.front()));
        return;
    }
    const ImportOptions options{
        .paths = paths, .showsOlder = true, .preview = std::bind_front(&ProjectSession::postPreview, this)};
    startImport(std::bind_front(folder.isEmpty() ? openReports : importReports,
                                folder.isEmpty() ? m_project.root : folder, options));
}

void ProjectSession::postPreview(const QString& root, RunState sketch)
{
    sketch.markFiles = readMarks(root);
    LoadedProject loaded{.project = {.root = root, .isLoose = isLooseFolder(root)},
                         .counted = CountedState(std::move(sketch)),
                         .isPreview = true};
    Relay(this, false).post([shared = std::make_shared<LoadedProject>(std::move(loaded))](ProjectSession& session) {
        session.adopt(std::move(*shared));
    });
}

void ProjectSession::moveToProject(const QString& folder)
{
    if (canRun())
        startImport(std::bind_front(mutalens::moveToProject, m_project.root, folder));
}

void ProjectSession::runTool(const QString& name)
{
    if (canRun())
        startImport(std::bind_front(mutalens::runTool, m_project.root, name, 0));
}

void ProjectSession::measure()
{
    startRecording(
        [root = m_project.root, conditions = m_conditions](RunObserver& observer, const std::stop_token& stop) {
            return measureProject(root, conditions, observer, stop).transform([](const RunState&) {});
        });
}

void ProjectSession::startImport(const std::function<Result<Imported>(RunObserver&, const std::stop_token&)>& work)
{
    // The import opens a project itself.
    m_loader.forget();
    m_isLoading = false;
    start(false, [this, work](RunObserver& observer, const std::stop_token& stop) {
        Imported result = orThrow(work(observer, stop));
        return
            [this, isNew = !result.added.empty(),
             loaded = std::make_shared<Result<LoadedProject>>(loadProject(result.root, {}, std::move(result.state)))] {
                adopt(orThrow(std::move(*loaded)));
                emit imported(isNew);
            };
    });
}

void ProjectSession::rerun(const QStringList& ids)
{
    m_idsToRunNext << ids;
    goOn();
}

void ProjectSession::goOn()
{
    if (canRun() && !m_changesToMake.isEmpty())
        loadAfter(m_changesToMake.takeFirst(), m_project.root);
    else if (canRun() && !m_idsToRunNext.isEmpty())
        startRun({.conditions = m_conditions, .ids = std::exchange(m_idsToRunNext, {})});
}

void ProjectSession::verify(const QStringList& ids)
{
    start(false, [this, root = m_project.root,
                  options = VerifyOptions{m_conditions, ids}](RunObserver& observer, const std::stop_token& stop) {
        return [this, result = orThrow(verifyProject(root, options, observer, stop))] { emit verified(result); };
    });
}

void ProjectSession::cancel()
{
    m_idsToRunNext.clear();
    m_runner.request_stop();
}

Counts ProjectSession::counts(const QString& path) const
{
    Counts sum;
    for (size_t file = 0; file < m_counts.size(); ++file) {
        if (isWithin(m_state.files[file].path, path))
            sum += m_counts[file];
    }
    return sum;
}

void ProjectSession::start(bool showsVerdicts, const Job& job)
{
    if (m_isRunning || m_isLoading)
        return;
    m_isRunning = true;
    emit runningChanged();
    m_runner = std::jthread([this, showsVerdicts, job](const std::stop_token& stop) {
        Relay relay(this, showsVerdicts);
        relay.post(
            [result = attempt([&] { return job(relay, stop); })](ProjectSession& session) { session.finish(result); });
    });
}

void ProjectSession::startRecording(const std::function<Result<void>(RunObserver&, const std::stop_token&)>& work,
                                    const QStringList& ids)
{
    start(true, [this, work, ids, root = m_project.root, chosen = m_chosenRun](RunObserver& observer,
                                                                               const std::stop_token& stop) {
        const Result<void> result = work(observer, stop);
        return [this, result, ids, loaded = std::make_shared<Result<LoadedProject>>(loadProject(root, chosen))] {
            if (*loaded || result)
                adopt(std::move(*loaded));
            orThrow(result);
            if (!ids.isEmpty())
                emit rejudged(ids);
        };
    });
}

void ProjectSession::startRun(const RunOptions& options)
{
    startRecording(
        [root = m_project.root, options](RunObserver& observer, const std::stop_token& stop) {
            return runProject(root, options, observer, stop).transform([](const RunState&) {});
        },
        options.ids);
}

void ProjectSession::finish(const Result<std::function<void()>>& result)
{
    const Result<void> delivered = attempt([&] { orThrow(result)(); });
    m_isRunning = false;
    emit runningChanged();
    if (!delivered)
        emit failed(delivered.error());
    if (const std::function<void()> next = std::exchange(m_next, {}))
        next();
    else if (m_isPreview)
        reload();
    else
        goOn();
}

void ProjectSession::loadAfter(const std::function<Result<void>()>& change, const QString& folder)
{
    m_isLoading = true;
    emit loadingStarted();
    m_loader.runLatest(
        [change, folder, chosen = folder == m_project.root ? m_chosenRun : std::nullopt] {
            return change().and_then([&] { return loadProject(folder, chosen); });
        },
        [this](Result<LoadedProject> loaded) {
            m_isLoading = false;
            adopt(std::move(loaded));
            goOn();
        });
}

void ProjectSession::adopt(Result<LoadedProject> loaded)
{
    if (!loaded) {
        emit failed(loaded.error());
        return;
    }
    const bool isAnother = m_project.root != loaded->project.root;
    if (isAnother) {
        emit closing();
        m_chosenRun.reset();
        m_idsToRunNext.clear();
        m_changesToMake.clear();
        m_listing = {};
        m_listing.setFilter({}, preferences::placeIn(loaded->project.root).filter);
    } else {
        // A decision may not have reached the disk when that was read.
        if (!areSame(loaded->counted.state.markFiles, m_state.markFiles)) {
            attachMarks(loaded->counted.state, m_state.markFiles);
            loaded->counted = CountedState(std::move(loaded->counted.state));
        }
    }
    m_project = loaded->project;
    m_author = loaded->author;
    m_gatekeeper = std::move(loaded->gatekeeper);
    m_stamp = stampOf(m_project.root);
    m_conditions = preferences::conditionsFor(m_project.root);
    m_history = std::move(loaded->history);
    QThreadPool::globalInstance()->start([old = std::exchange(m_earlier, std::move(loaded->earlier))] {});
    preferences::noteOpened(m_project.root);
    m_isPreview = loaded->isPreview;
    replaceState(std::move(loaded->counted));
    emit opened(isAnother);
    if (loaded->runToCompareLater)
        compareLater(*loaded->runToCompareLater);
}

void ProjectSession::compareLater(qint64 run)
{
    m_loader.run(
        [root = m_project.root, run] {
            return attempt([&] { return std::make_shared<const RunState>(requireState(root, run)); });
        },
        [this, root = m_project.root, shown = m_state.info.id](const Result<std::shared_ptr<const RunState>>& earlier) {
            if (!earlier || root != m_project.root || shown != m_state.info.id || m_isPreview)
                return;
            m_earlier = *earlier;
            flagNewSurvivors(*m_earlier, m_state);
            m_listing.refresh(m_state);
            emit stateReplaced();
            emit opened(false);
        });
}

void ProjectSession::replaceState(CountedState counted)
{
    const auto old = std::make_shared<RunState>(std::exchange(m_state, std::move(counted.state)));
    m_counts = std::move(counted.counts);
    MutantFilter filter = m_listing.filter();
    if (std::ranges::none_of(m_state.files, [&](const SourceFile& file) { return isWithin(file.path, filter.path); }))
        filter.path.clear();
    m_listing.setFilter(m_state, filter);
    m_listing.refresh(m_state);
    m_codeIndex = std::make_shared<CodeIndex>(m_project.root, m_state);
    emit stateReplaced();
    // Freeing a large state takes as long as all of this.
    QThreadPool::globalInstance()->start([old] { *old = {}; });
}

void ProjectSession::apply(const std::vector<Judgement>& judgements)
{
    std::vector<MutantRef> refs;
    for (const auto& [ref, outcome] : judgements) {
        m_state.mutant(ref).outcome = outcome;
        refs.push_back(ref);
    }
    recount(refs);
}

void ProjectSession::recount(const std::vector<MutantRef>& refs)
{
    std::set<int> files;
    for (const MutantRef ref : refs) {
        if (files.insert(ref.file).second) {
            m_counts[ref.file] = countFile(m_state.files[ref.file]);
            m_listing.refresh(m_state, ref.file);
        }
    }
    if (!refs.empty())
        emit mutantsChanged(refs);
}

} // namespace mutalens
