#pragma once

#include <QFrame>

class QAction;
class QLabel;

namespace mutalens {

class ProjectSession;

/// The project's name, a tab for each page, and the Run button.
class TopBar final : public QFrame
{
public:
    TopBar(const ProjectSession& session, const QList<QAction*>& pages, QAction* find, QAction* run);

private:
    void describeProject();

    const ProjectSession& m_session;
    QLabel* m_name;
    QLabel* m_head;
};

} // namespace mutalens
