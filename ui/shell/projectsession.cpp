#include "ui/shell/projectsession.h"

#include "core/base/files.h"
#include "ui/shell/preferences.h"

#include <QFutureWatcher>
#include <QtConcurrentRun>

#include <set>

namespace mutalens {

struct ProjectSession::Loaded {
    Project project;
    RunState state;
    std::vector<TrendPoint> trend;
};

/// Carries a run's news over to the window's thread.
class ProjectSession::Relay final : public RunObserver
{
public:
    explicit Relay(ProjectSession* session) : m_session(session) {}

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

    void measured(const RunState& state) override
    {
        post([copy = state](ProjectSession& session) mutable { session.replaceState(std::move(copy)); });
    }

    void judged(const std::vector<Judgement>& judgements, const Progress& progress) override
    {
        post([judgements, progress](ProjectSession& session) {
            session.apply(judgements);
            emit session.progressed(progress);
        });
    }

private:
    ProjectSession* m_session;
};

ProjectSession::ProjectSession() = default;
ProjectSession::~ProjectSession() = default;

void ProjectSession::open(const QString& folder)
{
    if (m_isRunning) {
        m_folderToOpenNext = folder;
        cancel();
        return;
    }
    inBackground([folder] { return load(folder); });
}

void ProjectSession::setConditions(const RunConditions& conditions)
{
    preferences::setConditions(m_project.root, conditions);
    if (std::exchange(m_conditions, conditions).interpreter != conditions.interpreter)
        reload();
}

void ProjectSession::chooseSources(const QStringList& paths)
{
    inBackground([root = m_project.root, paths] {
        return mutalens::chooseSources(root, paths).and_then([&] { return load(root); });
    });
}

void ProjectSession::run(const QStringList& only)
{
    if (!canRun())
        return;
    m_isRunning = true;
    emit runningChanged();
    m_runner = std::jthread(
        [this, root = m_project.root, options = RunOptions{m_conditions, only}](const std::stop_token& stop) {
            Relay relay(this);
            const Result<void> result = runProject(root, options, relay, stop).map([](const RunState&) {});
            relay.post([result, loaded = load(root)](ProjectSession& session) mutable {
                session.m_isRunning = false;
                if (loaded || result)
                    session.adopt(std::move(loaded));
                emit session.runningChanged();
                if (!result)
                    emit session.failed(result.error());
                if (const std::optional<QString> next = std::exchange(session.m_folderToOpenNext, {}))
                    session.open(*next);
            });
        });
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

int ProjectSession::fileIndex(const QString& path) const
{
    const auto found = std::ranges::lower_bound(m_state.files, path, {}, &SourceFile::path);
    return found != m_state.files.end() && found->path == path ? static_cast<int>(found - m_state.files.begin()) : -1;
}

Result<ProjectSession::Loaded> ProjectSession::load(const QString& folder)
{
    return attempt([&] {
        const QString root = resolveRoot(folder);
        // A project with a mistake in its settings still opens, so that its results and the mistake can be read.
        const Result<Project> project = openProject(root, preferences::conditionsFor(root).interpreter);
        return Loaded{project ? *project : Project{.root = root, .problem = project.error().message},
                      orThrow(loadState(root)).value_or(RunState()), orThrow(loadTrend(root))};
    });
}

void ProjectSession::adopt(Result<Loaded> loaded)
{
    if (!loaded) {
        emit failed(loaded.error());
        return;
    }
    const bool isAnother = std::exchange(m_project, loaded->project).root != loaded->project.root;
    m_conditions = preferences::conditionsFor(m_project.root);
    m_trend = std::move(loaded->trend);
    preferences::noteOpened(m_project.root);
    replaceState(std::move(loaded->state));
    emit opened(isAnother);
}

void ProjectSession::replaceState(RunState state)
{
    m_state = std::move(state);
    m_counts.clear();
    std::ranges::transform(m_state.files, std::back_inserter(m_counts), countFile);
    emit stateReplaced();
}

void ProjectSession::apply(const std::vector<Judgement>& judgements)
{
    std::vector<MutantRef> refs;
    std::set<int> files;
    for (const auto& [ref, outcome] : judgements) {
        m_state.mutant(ref).outcome = outcome;
        refs.push_back(ref);
        files.insert(ref.file);
    }
    for (const int file : files)
        m_counts[file] = countFile(m_state.files[file]);
    if (!refs.empty())
        emit verdictsArrived(refs);
}

void ProjectSession::inBackground(const std::function<Result<Loaded>()>& work)
{
    auto* watcher = new QFutureWatcher<Result<Loaded>>(this);
    connect(watcher, &QFutureWatcherBase::finished, this, [this, watcher, request = ++m_request] {
        watcher->deleteLater();
        if (request != m_request)
            return;
        m_isLoading = false;
        adopt(watcher->future().takeResult());
    });
    m_isLoading = true;
    emit loadingStarted();
    watcher->setFuture(QtConcurrent::run(work));
}

} // namespace mutalens
