#pragma once

#include "core/scoring/counts.h"
#include "ui/common/background.h"
#include "ui/common/refresher.h"
#include "ui/shell/destination.h"

#include <QFrame>

class QComboBox;
class QPushButton;

namespace mutalens {

class ComparisonList;
class ProjectSession;
class SortedTable;
class TrendChart;

/// The trend of the project, a folder, a file or a method, its runs, and the comparison of two.
class TrendsPage final : public QFrame
{
    Q_OBJECT

public:
    TrendsPage(ProjectSession& session, const Navigate& navigate, QAction* backfill);

    /// Selects it, and so compares it with the current state.
    void showRun(qint64 run);

signals:
    void failed(const QString& message);

private:
    QWidget* makeChartCard(QAction* backfill);
    QWidget* makeRunsCard();
    Scope scope() const;
    void listChoices();
    void listTools();
    void listMethods();
    void loadScope();
    void showHistory();
    void compareSelected();
    void labelSelected();
    void deleteSelected();
    void saveChart();

    ProjectSession& m_session;
    QComboBox* m_path;
    QComboBox* m_method;
    QComboBox* m_branch;
    QComboBox* m_tool;
    QComboBox* m_figures;
    QComboBox* m_axis;
    TrendChart* m_chart;
    SortedTable* m_runs;
    ComparisonList* m_comparison;
    QAction* m_label = nullptr;
    QAction* m_delete = nullptr;
    /// In the chosen scope; and those of the chosen branch, in step with the table.
    std::vector<TrendPoint> m_history;
    std::vector<RunInfo> m_listed;
    QString m_root;
    QString m_currentTool;
    bool m_isRefilling = false;
    Refresher m_refresher;
    Background m_loader;
};

} // namespace mutalens
