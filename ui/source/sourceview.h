#pragma once

#include "ui/source/rowpainter.h"

#include <QAbstractScrollArea>

namespace mutalens {

/// A file as it was judged, with its verdicts. Only the visible rows are laid out and highlighted.
class SourceView final : public QAbstractScrollArea
{
    Q_OBJECT

public:
    SourceView();

    /// `file` must stay alive until the next call, and may be null. The same path keeps its scroll position.
    void setFile(const SourceFile* file);
    /// Shows the mutant below its line, scrolled into view if `reveal`. -1 for none.
    void select(int mutant, bool reveal);
    void scrollToLine(int line);
    void verdictsChanged();

    /// Null without a file.
    const AnnotatedSource* source() const { return m_source.get(); }
    /// In the viewport.
    QPoint pointOf(Position position) const;

signals:
    void mutantClicked(int mutant);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;

private:
    int topOfRow(int row) const;
    void updateScrollRanges();
    void paintOverview(QPainter& painter) const;

    QString m_path;
    QPoint m_lastClick;
    std::unique_ptr<AnnotatedSource> m_source;
    std::unique_ptr<RowPainter> m_painter;
};

} // namespace mutalens
