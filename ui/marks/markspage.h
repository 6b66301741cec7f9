#pragma once

#include "ui/common/refresher.h"

#include <QFrame>

class QLabel;
class QSortFilterProxyModel;
class QTreeView;

namespace mutalens {

class CellTable;
class MarkKeeper;
class ProjectSession;

/// Every mark with its author, date and reason, for a lead to read. Also those whose mutant is gone.
class MarksPage final : public QFrame
{
    Q_OBJECT

public:
    MarksPage(const ProjectSession& session, MarkKeeper& marks);

signals:
    void mutantChosen(const QString& id);

private:
    void refill();
    void removeSelected();

    const ProjectSession& m_session;
    MarkKeeper& m_marks;
    CellTable* m_table;
    QSortFilterProxyModel* m_sorted;
    QTreeView* m_view;
    QLabel* m_summary;
    QLabel* m_damaged;
    QLabel* m_detail;
    Refresher m_refresher;
};

} // namespace mutalens
