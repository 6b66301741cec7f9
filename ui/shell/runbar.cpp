#include "ui/shell/runbar.h"

#include "core/triage/wording.h"
#include "ui/common/elidedlabel.h"
#include "ui/common/theme.h"
#include "ui/common/widgets.h"
#include "ui/shell/projectsession.h"

#include <QPlainTextEdit>
#include <QProgressBar>

namespace mutalens {

namespace {

constexpr int kMostLogLines = 20'000;

} // namespace

RunBar::RunBar(ProjectSession& session)
    : m_session(session), m_progress(new QProgressBar), m_status(new ElidedLabel("muted", Qt::ElideMiddle)),
      m_cancel(makeButton(Tr::tr("Cancel"), "link")), m_sandbox(makeLabel({}, "muted")), m_log(new QPlainTextEdit)
{
    m_progress->setTextVisible(false);
    m_progress->setFixedWidth(180);
    m_status->setObjectName("runStatus");
    m_cancel->setObjectName("cancel");
    m_log->setObjectName("log");
    m_log->setAccessibleName(Tr::tr("Log"));
    m_log->setReadOnly(true);
    m_log->setMaximumBlockCount(kMostLogLines);
    m_log->setFont(codeFont());
    m_log->setFixedHeight(170);
    m_log->setPlaceholderText(Tr::tr("Each run writes here what it does."));
    m_log->document()->setDocumentMargin(10);
    m_log->hide();
    QPushButton* showLog = makeButton(Tr::tr("Log"), "link");
    setLayout(
        columnOf({m_log, makeFrame("bottom-bar", rowOf({m_progress, m_status, m_cancel, nullptr, m_sandbox, showLog},
                                                       {12, 3, 8, 3}, 10))}));
    setRole(this, "bottom-bar");

    connect(showLog, &QPushButton::clicked, this, &RunBar::toggleLog);
    connect(m_cancel, &QPushButton::clicked, &session, &ProjectSession::cancel);
    connect(&session, &ProjectSession::runningChanged, this, &RunBar::followRunning);
    connect(&session, &ProjectSession::opened, this, &RunBar::describeResults);
    connect(&session, &ProjectSession::stateReplaced, this, &RunBar::logBaseline);
    connect(&session, &ProjectSession::noticed, this, &RunBar::log);
    connect(&session, &ProjectSession::printed, this, [this](const QString& lines) {
        m_log->appendPlainText(lines);
        // Its output is all that another tool tells of its progress.
        if (!std::exchange(m_hasShownOutput, true) && m_log->isHidden())
            toggleLog();
    });
    connect(&session, &ProjectSession::failed, this, [this](const Error& error) { log(error.message); });
    connect(&session, &ProjectSession::phaseStarted, this, [this](const QString& description) {
        m_status->setText(description + u'…');
        log(description);
    });
    connect(&session, &ProjectSession::progressed, this, [this](const Progress& progress) {
        m_progress->setMaximum(progress.total);
        m_progress->setValue(progress.done);
        m_status->setText(progressText(progress));
    });
    m_progress->hide();
    m_cancel->hide();
}

void RunBar::toggleLog()
{
    m_log->setVisible(m_log->isHidden());
    layout()->setContentsMargins(0, m_log->isHidden() ? 0 : 1, 0, 0);
}

void RunBar::say(const QString& message)
{
    m_status->setText(message);
    log(message);
}

void RunBar::followRunning()
{
    m_progress->setRange(0, 0);
    m_progress->setVisible(m_session.isRunning());
    m_cancel->setVisible(m_session.isRunning());
    if (m_session.isRunning()) {
        m_hasShownOutput = false;
        return;
    }
    describeResults();
    log(m_status->text());
}

void RunBar::describeResults()
{
    const RunInfo& info = m_session.state().info;
    const Counts counts = m_session.counts();
    QStringList parts{Tr::tr("No run yet")};
    if (m_session.hasResults()) {
        parts = {
            Tr::tr("Run %1, %2").arg(QString::number(info.id), QLocale().toString(info.started, QLocale::ShortFormat)),
            info.kind == RunInfo::Kind::Partial
                ? Tr::tr("partial")
                : Tr::tr("%Ln mutant(s) judged", nullptr, counts.detected() + counts.undetected()),
            runDurationText(info), incompletenessText(counts)};
    }
    parts.removeAll(QString());
    m_status->setText(parts.join(" · "));
    m_sandbox->setText(!info.confinement.isEmpty() ? Tr::tr("Sandbox: %1").arg(info.confinement) : QString());
}

void RunBar::logBaseline()
{
    if (!m_session.isRunning() || m_session.state().info.confinement.isEmpty())
        return;
    const std::vector<TestCase>& tests = m_session.state().tests;
    log(Tr::tr("The tests run with `%1`").arg(m_session.project().testCommand));
    log(Tr::tr("%Ln test(s) pass", nullptr,
               static_cast<int>(std::ranges::count(tests, TestCase::State::Passing, &TestCase::state))));
    for (const TestCase& test : tests) {
        if (test.isLeftOut())
            log(Tr::tr("Left out: %1").arg(leftOutText(test)));
    }
}

void RunBar::log(const QString& text)
{
    m_log->appendPlainText(QTime::currentTime().toString("HH:mm:ss  ") + text);
}

} // namespace mutalens
