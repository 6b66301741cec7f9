#pragma once

#include "core/scoring/counts.h"

#include <QWidget>

class QCustomPlot;

namespace mutalens {

/// EQS and its three factors, run by run. This is the one home of QCustomPlot.
class TrendChart final : public QWidget
{
public:
    TrendChart();

    void setPoints(std::vector<TrendPoint> points);
    const std::vector<TrendPoint>& points() const { return m_points; }

protected:
    void changeEvent(QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void redraw();
    void drawAxes();
    void drawSeries();
    void describePointAt(const QMouseEvent* event);

    QCustomPlot* m_plot;
    std::vector<TrendPoint> m_points;
};

} // namespace mutalens
