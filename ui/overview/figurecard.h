#pragma once

#include "core/scoring/counts.h"

#include <QFrame>

class QLabel;

namespace mutalens {

/// One large figure, how it has changed, and the counts behind it.
class FigureCard final : public QFrame
{
public:
    explicit FigureCard(const QString& title);

    /// The change is shown where both ratios are known.
    void setFigure(const QString& figure, const QString& detail, Ratio now, Ratio before);

private:
    QLabel* m_figure;
    QLabel* m_change;
    QLabel* m_detail;
};

} // namespace mutalens
