#pragma once

#include "core/scoring/testscores.h"
#include "core/triage/codeindex.h"
#include "ui/common/background.h"
#include "ui/common/refresher.h"
#include "ui/shell/destination.h"

#include <QFrame>

class QComboBox;
class QLabel;
class QLineEdit;
class QPushButton;

namespace mutalens {

class LinkList;
class ProjectSession;
class SortedTable;
class SourceView;

/// Every test with what it calls, reaches and kills, and the selected one's code.
class TestsPage final : public QFrame
{
public:
    TestsPage(const ProjectSession& session, const Navigate& navigate, QAction* runMatrix);

    /// What to list, or the name of a test to select.
    void choose(const QString& choice);

private:
    void refill();
    void showSelected();

    const ProjectSession& m_session;
    SortedTable* m_table;
    QComboBox* m_choice;
    QLineEdit* m_filter;
    QLabel* m_summary;
    QPushButton* m_runMatrix;
    QLabel* m_title;
    QLabel* m_message;
    SourceView* m_source;
    LinkList* m_links;
    std::vector<TestScore> m_scores;
    /// The test of each row.
    std::vector<int> m_rows;
    QString m_selected;
    Excerpt m_excerpt;
    bool m_isRefilling = false;
    Refresher m_refresher;
    Background m_finder;
};

} // namespace mutalens
