#pragma once

#include "core/base/result.h"

#include <QWidget>

class QCustomPlot;
class QCPItemText;

namespace mutalens {

/// What the charts share. This folder is the one home of QCustomPlot.
class Chart : public QWidget
{
public:
    /// As PDF if the name ends so, and else as PNG.
    Result<void> save(const QString& path);

protected:
    explicit Chart(const QString& name);

    QCustomPlot& plot() const { return *m_plot; }
    void redraw();
    /// On an empty plot.
    virtual void draw() = 0;
    /// For the point near the pointer, or empty if there is none.
    virtual QString describeAt(QPointF pixel) = 0;
    virtual void activateAt(QPointF pixel) = 0;

    QCPItemText* addText(const QString& text, const QColor& colour, const QFont& font) const;
    void addHint(const QString& hint, double shareFromTop) const;

    void changeEvent(QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void showEvent(QShowEvent* event) override;

private:
    QCustomPlot* m_plot;
    QPoint m_pressed;
};

} // namespace mutalens
