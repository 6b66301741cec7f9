#pragma once

#include "core/scoring/priorities.h"
#include "ui/charts/chart.h"

namespace mutalens {

/// A bubble for each file: open mutants against commits, as large as the file is long.
class HotSpotChart final : public Chart
{
    Q_OBJECT

public:
    HotSpotChart();

    void setSpots(const RunState& state, const std::vector<HotSpot>& spots);
    /// In the plot, by rank.
    QPoint pixelOf(int spot) const;

signals:
    void fileChosen(const QString& path);

protected:
    void draw() override;
    QString describeAt(QPointF pixel) override;
    void activateAt(QPointF pixel) override;

private:
    double radiusOf(int spot) const;
    /// Files with the same figures lie on each other.
    std::vector<int> spotsAt(QPointF pixel) const;

    std::vector<HotSpot> m_spots;
    QStringList m_paths;
    HotSpot m_most;
};

} // namespace mutalens
