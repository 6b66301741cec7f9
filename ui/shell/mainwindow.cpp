#include "ui/shell/mainwindow.h"

#include "core/project/history.h"
#include "core/project/launching.h"
#include "ui/common/widgets.h"
#include "ui/marks/markspage.h"
#include "ui/methods/methodspage.h"
#include "ui/overview/overviewpage.h"
#include "ui/setup/setuppage.h"
#include "ui/shell/banner.h"
#include "ui/shell/editor.h"
#include "ui/shell/exportmenu.h"
#include "ui/shell/importactions.h"
#include "ui/shell/keysheet.h"
#include "ui/shell/palette.h"
#include "ui/shell/preferences.h"
#include "ui/shell/runbar.h"
#include "ui/shell/topbar.h"
#include "ui/shell/welcomepage.h"
#include "ui/tests/testspage.h"
#include "ui/trends/trendspage.h"
#include "ui/triage/triagepage.h"

#include <QActionGroup>
#include <QFileDialog>
#include <QInputDialog>
#include <QMenuBar>
#include <QMessageBox>
#include <QScreen>
#include <QStackedWidget>

namespace mutalens {

MainWindow::MainWindow()
{
    applyTheme(preferences::themeMode());
    m_banner = new Banner;
    m_runBar = new RunBar(m_session);
    m_exports = new ExportMenu(m_session, this);
    m_imports = new ImportActions(m_session, *m_banner, this);
    m_runMatrix = new QAction(Tr::tr("Run the Full &Matrix"), this);
    m_runMatrix->setStatusTip(
        Tr::tr("Runs every covering test for each mutant, to find the tests that add nothing. It takes longer."));
    m_backfill = new QAction(Tr::tr("Measure &Earlier Commits…"), this);
    addPages();
    addFileMenu();
    addEditMenu();
    addGoMenu();
    addRunMenu();
    addViewMenu();
    addHelpMenu();
    m_topBar = new TopBar(m_session, m_pageActions->actions(), m_find, m_run);
    QVBoxLayout* layout = columnOf({m_topBar, m_banner, m_pages, m_runBar});
    layout->setStretchFactor(m_pages, 1);
    setCentralWidget(makeFrame("panel", layout));
    m_palette = new Palette(m_session, this);
    connect(m_palette, &Palette::placeChosen, this, [this](const QString& path, int line) {
        navigate({.path = path.isEmpty() ? m_triage->shownPath() : path, .line = line});
    });

    followSession();
    updateActions();
    setMinimumSize(1100, 600);
    resize(QSize(1440, 880).boundedTo(screen()->availableSize()));
    restoreGeometry(preferences::layout("window"));
    for (QSplitter* splitter : findChildren<QSplitter*>(QRegularExpression(".")))
        splitter->restoreState(preferences::layout(splitter->objectName()));
}

MainWindow::~MainWindow()
{
    // The pages read the session, which as a member would go before them.
    delete takeCentralWidget();
}

void MainWindow::open(const QStringList& paths)
{
    m_imports->open(paths);
}

void MainWindow::openExample()
{
    if (const Result<QString> folder = installExample())
        openFolder(*folder);
    else
        m_banner->showError(folder.error().message);
}

void MainWindow::reopenProject()
{
    if (const QString last = preferences::recentProjects().value(0); QFileInfo(last).isDir())
        openFolder(last);
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    m_session.cancel();
    savePlace();
    preferences::setLayout("window", saveGeometry());
    QMainWindow::closeEvent(event);
}

void MainWindow::addPages()
{
    m_pages = new QStackedWidget;
    m_pageActions = new QActionGroup(this);
    const Navigate go = [this](const Destination& destination) { navigate(destination); };
    m_triage = new TriagePage(m_session, m_marks);
    m_methods = new MethodsPage(m_session, go);
    m_tests = new TestsPage(m_session, go, m_runMatrix);
    m_trends = new TrendsPage(m_session, go, m_backfill);
    auto* welcome = new WelcomePage;
    addPage(new OverviewPage(m_session, go, m_exports), Tr::tr("&Overview"), "overviewTab");
    addPage(m_triage, Tr::tr("&Triage"), "triageTab");
    addPage(m_methods, Tr::tr("&Methods"), "methodsTab");
    addPage(m_tests, Tr::tr("T&ests"), "testsTab");
    addPage(m_trends, Tr::tr("T&rends"), "trendsTab");
    addPage(new MarksPage(m_session, m_marks, go), Tr::tr("Mar&ks"), "marksTab");
    addPage(new SetupPage(m_session), Tr::tr("&Setup"), "setupTab");
    m_pages->setCurrentIndex(m_pages->addWidget(welcome));

    connect(m_trends, &TrendsPage::failed, m_banner, &Banner::showError);
    connect(m_exports, &ExportMenu::failed, m_banner, &Banner::showError);
    connect(m_exports, &ExportMenu::written, this,
            [this](const QString& path) { m_runBar->say(Tr::tr("Wrote %1").arg(path)); });
    connect(welcome, &WelcomePage::browseRequested, this, &MainWindow::browse);
    connect(welcome, &WelcomePage::reportRequested, m_imports, &ImportActions::browse);
    connect(welcome, &WelcomePage::exampleRequested, this, &MainWindow::openExample);
    connect(welcome, &WelcomePage::folderChosen, this, &MainWindow::openFolder);
}

void MainWindow::addPage(QWidget* page, const QString& title, const char* name)
{
    const int index = m_pages->addWidget(page);
    QAction* action = m_pageActions->addAction(title);
    action->setObjectName(name);
    action->setCheckable(true);
    action->setShortcut(QKeySequence(QString("Ctrl+%1").arg(index + 1)));
    connect(action, &QAction::triggered, this, [this, index] { showPage(static_cast<Page>(index)); });
}

void MainWindow::addFileMenu()
{
    QMenu* menu = menuBar()->addMenu(Tr::tr("&File"));
    menu->addAction(Tr::tr("&Open Folder…"), QKeySequence::Open, this, &MainWindow::browse);
    menu->addActions(m_imports->fileActions());
    QMenu* recent = menu->addMenu(Tr::tr("Open &Recent"));
    connect(menu, &QMenu::aboutToShow, this, [this, recent] {
        recent->clear();
        for (const QString& folder : preferences::recentProjects())
            recent->addAction(withoutMnemonic(folder), this, [this, folder] { openFolder(folder); });
        recent->setEnabled(!recent->isEmpty());
    });
    menu->addAction(Tr::tr("Open the &Example"), this, &MainWindow::openExample);
    m_reload = menu->addAction(Tr::tr("Re&load"), QKeySequence(Qt::Key_F5), &m_session, &ProjectSession::reload);
    menu->addSeparator();
    menu->addMenu(m_exports);
    menu->addAction(Tr::tr("&Choose Editor…"), this, &MainWindow::chooseEditor);
    menu->addSeparator();
    menu->addAction(Tr::tr("&Quit"), QKeySequence("Ctrl+Q"), this, &QWidget::close);
}

void MainWindow::addEditMenu()
{
    QMenu* menu = menuBar()->addMenu(Tr::tr("&Mutant"));
    menu->addActions(m_triage->mutantActions());
    menu->addSeparator();
    QAction* undo = m_marks.history().createUndoAction(this, Tr::tr("&Undo"));
    QAction* redo = m_marks.history().createRedoAction(this, Tr::tr("Redo"));
    undo->setShortcut(QKeySequence("Ctrl+Z"));
    redo->setShortcuts(QKeySequence::listFromString("Ctrl+Shift+Z; Ctrl+Y"));
    menu->addActions({undo, redo});
}

void MainWindow::addGoMenu()
{
    QMenu* menu = menuBar()->addMenu(Tr::tr("&Go"));
    m_find = menu->addAction(Tr::tr("To a File, Method or &Command…"), QKeySequence("Ctrl+K"), this,
                             [this] { m_palette->open(commands()); });
    m_find->setIconText(Tr::tr("Go to file, method, command"));
    menu->addAction(Tr::tr("To a &Line…"), QKeySequence("Ctrl+G"), this, [this] { m_palette->open(commands(), ":"); });
    menu->addSeparator();
    menu->addActions(m_triage->goActions());
}

void MainWindow::addRunMenu()
{
    QMenu* menu = menuBar()->addMenu(Tr::tr("&Run"));
    m_run = menu->addAction(Tr::tr("Run &All"), QKeySequence("Ctrl+R"), this, [this] {
        if (const Tool* tool = m_imports->usualTool())
            m_imports->run(*tool);
        else
            m_session.run();
    });
    m_run->setObjectName("run");
    m_runFile = menu->addAction(Tr::tr("Run This &File"), QKeySequence("Ctrl+Shift+R"), this,
                                [this] { m_session.run({m_triage->shownPath()}); });
    menu->addActions({m_runMatrix, m_backfill});
    menu->addActions(m_imports->runActions());
    connect(m_runMatrix, &QAction::triggered, &m_session, &ProjectSession::runFullMatrix);
    connect(m_backfill, &QAction::triggered, this, &MainWindow::askToBackfill);
    m_cancel = menu->addAction(Tr::tr("&Cancel"), QKeySequence("Ctrl+."), &m_session, &ProjectSession::cancel);
}

void MainWindow::addViewMenu()
{
    QMenu* menu = menuBar()->addMenu(Tr::tr("&View"));
    menu->addActions(m_pageActions->actions());
    menu->addSeparator();
    menu->addActions(m_triage->viewActions());
    menu->addSeparator();
    menu->addAction(Tr::tr("&Log"), QKeySequence("Ctrl+L"), m_runBar, &RunBar::toggleLog);
    QMenu* themes = menu->addMenu(Tr::tr("T&heme"));
    auto* choice = new QActionGroup(this);
    for (const QString& title : {Tr::tr("&System"), Tr::tr("&Light"), Tr::tr("&Dark")}) {
        const auto mode = static_cast<Theme::Mode>(choice->actions().size());
        QAction* action = choice->addAction(themes->addAction(title, this, [mode] {
            preferences::setThemeMode(mode);
            applyTheme(mode);
        }));
        action->setCheckable(true);
        action->setChecked(mode == preferences::themeMode());
    }
}

void MainWindow::addHelpMenu()
{
    QMenu* menu = menuBar()->addMenu(Tr::tr("&Help"));
    menu->addAction(Tr::tr("&Keys"), this, [this] { new KeySheet(*menuBar(), this); })
        ->setShortcuts(QKeySequence::listFromString("?; F1"));
    menu->addAction(Tr::tr("&About Mutalens"), this, [this] {
        QMessageBox::about(
            this, Tr::tr("About Mutalens"),
            Tr::tr("Mutalens %1\n\nA workbench for mutation testing. It is free software under the GNU General Public "
                   "License, version 3 or later.")
                .arg(MUTALENS_VERSION));
    });
}

void MainWindow::followSession()
{
    connect(&m_session, &ProjectSession::opened, this, [this](bool isAnother) {
        setWindowTitle(QDir(m_session.project().root).dirName().replace("[*]", "[*][*]") + " – Mutalens");
        updateActions();
        if (isAnother)
            restorePlace();
        else if (!m_pageActions->checkedAction()->isEnabled())
            showPage(Page::Setup);
    });
    connect(&m_session, &ProjectSession::closing, this, [this] {
        savePlace();
        m_banner->hide();
    });
    for (const auto signal : {&ProjectSession::stateReplaced, &ProjectSession::marksChanged}) {
        connect(&m_session, signal, this, [this] {
            const QStringList& damaged = m_session.state().markFiles.damaged;
            if (std::exchange(m_damagedMarks, damaged) == damaged)
                return;
            if (damaged.isEmpty())
                m_banner->hide();
            else
                m_banner->showNotice(damaged.join(u'\n'));
        });
    }
    connect(&m_marks, &MarkKeeper::failed, m_banner, &Banner::showError);
    connect(&m_session, &ProjectSession::stateReplaced, this, [this] {
        updateActions();
        if (m_session.isRunning() && m_session.hasResults() && actionOf(Page::Setup)->isChecked())
            showPage(Page::Triage);
    });
    connect(&m_session, &ProjectSession::runningChanged, this, [this] {
        updateActions();
        if (m_session.isRunning())
            m_banner->hide();
    });
    connect(&m_session, &ProjectSession::loadingStarted, this, &MainWindow::updateActions);
    connect(&m_session, &ProjectSession::noticed, m_banner, &Banner::showNotice);
    connect(&m_session, &ProjectSession::failed, this, [this](const Error& error) {
        updateActions();
        if (error.kind != Error::Kind::Interrupted)
            m_banner->showError(error.message);
    });
}

void MainWindow::updateActions()
{
    const bool isIdle = m_session.canRun() && !m_session.project().isLoose;
    const Tool* tool = m_imports->usualTool();
    m_run->setIconText("▶ " + (tool ? Tr::tr("Run %1").arg(tool->title) : Tr::tr("Run")));
    m_imports->refresh();
    for (QAction* page : m_pageActions->actions())
        page->setEnabled(m_session.hasResults());
    actionOf(Page::Setup)->setEnabled(m_session.isOpen());
    actionOf(Page::Trends)->setEnabled(m_session.isOpen());
    m_runMatrix->setEnabled(isIdle);
    m_backfill->setEnabled(isIdle);
    m_run->setEnabled(isIdle);
    m_reload->setEnabled(m_session.canRun());
    m_runFile->setEnabled(isIdle && m_session.hasResults() && m_session.state().info.tool.isEmpty());
    m_cancel->setEnabled(m_session.isRunning());
    m_topBar->setVisible(m_session.isOpen());
    m_runBar->setVisible(m_session.isOpen() || m_session.isRunning());
}

void MainWindow::showPage(Page page)
{
    actionOf(page)->setChecked(true);
    m_pages->setCurrentIndex(static_cast<int>(page));
    m_pages->currentWidget()->setFocus();
}

void MainWindow::navigate(const Destination& destination)
{
    if (!actionOf(destination.page)->isEnabled())
        return;
    if (destination.filter)
        m_session.setFilter(*destination.filter);
    if (destination.page == Page::Methods)
        m_methods->choose(destination.choice);
    if (destination.page == Page::Tests)
        m_tests->choose(destination.choice);
    showPage(destination.page);
    if (destination.page == Page::Trends)
        m_trends->showRun(destination.run);
    if (destination.page == Page::Triage)
        m_triage->reveal(destination);
}

QAction* MainWindow::actionOf(Page page) const
{
    return m_pageActions->actions().at(static_cast<int>(page));
}

void MainWindow::askToBackfill()
{
    constexpr int kUsualCommits = 10;
    auto* dialog = new QInputDialog(this);
    dialog->setWindowTitle(Tr::tr("Measure earlier commits"));
    dialog->setLabelText(
        Tr::tr("How many of the last commits? Each takes a full run, in the sandbox.\nYour checkout is not touched."));
    dialog->setIntRange(1, kMostBackfilledCommits);
    dialog->setIntValue(kUsualCommits);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &QInputDialog::intValueSelected, &m_session, &ProjectSession::backfill);
    dialog->open();
}

void MainWindow::savePlace() const
{
    if (!m_session.hasResults() || !m_pageActions->checkedAction())
        return;
    preferences::Place place{m_pageActions->checkedAction()->objectName(), m_session.filter()};
    m_triage->savePlace(place);
    preferences::setPlace(m_session.project().root, place);
    for (const QSplitter* splitter : m_pages->findChildren<QSplitter*>(QRegularExpression(".")))
        preferences::setLayout(splitter->objectName(), splitter->saveState());
}

void MainWindow::restorePlace()
{
    const preferences::Place place = preferences::placeIn(m_session.project().root);
    const QList<QAction*> pages = m_pageActions->actions();
    const auto page = std::ranges::find(pages, place.page, &QAction::objectName);
    // The source can only be scrolled once it has its size.
    showPage(m_session.hasResults() ? Page::Triage : Page::Setup);
    QCoreApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
    m_triage->restorePlace(place);
    if (m_session.hasResults() && page != pages.end())
        showPage(static_cast<Page>(page - pages.begin()));
}

QList<QAction*> MainWindow::commands() const
{
    QList<QAction*> all = menuBar()->actions();
    for (qsizetype index = 0; index < all.size(); ++index) {
        if (const QMenu* menu = all[index]->menu())
            all << menu->actions();
    }
    all.removeIf([this](const QAction* action) { return action->menu() || action->isSeparator() || action == m_find; });
    return all;
}

void MainWindow::chooseEditor()
{
    auto* dialog = new QInputDialog(this);
    dialog->setWindowTitle(Tr::tr("Choose your editor"));
    dialog->setLabelText(Tr::tr("The command, with {file} and {line} in it. Leave it empty to have one found."));
    dialog->setTextValue(editorCommand());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &QInputDialog::textValueSelected, this,
            [](const QString& command) { preferences::setEditorCommand(command.trimmed()); });
    dialog->open();
}

void MainWindow::browse()
{
    auto* dialog = new QFileDialog(this, Tr::tr("Open a project's folder"));
    dialog->setFileMode(QFileDialog::Directory);
    dialog->setOption(QFileDialog::ShowDirsOnly);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &QFileDialog::filesSelected, this, &MainWindow::open);
    dialog->open();
}

} // namespace mutalens
