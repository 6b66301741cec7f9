#pragma once

#include "core/triage/queue.h"

#include <QTableView>

namespace mutalens {

class ProjectSession;
class QueueModel;

/// The mutants that the filter lists, the most useful first. It follows the session and keeps the reader's place.
class QueueView final : public QTableView
{
    Q_OBJECT

public:
    explicit QueueView(const ProjectSession& session);

    const Queue& queue() const;
    /// Selects the mutant's row alone, without chosen(). A mutant that is not listed leaves no row selected.
    void follow(std::optional<MutantRef> ref, bool reveal);
    /// The mutants of the selected rows.
    std::vector<MutantRef> selectedMutants() const;
    /// The first mutant of the row after the selection, if there is one.
    std::optional<MutantRef> afterSelection() const;
    /// Goes on from where the selection is or last was.
    void step(int direction, bool extend);
    void goToRow(int row);
    /// Gives the mutants with a shared cause a row each, or folds them again.
    void toggleFold(MutantRef ref);

signals:
    void chosen(mutalens::MutantRef ref);

protected:
    void currentChanged(const QModelIndex& current, const QModelIndex& previous) override;
    QModelIndex moveCursor(CursorAction action, Qt::KeyboardModifiers modifiers) override;
    void focusInEvent(QFocusEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    Queue makeQueue() const;
    void refresh();

    const ProjectSession& m_session;
    QueueModel* m_model;
    QSet<QString> m_unfolded;
    /// While single mutants are run again, the methods stay where they are.
    Queue::Order m_keptOrder;
    int m_lastRow = 0;
    int m_extendedFrom = 0;
    bool m_isQuiet = false;
};

} // namespace mutalens
