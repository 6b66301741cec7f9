#pragma once

#include <QFrame>

class QCheckBox;
class QComboBox;
class QLabel;
class QPushButton;

namespace mutalens {

class ProjectSession;
class SourceChooser;

/// What a run will do, shown before a project's first one: the command, the interpreter, the sandbox and the sources.
class SetupPage final : public QFrame
{
public:
    explicit SetupPage(ProjectSession& session);

private:
    QWidget* makeTestsCard();
    QWidget* makeSourcesCard();
    void showProject();
    void pickInterpreter(int index);
    void useInterpreter(const QString& program);
    void storeSandboxChoices();

    ProjectSession& m_session;
    QLabel* m_title;
    QLabel* m_problem;
    QLabel* m_command;
    QComboBox* m_interpreter;
    QCheckBox* m_allowNetwork;
    QCheckBox* m_noSandbox;
    QLabel* m_sourcesSummary;
    QPushButton* m_saveSources;
    SourceChooser* m_sources;
};

} // namespace mutalens
