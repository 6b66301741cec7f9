#pragma once

#include "core/scoring/counts.h"
#include "ui/common/background.h"

#include <QFrame>

class QComboBox;

namespace mutalens {

class CellTable;
class ProjectSession;
class TrendChart;

/// The trend of the project, a folder or a file, with a row for each of its runs.
class TrendsPage final : public QFrame
{
public:
    explicit TrendsPage(const ProjectSession& session);

private:
    void listScopes();
    void loadScope();
    void showPoints(const std::vector<TrendPoint>& points);

    const ProjectSession& m_session;
    QComboBox* m_scope;
    TrendChart* m_chart;
    CellTable* m_runs;
    Background m_loader;
};

} // namespace mutalens
