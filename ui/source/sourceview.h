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
    /// Also after a change of verdicts or marks.
    void setFilter(const MutantFilter& filter);
    void setZoom(int zoom);
    void pickOut(const std::vector<Span>& spans, Span focus);
    /// Scrolls to it, past its documentation if that would hide its code.
    void showCoverageOf(int method, bool reveal);
    /// Picks out the text, and shows its first place from the top of the view on.
    void find(const QString& text);
    /// Goes round.
    void findAgain(int direction);
    /// -1 if nothing was found.
    int currentFind() const { return m_currentFind; }
    int topLine() const;
    void setTopLine(int line);

    /// Null without a file.
    const AnnotatedSource* source() const { return m_source.get(); }
    /// In the viewport.
    QPoint pointOf(Position position) const;

signals:
    void mutantClicked(int mutant);
    void zoomRequested(int steps);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    bool viewportEvent(QEvent* event) override;

private:
    int rowHeight() const { return m_painter ? m_painter->rowHeight() : 1; }
    int topOfRow(int row) const;
    void updateScrollRanges();
    /// Nothing outside the rows of code.
    std::optional<Position> positionAt(QPoint point) const;
    void bringIntoView(Position position, int rows);
    void showFind(int index);

    QString m_path;
    MutantFilter m_filter;
    int m_zoom = 0;
    int m_currentFind = -1;
    int m_wheelDegrees = 0;
    QPoint m_lastClick;
    std::unique_ptr<AnnotatedSource> m_source;
    std::unique_ptr<RowPainter> m_painter;
};

} // namespace mutalens
