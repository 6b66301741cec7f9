#include "ui/shell/importactions.h"

#include "core/import/recognition.h"
#include "core/project/launching.h"
#include "ui/common/widgets.h"
#include "ui/shell/banner.h"
#include "ui/shell/preferences.h"
#include "ui/shell/projectsession.h"

#include <QDropEvent>
#include <QFileDialog>
#include <QMenu>
#include <QMessageBox>
#include <QMimeData>

namespace mutalens {
namespace {

QStringList localFilesOf(const QMimeData& data)
{
    QStringList paths;
    std::ranges::transform(data.urls(), std::back_inserter(paths), &QUrl::toLocalFile);
    paths.removeAll(QString());
    return paths;
}

} // namespace

ImportActions::ImportActions(ProjectSession& session, Banner& banner, QWidget* window)
    : QObject(window), m_session(session), m_banner(banner), m_window(window),
      m_open(new QAction(Tr::tr("Open a Re&port…"), this)),
      m_chooseProject(new QAction(Tr::tr("Choose the Report's Pro&ject…"), this)),
      m_measure(new QAction(Tr::tr("Measure Coverage and &Scope"), this)),
      m_tools(new QMenu(Tr::tr("With Another &Tool"), window))
{
    m_open->setShortcut(QKeySequence("Ctrl+Shift+O"));
    m_chooseProject->setIconText(Tr::tr("Choose the project's folder…"));
    m_measure->setObjectName("measure");
    connect(m_open, &QAction::triggered, this, &ImportActions::browse);
    connect(m_chooseProject, &QAction::triggered, this, &ImportActions::askForProject);
    connect(m_measure, &QAction::triggered, &session, &ProjectSession::measure);
    for (const Tool& tool : tools())
        m_tools->addAction(Tr::tr("Run %1").arg(tool.title), this, [this, &tool] { run(tool); })
            ->setObjectName(tool.name);
    connect(&session, &ProjectSession::imported, this, &ImportActions::tellOfImport);
    connect(&session, &ProjectSession::opened, this, [this](bool isAnother) {
        if (isAnother && m_session.project().isLoose && !m_session.isPreview())
            tellOfImport(false);
    });
    window->setAcceptDrops(true);
    window->installEventFilter(this);
}

void ImportActions::open(const QStringList& paths)
{
    const bool startsWithProject = QFileInfo(paths.front()).isDir() && !isReportFolder(paths.front());
    if (startsWithProject && paths.size() == 1)
        m_session.open(paths.front());
    else
        m_session.import(paths.mid(startsWithProject ? 1 : 0), startsWithProject ? paths.front() : QString());
}

void ImportActions::browse()
{
    auto* dialog = new QFileDialog(m_window, Tr::tr("Open reports and coverage files"),
                                   m_session.project().isLoose ? QString() : m_session.project().root);
    dialog->setFileMode(QFileDialog::ExistingFiles);
    dialog->setFilter(dialog->filter() | QDir::Hidden);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &QFileDialog::filesSelected, this, &ImportActions::open);
    dialog->open();
}

QList<QAction*> ImportActions::runActions() const
{
    return {m_tools->menuAction(), m_measure};
}

const Tool* ImportActions::usualTool() const
{
    const auto tool = std::ranges::find(tools(), m_session.state().info.tool, &Tool::title);
    return tool != tools().end() && !m_session.project().isLoose && !m_session.project().problem.isEmpty() ? &*tool
                                                                                                           : nullptr;
}

void ImportActions::run(const Tool& tool)
{
    const QString root = m_session.project().root;
    const QString command = tool.commandIn(root).join(u' ');
    // Without a command, the run fails at once and says what to install.
    if (command.isEmpty() || preferences::approvedCommands(root).contains(command)) {
        m_session.runTool(tool.name);
        return;
    }
    auto* question = new QMessageBox(
        QMessageBox::NoIcon, Tr::tr("Run %1").arg(tool.title),
        Tr::tr("This starts the project's own %1 in its folder, with your rights and no sandbox, as a terminal would:")
                .arg(tool.title)
            + "\n\n" + command,
        QMessageBox::Cancel, m_window);
    question->setTextFormat(Qt::PlainText);
    question->setAttribute(Qt::WA_DeleteOnClose);
    QPushButton* start = question->addButton(Tr::tr("Run"), QMessageBox::AcceptRole);
    start->setObjectName("approve");
    question->setDefaultButton(start);
    connect(start, &QPushButton::clicked, this, [this, root, command, name = tool.name] {
        preferences::approveCommand(root, command);
        if (m_session.project().root == root)
            m_session.runTool(name);
    });
    question->open();
}

void ImportActions::refresh()
{
    const bool isLoose = m_session.project().isLoose;
    m_chooseProject->setEnabled(m_session.canRun() && isLoose);
    m_measure->setEnabled(m_session.canRun() && !m_session.state().info.tool.isEmpty()
                          && !m_session.project().sources.paths.isEmpty());
    m_tools->setEnabled(m_session.canRun() && !isLoose);
    for (QAction* action : m_tools->actions())
        action->setEnabled(m_tools->isEnabled());
}

bool ImportActions::eventFilter(QObject* /*window*/, QEvent* event)
{
    if (event->type() != QEvent::DragEnter && event->type() != QEvent::Drop)
        return false;
    auto* drop = static_cast<QDropEvent*>(event);
    const QStringList paths = localFilesOf(*drop->mimeData());
    if (paths.isEmpty())
        return false;
    // Whatever was proposed, a file manager must not take it for a move.
    drop->setDropAction(Qt::CopyAction);
    drop->accept();
    if (event->type() == QEvent::Drop)
        open(paths);
    return true;
}

void ImportActions::tellOfImport(bool isNew)
{
    const RunState& state = m_session.state();
    const bool isLoose = m_session.project().isLoose;
    QStringList notices = state.info.tool.isEmpty() ? QStringList() : state.info.notices;
    if (isLoose)
        notices << Tr::tr("This report has no project. Your marks are kept in your data folder until you choose one.");
    if (!notices.isEmpty())
        m_banner.showOffer(notices.join(u'\n'), isLoose ? m_chooseProject : nullptr);
    if (isNew && isLoose && m_session.history().size() == 1
        && std::ranges::any_of(state.files, &SourceFile::lacksSource))
        askForProject();
}

void ImportActions::askForProject()
{
    auto* dialog = new QFileDialog(m_window, Tr::tr("Where is the source that this report speaks of?"));
    dialog->setObjectName("projectChooser");
    dialog->setFileMode(QFileDialog::Directory);
    dialog->setOption(QFileDialog::ShowDirsOnly);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &QFileDialog::fileSelected, &m_session, &ProjectSession::moveToProject);
    dialog->open();
}

} // namespace mutalens
