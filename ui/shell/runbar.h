#pragma once

#include <QFrame>

class QLabel;
class QPlainTextEdit;
class QProgressBar;
class QPushButton;

namespace mutalens {

class ProjectSession;

/// The foot of the window: how the run is going or how it went, and its log.
class RunBar final : public QFrame
{
public:
    explicit RunBar(ProjectSession& session);

    void toggleLog();
    /// In place of the last run's figures, and in the log.
    void say(const QString& message);

private:
    void followRunning();
    void describeResults();
    void logBaseline();
    void log(const QString& text);

    ProjectSession& m_session;
    QProgressBar* m_progress;
    QLabel* m_status;
    QPushButton* m_cancel;
    QLabel* m_sandbox;
    QPlainTextEdit* m_log;
    bool m_hasShownOutput = false;
};

} // namespace mutalens
