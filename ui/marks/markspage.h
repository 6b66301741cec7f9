#pragma once

#include "ui/common/refresher.h"
#include "ui/shell/destination.h"

#include <QFrame>

class QLabel;

namespace mutalens {

class MarkKeeper;
class ProjectSession;
class SortedTable;

/// Every mark with its author, date and reason, for a lead to read. Also those whose mutant is gone.
class MarksPage final : public QFrame
{
public:
    MarksPage(const ProjectSession& session, MarkKeeper& marks, const Navigate& navigate);

private:
    void refill();
    void removeSelected();

    const ProjectSession& m_session;
    MarkKeeper& m_marks;
    SortedTable* m_view;
    QLabel* m_summary;
    QLabel* m_damaged;
    QLabel* m_detail;
    Refresher m_refresher;
};

} // namespace mutalens
