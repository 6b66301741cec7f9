#pragma once

#include "core/marks/decision.h"
#include "ui/common/background.h"

class QAction;

namespace mutalens {

class DecidePanel;
class MarkKeeper;
class ProjectSession;
class TriagePage;
struct Verification;

/// What can be done with the selected mutants, each by one key: deciding, checking, and taking them elsewhere.
class TriageActions final : public QObject
{
public:
    TriageActions(ProjectSession& session, MarkKeeper& marks, TriagePage& page, DecidePanel& panel);

    /// For a menu.
    const QList<QAction*>& all() const { return m_all; }
    /// After a change of the selection or of its mutants.
    void refresh();
    /// Drops the question for a reason.
    void cancelQuestion();

private:
    QAction* add(const char* name, const QString& text, const QString& key, const QString& help,
                 const std::function<void()>& work);
    void addSeparator();
    void addDecisions();
    void addTools();
    void decide(Mark::Kind kind);
    void perform(const Decision& decision);
    void commit(const QString& title, const std::function<MarkChange()>& plan, bool advances);
    QStringList targetIds() const;
    /// The other open mutants of the method, which a new test is likely to kill too.
    QStringList neighbourIds() const;
    void reportRerun(const QStringList& ids);
    void reportVerification(const Verification& verification);
    void openEditor(bool atExcerpt);
    void copy(bool asPatch);

    ProjectSession& m_session;
    MarkKeeper& m_marks;
    TriagePage& m_page;
    DecidePanel& m_panel;
    QList<QAction*> m_all;
    QHash<QString, QAction*> m_byName;
    std::optional<Mark::Kind> m_askedFor;
    std::optional<Decision> m_last;
    QStringList m_askedAbout;
    QStringList m_rerun;
    Background m_noteWriter;
};

} // namespace mutalens
