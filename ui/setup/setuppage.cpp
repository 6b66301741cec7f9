#include "ui/setup/setuppage.h"

#include "ui/common/widgets.h"
#include "ui/setup/sourcechooser.h"
#include "ui/shell/projectsession.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFileDialog>
#include <QTimer>

namespace mutalens {

SetupPage::SetupPage(ProjectSession& session)
    : m_session(session), m_title(makeLabel({}, "title")), m_problem(makeParagraph({}, "bad")),
      m_command(makeParagraph({}, "code")), m_interpreter(new QComboBox),
      m_allowNetwork(new QCheckBox(Tr::tr("Let the tests, and so the mutants, use the network"))),
      m_noSandbox(new QCheckBox(Tr::tr("Run without a sandbox, with my own rights"))),
      m_sourcesSummary(makeLabel({}, "muted")), m_saveSources(makeButton(Tr::tr("Save to mutalens.toml"))),
      m_sources(new SourceChooser)
{
    m_problem->setObjectName("problem");
    m_command->setObjectName("testCommand");
    QLabel* promise = makeParagraph(
        Tr::tr("Run breaks the ticked files in small ways, in a copy, and runs this command's tests on each "
               "break. Your own files are never changed."),
        "muted");
    QWidget* sources = makeSourcesCard();
    QVBoxLayout* column = columnOf({m_title, promise, m_problem, makeTestsCard(), sources}, {}, 12);
    column->setStretchFactor(sources, 1);
    QWidget* content = makeFrame("", column);
    content->setMaximumWidth(820);
    QHBoxLayout* layout = rowOf({nullptr, content, nullptr}, {14, 26, 14, 20});
    layout->setStretchFactor(content, 100);
    setLayout(layout);
    setRole(this, "canvas");

    connect(&session, &ProjectSession::opened, this, &SetupPage::showProject);
    connect(&session, &ProjectSession::runningChanged, this,
            [this, content] { content->setEnabled(!m_session.isRunning()); });
}

QWidget* SetupPage::makeTestsCard()
{
    m_interpreter->setAccessibleName(Tr::tr("Interpreter"));
    m_interpreter->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    connect(m_interpreter, &QComboBox::activated, this, &SetupPage::pickInterpreter);
    connect(m_allowNetwork, &QCheckBox::clicked, this, &SetupPage::storeSandboxChoices);
    connect(m_noSandbox, &QCheckBox::clicked, this, &SetupPage::storeSandboxChoices);
    QHBoxLayout* interpreter = rowOf({makeLabel(Tr::tr("Interpreter")), m_interpreter}, {}, 12);
    interpreter->setStretch(1, 1);
    return makeCard(Tr::tr("Tests"),
                    makeFrame("", columnOf({m_command, makeFrame("", interpreter), m_allowNetwork, m_noSandbox},
                                           {6, 2, 6, 8}, 10)));
}

QWidget* SetupPage::makeSourcesCard()
{
    m_saveSources->setObjectName("saveSources");
    m_sources->setObjectName("sources");
    // Ticking a folder changes each file in it, and one look at the end is enough.
    auto* settled = new QTimer(this);
    settled->setSingleShot(true);
    connect(m_sources, &QTreeWidget::itemChanged, settled, qOverload<>(&QTimer::start));
    connect(settled, &QTimer::timeout, this, [this] {
        const bool isChanged = m_sources->tickedPaths() != m_session.project().sources.paths;
        m_saveSources->setEnabled(isChanged && !m_sources->tickedPaths().isEmpty());
        m_sourcesSummary->setText(isChanged ? Tr::tr("Runs use this choice once it is saved.")
                                            : describeSources(m_session.project().sources));
    });
    connect(m_saveSources, &QPushButton::clicked, this, [this] {
        m_session.change(
            [root = m_session.project().root, paths = m_sources->tickedPaths()] { return chooseSources(root, paths); });
    });
    return makeCard(Tr::tr("Source files"),
                    makeFrame("", columnOf({m_sources, makeFrame("", rowOf({m_sourcesSummary, nullptr, m_saveSources},
                                                                           {6, 6, 6, 4}))})));
}

void SetupPage::showProject()
{
    const Project& project = m_session.project();
    const RunConditions& conditions = m_session.conditions();
    m_title->setText(project.problem.isEmpty() ? Tr::tr("Ready to run") : Tr::tr("Not ready to run"));
    m_problem->setText(project.problem);
    m_problem->setVisible(!project.problem.isEmpty());
    m_command->setText(project.testCommand);

    m_interpreter->clear();
    m_interpreter->addItem(Tr::tr("From the project's settings, or detected"), QString());
    QStringList programs = project.interpreters + QStringList{conditions.interpreter};
    programs.removeDuplicates();
    programs.removeAll(QString());
    for (const QString& program : programs)
        m_interpreter->addItem(program, program);
    m_interpreter->addItem(Tr::tr("Other…"));
    m_interpreter->setCurrentIndex(static_cast<int>(programs.indexOf(conditions.interpreter)) + 1);

    m_allowNetwork->setChecked(conditions.sandbox.allowNetwork);
    m_noSandbox->setChecked(conditions.sandbox.confinement == Confinement::None);
    m_sources->setSources(project.sources);
    m_sourcesSummary->setText(describeSources(project.sources));
    m_saveSources->setEnabled(false);
}

void SetupPage::pickInterpreter(int index)
{
    if (index < m_interpreter->count() - 1) {
        useInterpreter(m_interpreter->itemData(index).toString());
        return;
    }
    auto* dialog = new QFileDialog(this, Tr::tr("Choose the interpreter"), m_session.project().root);
    dialog->setFileMode(QFileDialog::ExistingFile);
    // A virtual environment's interpreter is a link, and is that environment only under the link's own name.
    dialog->setOption(QFileDialog::DontResolveSymlinks);
    dialog->setFilter(dialog->filter() | QDir::Hidden);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &QFileDialog::fileSelected, this, &SetupPage::useInterpreter);
    connect(dialog, &QFileDialog::rejected, this, &SetupPage::showProject);
    dialog->open();
}

void SetupPage::useInterpreter(const QString& program)
{
    RunConditions conditions = m_session.conditions();
    conditions.interpreter = program;
    m_session.setConditions(conditions);
}

void SetupPage::storeSandboxChoices()
{
    RunConditions conditions = m_session.conditions();
    conditions.sandbox = {m_noSandbox->isChecked() ? std::optional(Confinement::None) : std::nullopt,
                          m_allowNetwork->isChecked()};
    m_session.setConditions(conditions);
}

} // namespace mutalens
