#pragma once

#include "core/project/project.h"
#include "core/project/run.h"

#include <QObject>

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
    void chooseSources(const QStringList& paths);
    void run(const QStringList& only = {});
    void cancel() { m_runner.request_stop(); }

    bool isOpen() const { return !m_project.root.isEmpty(); }
    bool isRunning() const { return m_isRunning; }
    /// Not while settings or another project are being read.
    bool canRun() const { return isOpen() && !m_isRunning && !m_isLoading; }
    bool hasResults() const { return !m_state.files.empty(); }
    const Project& project() const { return m_project; }
    const RunConditions& conditions() const { return m_conditions; }
    const RunState& state() const { return m_state; }
    const std::vector<TrendPoint>& trend() const { return m_trend; }
    /// Of a file or folder, or the whole project.
    Counts counts(const QString& path = {}) const;
    const Counts& countsOfFile(int file) const { return m_counts[file]; }
    /// -1 if the results have no such file.
    int fileIndex(const QString& path) const;

signals:
    /// Followed by opened() or failed().
    void loadingStarted();
    /// `isAnother` unless the same project was read again.
    void opened(bool isAnother);
    /// Every index into the state is void now.
    void stateReplaced();
    void verdictsArrived(const std::vector<mutalens::MutantRef>& refs);
    void runningChanged();
    void phaseStarted(const QString& description);
    void progressed(const mutalens::Progress& progress);
    void noticed(const QString& notice);
    void failed(const mutalens::Error& error);

private:
    struct Loaded;
    class Relay;

    static Result<Loaded> load(const QString& folder);
    void adopt(Result<Loaded> loaded);
    void replaceState(RunState state);
    void apply(const std::vector<Judgement>& judgements);
    void inBackground(const std::function<Result<Loaded>()>& work);

    Project m_project;
    RunConditions m_conditions;
    RunState m_state;
    std::vector<Counts> m_counts;
    std::vector<TrendPoint> m_trend;
    bool m_isRunning = false;
    bool m_isLoading = false;
    /// Answers to any request but the newest are dropped.
    int m_request = 0;
    std::optional<QString> m_folderToOpenNext;
    std::jthread m_runner;
};

} // namespace mutalens
