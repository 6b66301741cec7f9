#pragma once

#include "ui/shell/destination.h"
#include "ui/shell/preferences.h"
#include "ui/triage/relatedcode.h"

#include <QFrame>

class QTreeView;

namespace mutalens {

class DecidePanel;
class DetailPane;
class FileTreeModel;
class FilterBar;
class MarkKeeper;
class QueueView;
class SourcePane;
class TriageActions;

/// Files and the queue on the left, the source in the middle, the selected mutant on the right. It owns the selection.
class TriagePage final : public QFrame
{
public:
    TriagePage(ProjectSession& session, MarkKeeper& marks);
    ~TriagePage() override;

    /// For the menus.
    const QList<QAction*>& mutantActions() const;
    const QList<QAction*>& goActions() const { return m_goActions; }
    const QList<QAction*>& viewActions() const { return m_viewActions; }

    /// Its mutant if that is still there, or else its place, or else the start of the queue.
    void reveal(const Destination& destination);
    const QString& shownPath() const;
    void savePlace(preferences::Place& place) const;
    void restorePlace(const preferences::Place& place);

    std::optional<MutantRef> selected() const { return m_selected; }
    /// What a decision applies to: the mutants of the selected rows, or the one that was picked in the source.
    std::vector<MutantRef> targets() const;
    /// The same, with one mutant for each row.
    std::vector<MutantRef> leads() const;
    void selectRowsOf(const QStringList& ids);
    /// Goes to what followed the targets before `decide` took them out of the queue or moved them.
    void advanceAfter(const std::function<void()>& decide);
    /// Calls back with the excerpt that is shown, after opening the first if none is.
    void withExcerpt(const std::function<void(const Excerpt&)>& use);

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    QWidget* makeLists();
    void addGoActions();
    void addViewActions();
    void followRelatedCode();
    void followSession();
    /// Opens a file at a line, and selects the first listed mutant of the method or line that is there.
    void revealPlace(const QString& path, int line, const QString& methodName);
    void reload();
    void followFilter();
    void goToStart();
    void select(std::optional<MutantRef> ref, bool reveal);
    void choose(std::optional<MutantRef> ref);
    void describeSelection();
    void stepInFile(int direction);
    void escape();
    std::optional<MutantRef> find(const QString& id) const;

    ProjectSession& m_session;
    RelatedCode m_related;
    FileTreeModel* m_files;
    QTreeView* m_fileView;
    FilterBar* m_filterBar;
    QueueView* m_queue;
    SourcePane* m_source;
    DetailPane* m_detail;
    DecidePanel* m_panel;
    std::unique_ptr<TriageActions> m_actions;
    QList<QAction*> m_goActions;
    QList<QAction*> m_viewActions;

    std::optional<MutantRef> m_selected;
    /// Finds the selected mutant again in the next run's state.
    QString m_selectedId;
    /// In a preview, which has no ids, the selected mutant's ordinal.
    std::optional<int> m_previewed;
    QString m_filterPath;
    std::function<void(const Excerpt&)> m_awaitingExcerpt;
};

} // namespace mutalens
