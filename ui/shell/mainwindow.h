#pragma once

#include "ui/shell/destination.h"
#include "ui/shell/markkeeper.h"
#include "ui/shell/projectsession.h"

#include <QMainWindow>

class QActionGroup;
class QStackedWidget;

namespace mutalens {

class Banner;
class ExportMenu;
class ImportActions;
class MethodsPage;
class Palette;
class RunBar;
class TestsPage;
class TrendsPage;
class TriagePage;

/// Assembles the pages, the bars and the menus around one session.
class MainWindow final : public QMainWindow
{
public:
    MainWindow();
    ~MainWindow() override;

    void openFolder(const QString& folder) { m_session.open(folder); }
    /// A project's folder, reports, or both.
    void open(const QStringList& paths);
    void openExample();
    /// The one that was open last, if it is still there.
    void reopenProject();
    const ProjectSession& session() const { return m_session; }

protected:
    void closeEvent(QCloseEvent* event) override;

private:
    void addPages();
    void addPage(QWidget* page, const QString& title, const char* name);
    void addFileMenu();
    void addEditMenu();
    void addGoMenu();
    void addRunMenu();
    void addViewMenu();
    void addHelpMenu();
    void followSession();
    void updateActions();
    void showPage(Page page);
    void navigate(const Destination& destination);
    QAction* actionOf(Page page) const;
    void askToBackfill();
    void savePlace() const;
    void restorePlace();
    QList<QAction*> commands() const;
    void chooseEditor();
    void browse();

    ProjectSession m_session;
    MarkKeeper m_marks{m_session};
    Palette* m_palette = nullptr;
    QAction* m_find = nullptr;
    QStringList m_damagedMarks;
    QStackedWidget* m_pages = nullptr;
    QActionGroup* m_pageActions = nullptr;
    TriagePage* m_triage = nullptr;
    MethodsPage* m_methods = nullptr;
    TestsPage* m_tests = nullptr;
    TrendsPage* m_trends = nullptr;
    ExportMenu* m_exports = nullptr;
    ImportActions* m_imports = nullptr;
    Banner* m_banner = nullptr;
    RunBar* m_runBar = nullptr;
    QWidget* m_topBar = nullptr;
    QAction* m_run = nullptr;
    QAction* m_runFile = nullptr;
    QAction* m_runMatrix = nullptr;
    QAction* m_backfill = nullptr;
    QAction* m_cancel = nullptr;
    QAction* m_reload = nullptr;
};

} // namespace mutalens
