#pragma once

#include "ui/source/annotatedsource.h"
#include "ui/source/highlighter.h"

class QPainter;

namespace mutalens {

/// Draws the rows of an annotated source, and knows where their parts are.
class RowPainter
{
public:
    static constexpr int kRowHeight = 22;

    explicit RowPainter(const AnnotatedSource& source);

    /// Where the code starts.
    int gutterWidth() const { return m_numbersWidth + kBadgeWidth; }
    int contentWidth() const;
    /// `x` counts from the start of the code.
    int columnAt(int line, int x) const;
    int xOfColumn(int line, int column) const;

    /// `area` is the whole row, and `scrolled` how far the code is moved to the left.
    void paint(QPainter& painter, const AnnotatedSource::Row& row, const QRect& area, int scrolled);

private:
    static constexpr int kBadgeWidth = 48;

    void paintCodeRow(QPainter& painter, int line, const QRect& area, int scrolled);
    void paintMutantRow(QPainter& painter, const AnnotatedSource::Row& row, const QRect& area, int scrolled);
    void paintNote(QPainter& painter, int line, const QRect& area, int scrolled) const;
    void paintGutter(QPainter& painter, int line, const QRect& area) const;
    /// Clips the painter to the code's part of the row, and returns where the text starts.
    QPointF enterCode(QPainter& painter, const QRect& area, int scrolled) const;

    const AnnotatedSource& m_source;
    Highlighter m_highlighter;
    int m_numbersWidth;
};

} // namespace mutalens
