#pragma once

#include "core/scoring/counts.h"
#include "ui/charts/chart.h"

namespace mutalens {

/// Figures run by run. The line breaks where the settings changed, and at a commit that could not be measured.
class TrendChart final : public Chart
{
    Q_OBJECT

public:
    struct View {
        bool showsVerdicts = false;
        /// Evenly spaced, with the newest run of each commit.
        bool isByCommit = false;
        /// A percentage each.
        std::optional<double> eqsGate;
        std::optional<double> scoreGate;
    };

    /// One that zooms takes the wheel and dragging.
    explicit TrendChart(bool zooms);

    void setPoints(std::vector<TrendPoint> points, const View& view);
    const std::vector<TrendPoint>& points() const { return m_points; }
    /// In the plot.
    QPoint pixelOf(int point) const;
    void showAll();

signals:
    void runChosen(qint64 run);

protected:
    void draw() override;
    QString describeAt(QPointF pixel) override;
    void activateAt(QPointF pixel) override;

private:
    struct Series;

    std::vector<Series> allSeries() const;
    double keyOf(int point) const;
    std::pair<double, double> wholeRange() const;
    std::optional<int> pointNear(QPointF pixel) const;
    bool breaksBefore(int point) const;
    void drawTicks();
    void drawSeries();
    void drawLabels(const std::vector<Series>& all);
    void drawBreaks();
    void drawGate(std::optional<double> gate, const QString& name, const QColor& colour);

    std::vector<TrendPoint> m_points;
    View m_view;
    std::optional<std::pair<double, double>> m_zoom;
    bool m_isDrawing = false;
};

} // namespace mutalens
