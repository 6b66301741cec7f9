#include "ui/shell/markkeeper.h"

#include "core/project/marking.h"
#include "ui/common/widgets.h"
#include "ui/shell/projectsession.h"

#include <QFileInfo>
#include <QGuiApplication>

namespace mutalens {
namespace {

constexpr std::chrono::milliseconds kTimeToSettle(150);

class RuleCommand final : public QUndoCommand
{
public:
    RuleCommand(ProjectSession& session, IgnoreRule rule)
        : QUndoCommand(Tr::tr("Ignore Rule")), m_session(session), m_rule(std::move(rule))
    {
    }

    void undo() override { set(false); }
    void redo() override { set(true); }

private:
    void set(bool isOn)
    {
        m_session.change(
            [root = m_session.project().root, rule = m_rule, isOn] { return setIgnoreRule(root, rule, isOn); });
    }

    ProjectSession& m_session;
    IgnoreRule m_rule;
};

} // namespace

class MarkKeeper::Command final : public QUndoCommand
{
public:
    Command(MarkKeeper& keeper, const QString& title, MarkChange change)
        : QUndoCommand(title), m_keeper(keeper), m_change(std::move(change))
    {
    }

    void undo() override { revisit(m_change.reversed()); }

    void redo() override
    {
        if (std::exchange(m_wasDone, true))
            revisit(m_change);
        else
            m_keeper.apply(m_change);
    }

private:
    void revisit(const MarkChange& change)
    {
        m_keeper.apply(change);
        const auto made = std::ranges::find_if(m_change.files, [](const auto& file) { return !!file.second.after; });
        emit m_keeper.revisited(made != m_change.files.end() ? made->second.after->id
                                                             : m_change.files.begin()->second.before->id);
    }

    MarkKeeper& m_keeper;
    MarkChange m_change;
    bool m_wasDone = false;
};

MarkKeeper::MarkKeeper(ProjectSession& session) : m_session(session)
{
    m_settled.setSingleShot(true);
    m_settled.setInterval(kTimeToSettle);
    connect(&m_settled, &QTimer::timeout, this, &MarkKeeper::reread);
    connect(&m_watcher, &QFileSystemWatcher::directoryChanged, &m_settled, qOverload<>(&QTimer::start));
    // A folder's watch misses a file that an editor changes in place.
    connect(qGuiApp, &QGuiApplication::applicationStateChanged, &m_settled, qOverload<>(&QTimer::start));
    connect(&session, &ProjectSession::opened, this, [this](bool isAnother) {
        if (isAnother)
            m_history.clear();
        reread();
    });
}

void MarkKeeper::perform(const QString& title, const MarkChange& change)
{
    if (!change.files.empty())
        m_history.push(new Command(*this, withoutMnemonic(title), change));
}

void MarkKeeper::perform(const IgnoreRule& rule)
{
    m_history.push(new RuleCommand(m_session, rule));
}

void MarkKeeper::apply(const MarkChange& change)
{
    MarkFiles files = m_session.state().markFiles;
    change.applyTo(files);
    m_session.setMarks(std::move(files));
    ++m_writes;
    m_disk.run([root = m_session.project().root, change] { return attempt([&] { change.write(root); }); },
               [this](const Result<void>& written) {
                   m_settled.start();
                   if (written)
                       return;
                   m_history.clear();
                   emit failed(written.error().message);
               });
}

void MarkKeeper::watch()
{
    const QString root = m_session.project().root;
    const QString folder = root + u'/' + kMarksFolder;
    // The deepest that is there sees the next one come.
    QStringList folders{folder, QFileInfo(folder).path(), root};
    folders.removeIf([](const QString& path) { return !QFileInfo(path).isDir(); });
    if (const QStringList watched = m_watcher.directories(); !watched.isEmpty())
        m_watcher.removePaths(watched);
    if (!folders.isEmpty())
        m_watcher.addPath(folders.front());
}

void MarkKeeper::reread()
{
    if (!m_session.isOpen())
        return;
    watch();
    const QString root = m_session.project().root;
    m_disk.run([root] { return readMarks(root); },
               [this, root, writes = m_writes](MarkFiles files) {
                   if (writes == m_writes && root == m_session.project().root
                       && !areSame(files, m_session.state().markFiles))
                       m_session.setMarks(std::move(files));
               });
}

} // namespace mutalens
