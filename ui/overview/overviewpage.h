#pragma once

#include "ui/common/refresher.h"
#include "ui/shell/destination.h"

#include <QFrame>

class QLabel;
class QMenu;
class QPushButton;

namespace mutalens {

class FigureCard;
class HotSpotChart;
class LinkList;
class ProjectSession;
class TrendChart;

/// Whether the tests are getting better, and where work pays most.
class OverviewPage final : public QFrame
{
public:
    OverviewPage(const ProjectSession& session, const Navigate& navigate, QMenu* exports);

private:
    QLayout* makeFigures(const Navigate& navigate);
    QWidget* makeHotSpotCard(const Navigate& navigate);
    void refill();
    void showGates();
    void showHotSpots();

    const ProjectSession& m_session;
    std::array<FigureCard*, 4> m_figures{};
    QLabel* m_gates;
    QLabel* m_trendTitle;
    TrendChart* m_trend;
    HotSpotChart* m_hotChart;
    QLabel* m_caveat;
    LinkList* m_hotList;
    QPushButton* m_ranked;
    LinkList* m_steps;
    LinkList* m_changes;
    LinkList* m_weakTests;
    Refresher m_refresher;
};

} // namespace mutalens
