#pragma once

#include "ui/shell/projectsession.h"

#include <QMainWindow>

class QActionGroup;
class QStackedWidget;

namespace mutalens {

class Banner;
class RunBar;
class TriagePage;

/// Assembles the pages, the bars and the menus around one session.
class MainWindow final : public QMainWindow
{
public:
    MainWindow();
    ~MainWindow() override;

    void openFolder(const QString& folder) { m_session.open(folder); }
    void openExample();
    const ProjectSession& session() const { return m_session; }

protected:
    void closeEvent(QCloseEvent* event) override;

private:
    enum Page { Overview, Triage, Methods, Trends, Setup };

    void addPages();
    void addPage(QWidget* page, const QString& title, const char* name);
    void addFileMenu();
    void addRunMenu();
    void addViewMenu();
    void addHelpMenu();
    void followSession();
    void updateActions();
    void showPage(Page page);
    void browse();

    ProjectSession m_session;
    QStackedWidget* m_pages = nullptr;
    QActionGroup* m_pageActions = nullptr;
    TriagePage* m_triage = nullptr;
    Banner* m_banner = nullptr;
    RunBar* m_runBar = nullptr;
    QWidget* m_topBar = nullptr;
    QAction* m_run = nullptr;
    QAction* m_runFile = nullptr;
    QAction* m_cancel = nullptr;
    QAction* m_reload = nullptr;
};

} // namespace mutalens
