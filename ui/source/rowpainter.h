#pragma once

#include "ui/source/annotatedsource.h"
#include "ui/source/highlighter.h"

class QPainter;

namespace mutalens {

/// Draws the rows of an annotated source, and knows where their parts are.
class RowPainter
{
public:
    RowPainter(const AnnotatedSource& source, int zoom);

    int rowHeight() const { return m_rowHeight; }
    /// The picked-out stretch that stands out from the rest, or -1.
    void setCurrentStretch(int index) { m_currentStretch = index; }
    /// Where the code starts.
    int gutterWidth() const { return m_numbersWidth + m_badgesWidth; }
    int contentWidth() const;
    /// `x` counts from the start of the code.
    int columnAt(int line, int x) const;
    int xOfColumn(int line, int column) const;

    /// `area` is the whole row, and `scrolled` how far the code is moved to the left.
    void paint(QPainter& painter, const AnnotatedSource::Row& row, const QRect& area, int scrolled);

private:
    class CodeLine;

    void paintCodeRow(QPainter& painter, int line, const QRect& area, int scrolled);
    /// Gives the width that its label takes from the code.
    int paintRunner(QPainter& painter, int line, const QRect& area) const;
    void paintUnderlines(QPainter& painter, int line, const CodeLine& code, QPointF origin) const;
    void paintPickedOut(QPainter& painter, int line, const CodeLine& code, QPointF origin) const;
    void paintMutantRow(QPainter& painter, const AnnotatedSource::Row& row, const QRect& area, int scrolled);
    void paintNote(QPainter& painter, int line, const QRect& area, int scrolled) const;
    void paintGutter(QPainter& painter, int line, const QRect& area) const;
    /// Clips the painter to the code's part of the row, and returns where the text starts.
    QPointF enterCode(QPainter& painter, const QRect& area, int scrolled) const;

    const AnnotatedSource& m_source;
    Highlighter m_highlighter;
    QFont m_font;
    QFont m_smallFont;
    int m_rowHeight;
    int m_numbersWidth;
    int m_badgesWidth;
    int m_longestLine = 0;
    int m_currentStretch = -1;
};

} // namespace mutalens
