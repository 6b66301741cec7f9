#pragma once

#include "core/marks/decision.h"
#include "core/mutation/ignorerules.h"
#include "ui/common/background.h"

#include <QFileSystemWatcher>
#include <QTimer>
#include <QUndoStack>

namespace mutalens {

class ProjectSession;

/// Keeps the session's marks and their files in step. A decision shows at once and is written behind it; what others
/// write is picked up.
class MarkKeeper final : public QObject
{
    Q_OBJECT

public:
    explicit MarkKeeper(ProjectSession& session);

    /// `title` names it in the Edit menu.
    void perform(const QString& title, const MarkChange& change);
    /// It shares the history, so that undoing always takes back the last thing done.
    void perform(const IgnoreRule& rule);
    QUndoStack& history() { return m_history; }

signals:
    /// By undo or redo.
    void revisited(const QString& mutantId);
    void failed(const QString& message);

private:
    class Command;

    void apply(const MarkChange& change);
    void watch();
    void reread();

    ProjectSession& m_session;
    QUndoStack m_history;
    QFileSystemWatcher m_watcher;
    QTimer m_settled;
    /// What was read before the last of these began is out of date.
    int m_writes = 0;
    Background m_disk;
};

} // namespace mutalens
