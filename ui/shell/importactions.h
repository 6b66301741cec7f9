#pragma once

#include <QObject>

class QAction;
class QMenu;

namespace mutalens {

class Banner;
class ProjectSession;
struct Tool;

/// The ways in which other tools' results get into the window: dialogs, dropped files, and starting those tools.
class ImportActions final : public QObject
{
public:
    ImportActions(ProjectSession& session, Banner& banner, QWidget* window);

    /// A project's folder, reports, or such a folder and then reports for it.
    void open(const QStringList& paths);
    void browse();
    QList<QAction*> fileActions() const { return {m_open, m_chooseProject}; }
    QList<QAction*> runActions() const;
    /// The tool that made the shown results, if it can be started and our own engine has nothing to run.
    const Tool* usualTool() const;
    /// Shows the command before its first run in a project.
    void run(const Tool& tool);
    void refresh();

protected:
    bool eventFilter(QObject* window, QEvent* event) override;

private:
    void tellOfImport(bool isNew);
    void askForProject();

    ProjectSession& m_session;
    Banner& m_banner;
    QWidget* m_window;
    QAction* m_open;
    QAction* m_chooseProject;
    QAction* m_measure;
    QMenu* m_tools;
};

} // namespace mutalens
