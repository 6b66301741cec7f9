#pragma once

#include "core/project/importing.h"
#include "core/project/run.h"
#include "core/project/verify.h"
#include "core/triage/codeindex.h"
#include "core/triage/listing.h"
#include "ui/common/background.h"
#include "ui/shell/loadedproject.h"

#include <thread>

namespace mutalens {

/// The open project and its results, which all pages show. Slow work happens on other threads, and only values come
/// back.
class ProjectSession final : public QObject
{
    Q_OBJECT

public:
    ProjectSession();
    ~ProjectSession() override;

    /// Runs nothing. A run in another project is cancelled.
    void open(const QString& folder);
    /// Reads the settings and the results again.
    void reload() { open(m_project.root); }
    void setConditions(const RunConditions& conditions);
    /// Changes the settings or the history in the background, and reads the project again. During a run it waits.
    void change(const std::function<Result<void>()>& work);
    void setMarks(MarkFiles files);
    void setFilter(const MutantFilter& filter);
    /// Chooses the run against which survivors count as new.
    void compareWith(qint64 run);

    void run(const QStringList& only = {});
    void runFullMatrix();
    void backfill(int commits);
    /// Into `folder`, or without one wherever the reports belong. During a run it waits.
    void import(const QStringList& paths, const QString& folder = {});
    /// For a report that is open without one.
    void moveToProject(const QString& folder);
    void runTool(const QString& name);
    void measure();
    /// During a run, they wait for its end.
    void rerun(const QStringList& ids);
    void verify(const QStringList& ids);
    void cancel();

    bool isOpen() const { return !m_project.root.isEmpty(); }
    bool isRunning() const { return m_isRunning; }
    /// Not while settings or another project are being read.
    bool canRun() const { return isOpen() && !m_isRunning && !m_isLoading; }
    /// An import is under way, and its mutants have no ids yet.
    bool isPreview() const { return m_isPreview; }
    /// Not in a preview, nor while a report without a project may be moving to one.
    bool takesDecisions() const { return !m_isPreview && !(m_isRunning && m_project.isLoose); }
    bool hasResults() const { return !m_state.files.empty(); }
    const Project& project() const { return m_project; }
    const QString& author() const { return m_author; }
    const RunConditions& conditions() const { return m_conditions; }
    const RunState& state() const { return m_state; }
    /// Every run, complete or not.
    const std::vector<TrendPoint>& history() const { return m_history; }
    Gates gates() const { return m_gatekeeper ? m_gatekeeper->gates() : Gates(); }
    std::vector<GateResult> gateResults() const { return judgeGates(m_gatekeeper, m_state); }
    const Listing& listing() const { return m_listing; }
    const MutantFilter& filter() const { return m_listing.filter(); }
    std::shared_ptr<const CodeIndex> codeIndex() const { return m_codeIndex; }
    /// What the state is compared with. Null if there is nothing.
    std::shared_ptr<const RunState> earlierState() const { return m_earlier; }
    std::optional<qint64> comparedRun() const { return m_earlier ? std::optional(m_earlier->info.id) : std::nullopt; }
    /// Of a file or folder, or the whole project.
    Counts counts(const QString& path = {}) const;
    const Counts& countsOfFile(int file) const { return m_counts[file]; }

signals:
    /// Followed by opened() or failed().
    void loadingStarted();
    /// Before anything of the project is replaced by another's.
    void closing();
    /// `isAnother` unless the same project was read again.
    void opened(bool isAnother);
    /// Every index into the state is void now.
    void stateReplaced();
    /// Their verdicts or marks.
    void mutantsChanged(const std::vector<mutalens::MutantRef>& refs);
    void marksChanged();
    void filterChanged();
    void runningChanged();
    void phaseStarted(const QString& description);
    void progressed(const mutalens::Progress& progress);
    void noticed(const QString& notice);
    void printed(const QString& lines);
    /// After opened(). `isNew` unless the files were imported before.
    void imported(bool isNew);
    void rejudged(const QStringList& ids);
    void verified(const mutalens::Verification& verification);
    void failed(const mutalens::Error& error);

private:
    class Relay;
    /// Runs on the runner's thread, and returns what is to be done with its result on this one.
    using Job = std::function<std::function<void()>(RunObserver&, const std::stop_token&)>;

    void start(bool showsVerdicts, const Job& job);
    /// For work that stores runs.
    void startRecording(const std::function<Result<void>(RunObserver&, const std::stop_token&)>& work,
                        const QStringList& ids = {});
    void startImport(const std::function<Result<Imported>(RunObserver&, const std::stop_token&)>& work);
    /// On the runner's thread.
    void postPreview(const QString& root, RunState sketch);
    void startRun(const RunOptions& options);
    void goOn();
    void finish(const Result<std::function<void()>>& result);
    void loadAfter(const std::function<Result<void>()>& change, const QString& folder);
    void adopt(Result<LoadedProject> loaded);
    void compareLater(qint64 run);
    void replaceState(CountedState counted);
    void apply(const std::vector<Judgement>& judgements);
    void recount(const std::vector<MutantRef>& refs);

    Project m_project;
    Result<Gatekeeper> m_gatekeeper = std::unexpected(Error());
    QString m_author;
    QByteArray m_stamp;
    RunConditions m_conditions;
    RunState m_state;
    std::vector<Counts> m_counts;
    Listing m_listing;
    std::shared_ptr<const CodeIndex> m_codeIndex;
    std::vector<TrendPoint> m_history;
    std::shared_ptr<const RunState> m_earlier;
    std::optional<qint64> m_chosenRun;
    bool m_isRunning = false;
    bool m_isLoading = false;
    bool m_isPreview = false;
    std::function<void()> m_next;
    QStringList m_idsToRunNext;
    QList<std::function<Result<void>()>> m_changesToMake;
    Background m_loader{2};
    std::jthread m_runner;
};

} // namespace mutalens
