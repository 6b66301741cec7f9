#include "ui/triage/decidepanel.h"

#include "core/base/tr.h"
#include "core/marks/decision.h"
#include "ui/common/keybutton.h"
#include "ui/common/widgets.h"

#include <QKeyEvent>

namespace mutalens {
namespace {

QWidget* buttonRow(const QList<QAction*>& actions)
{
    QHBoxLayout* row = rowOf({}, {}, 6);
    for (QAction* action : actions)
        row->addWidget(new KeyButton(action));
    return makeFrame("", row);
}

} // namespace

DecidePanel::DecidePanel()
    : m_title(makeSectionTitle({})), m_reason(makeField(Tr::tr("Reason"), "reason")),
      m_message(makeParagraph({}, "muted"))
{
    m_title->setObjectName("decideTitle");
    m_message->setObjectName("message");
    m_message->hide();
    m_reason->setMaxLength(Decision::kLongestReason);
    m_reason->installEventFilter(this);
    connect(m_reason, &QLineEdit::returnPressed, this, &DecidePanel::reasonEntered);
    setRole(this, "bottom-bar");
}

void DecidePanel::addButtons(const QList<QAction*>& decisions, const QList<QAction*>& reviews,
                             const QList<QAction*>& tools)
{
    m_reviews = buttonRow(reviews);
    setLayout(columnOf({m_message, m_title, m_reviews, buttonRow(decisions), m_reason, buttonRow(tools)},
                       {12, 10, 12, 12}, 7));
}

void DecidePanel::describeSelection(int mutants, bool hasDoubtfulMark)
{
    m_title->setText(
        QLocale().toUpper(mutants > 1 ? Tr::tr("Decide · %Ln mutant(s)", nullptr, mutants) : Tr::tr("Decide")));
    m_reviews->setVisible(hasDoubtfulMark);
    m_reason->setEnabled(mutants > 0);
}

void DecidePanel::say(const QString& message, const char* role)
{
    m_message->setText(message);
    if (m_message->property("role") != role)
        setRole(m_message, role);
    m_message->setVisible(!message.isEmpty());
}

QString DecidePanel::reason() const
{
    return m_reason->text().trimmed();
}

void DecidePanel::askForReason(const QString& question, const QStringList& earlier)
{
    m_earlier = earlier;
    say(question + u' '
            + (earlier.size() > 1 ? Tr::tr("Enter decides; ↑ and ↓ go through earlier reasons.")
                                  : Tr::tr("Enter decides.")),
        "question");
    m_reason->setText(earlier.value(0));
    m_reason->selectAll();
    m_reason->setFocus();
}

void DecidePanel::clearReason()
{
    m_earlier.clear();
    m_reason->clear();
}

bool DecidePanel::eventFilter(QObject* /*field*/, QEvent* event)
{
    const auto* press = event->type() == QEvent::KeyPress ? dynamic_cast<QKeyEvent*>(event) : nullptr;
    if (!press || (press->key() != Qt::Key_Up && press->key() != Qt::Key_Down) || m_earlier.isEmpty())
        return false;
    const qsizetype next = m_earlier.indexOf(m_reason->text()) + (press->key() == Qt::Key_Up ? 1 : -1);
    m_reason->setText(m_earlier[std::clamp<qsizetype>(next, 0, m_earlier.size() - 1)]);
    m_reason->selectAll();
    return true;
}

} // namespace mutalens
