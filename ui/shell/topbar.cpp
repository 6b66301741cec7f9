#include "ui/shell/topbar.h"

#include "core/triage/wording.h"
#include "ui/common/elidedlabel.h"
#include "ui/common/keybutton.h"
#include "ui/common/widgets.h"
#include "ui/shell/projectsession.h"

#include <QAction>
#include <QDir>

namespace mutalens {
namespace {

QPushButton* buttonFor(QAction* action, const char* role)
{
    QPushButton* button = makeButton(action->iconText(), role);
    button->setObjectName(action->objectName());
    button->setToolTip(action->shortcut().toString(QKeySequence::NativeText));
    button->setCheckable(action->isCheckable());
    const auto follow = [=] {
        button->setText(action->iconText());
        button->setEnabled(action->isEnabled());
        button->setChecked(action->isChecked());
    };
    QObject::connect(action, &QAction::changed, button, follow);
    QObject::connect(button, &QPushButton::clicked, action, [=] {
        action->trigger();
        follow();
    });
    follow();
    return button;
}

} // namespace

TopBar::TopBar(const ProjectSession& session, const QList<QAction*>& pages, QAction* find, QAction* run)
    : m_session(session), m_name(new ElidedLabel("strong", Qt::ElideRight)),
      m_head(new ElidedLabel("muted", Qt::ElideRight))
{
    QHBoxLayout* layout = rowOf({m_name, m_head}, {12, 8, 12, 8}, 6);
    layout->addSpacing(22);
    for (QAction* page : pages)
        layout->addWidget(buttonFor(page, "tab"));
    layout->addStretch(1);
    layout->addWidget(new KeyButton(find, "search"));
    layout->addWidget(buttonFor(run, "primary"));
    setLayout(layout);
    setRole(this, "top-bar");
    connect(&session, &ProjectSession::stateReplaced, this, &TopBar::describeProject);
}

void TopBar::describeProject()
{
    m_name->setText(QDir(m_session.project().root).dirName());
    m_name->setToolTip(plainToolTip(m_session.project().root));
    QStringList parts{m_session.state().info.tool, headText(m_session.state().info)};
    parts.removeAll(QString());
    m_head->setText(parts.join(" · "));
}

} // namespace mutalens
