#pragma once

#include "core/triage/queue.h"

#include <QAbstractTableModel>

namespace mutalens {

class ProjectSession;

/// A row for each item of a queue.
class QueueModel final : public QAbstractTableModel
{
public:
    QueueModel(const ProjectSession& session, QObject* parent) : QAbstractTableModel(parent), m_session(session) {}

    /// For a replaced state.
    void replace(Queue queue);
    /// Moves the rows, so that a view keeps its selection.
    void update(Queue queue);
    const Queue& queue() const { return m_queue; }

    int rowCount(const QModelIndex& parent = {}) const override { return parent.isValid() ? 0 : m_rows; }
    int columnCount(const QModelIndex& parent = {}) const override { return parent.isValid() ? 0 : 2; }
    QVariant data(const QModelIndex& index, int role) const override;

private:
    QString titleOf(int item) const;

    const ProjectSession& m_session;
    Queue m_queue;
    /// Differs from the queue's size only during an update.
    int m_rows = 0;
};

} // namespace mutalens
