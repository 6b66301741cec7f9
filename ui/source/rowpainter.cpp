#include "ui/source/rowpainter.h"

#include "core/base/tr.h"
#include "ui/common/celldelegate.h"
#include "ui/common/theme.h"

#include <QPainter>

namespace mutalens {
namespace {

constexpr int kTabWidth = 4;
constexpr qsizetype kLongestShownLine = 4000;
constexpr int kStripeWidth = 3;

/// One line of code, laid out.
class CodeLine
{
public:
    explicit CodeLine(const QString& text, const Highlighter::Formats& formats = {})
        : m_layout(text.left(kLongestShownLine), codeFont())
    {
        QTextOption option;
        option.setWrapMode(QTextOption::NoWrap);
        option.setTabStopDistance(kTabWidth * QFontMetricsF(codeFont()).horizontalAdvance(u' '));
        option.setTextDirection(Qt::LeftToRight);
        m_layout.setTextOption(option);
        m_layout.setFormats(formats);
        m_layout.beginLayout();
        m_line = m_layout.createLine();
        m_layout.endLayout();
    }

    qreal x(int column) const { return m_line.cursorToX(column); }
    int column(qreal x) const { return m_line.xToCursor(x, QTextLine::CursorOnCharacter); }

    QRectF box(QPointF origin, int begin, int end) const
    {
        return {origin.x() + x(begin), origin.y() + 2, x(end) - x(begin), RowPainter::kRowHeight - 4};
    }

    void draw(QPainter& painter, QPointF origin) const
    {
        painter.setPen(theme().text);
        m_layout.draw(&painter, origin + QPointF(0, std::round((RowPainter::kRowHeight - m_line.height()) / 2)));
    }

private:
    QTextLayout m_layout;
    QTextLine m_line;
};

} // namespace

RowPainter::RowPainter(const AnnotatedSource& source)
    : m_source(source), m_highlighter(source.file().path, source.lines()),
      m_numbersWidth(
          QFontMetrics(codeFont()).horizontalAdvance(QString::number(std::max(100, source.lines().lineCount()))) + 18)
{
}

int RowPainter::contentWidth() const
{
    constexpr int kSpareColumns = 4;
    int longest = 0;
    for (int line = 1; line <= m_source.lines().lineCount(); ++line)
        longest = std::max(longest, m_source.lines().lineSpan(line).size());
    return static_cast<int>(std::min<qsizetype>(longest + kSpareColumns, kLongestShownLine))
           * QFontMetrics(codeFont()).horizontalAdvance(u' ');
}

int RowPainter::columnAt(int line, int x) const
{
    return CodeLine(m_source.lines().lineText(line)).column(x);
}

int RowPainter::xOfColumn(int line, int column) const
{
    return qRound(CodeLine(m_source.lines().lineText(line)).x(column));
}

void RowPainter::paint(QPainter& painter, const AnnotatedSource::Row& row, const QRect& area, int scrolled)
{
    painter.save();
    if (row.kind == AnnotatedSource::Row::Kind::Code)
        paintCodeRow(painter, row.line, area, scrolled);
    else if (row.kind == AnnotatedSource::Row::Kind::Mutant)
        paintMutantRow(painter, row, area, scrolled);
    else
        paintNote(painter, row.line, area, scrolled);
    painter.restore();
}

void RowPainter::paintCodeRow(QPainter& painter, int line, const QRect& area, int scrolled)
{
    const Theme& colours = theme();
    const MutantDiff& diff = m_source.diff();
    const int replaced = line - diff.firstLine;
    const bool isReplaced = replaced >= 0 && replaced < std::ssize(diff.before);
    if (isReplaced)
        painter.fillRect(area, colours.canvas);
    paintGutter(painter, line, area);

    const QPointF origin = enterCode(painter, area, scrolled);
    const CodeLine code(m_source.lines().lineText(line), m_highlighter.line(line));
    for (const AnnotatedSource::Underline& underline : m_source.underlines(line)) {
        const bool hasSurvived = underline.verdict == Verdict::Survived;
        const QRectF box = code.box(origin, underline.begin, underline.end);
        painter.fillRect(box, hasSurvived ? colours.dangerTint : colours.warningTint);
        painter.setPen(
            QPen(colours.colourOf(underline.verdict), 2, hasSurvived ? Qt::SolidLine : Qt::DotLine, Qt::FlatCap));
        painter.drawLine(box.bottomLeft(), box.bottomRight());
    }
    if (isReplaced)
        painter.fillRect(
            code.box(origin, diff.before[replaced].changeBegin, diff.before[replaced].changeEnd).adjusted(0, 0, 0, -1),
            colours.track);
    code.draw(painter, origin);
}

void RowPainter::paintMutantRow(QPainter& painter, const AnnotatedSource::Row& row, const QRect& area, int scrolled)
{
    const Theme& colours = theme();
    const Verdict verdict = m_source.file().mutants[m_source.selected()].outcome.verdict;
    const bool isProblem = isUndetected(verdict);
    const QColor colour = isProblem ? colours.danger : colours.accent;
    painter.fillRect(area, isProblem ? colours.dangerTint : colours.accentTint);
    painter.fillRect(QRect(area.topLeft(), QSize(kStripeWidth, area.height())), colour);
    if (row.index == 0) {
        painter.setFont(smallFont(QFont::Bold));
        painter.setPen(colour);
        painter.drawText(QRect(0, area.top(), gutterWidth() - 12, area.height()), Qt::AlignRight | Qt::AlignVCenter,
                         Tr::tr("mutant"));
    }

    const QPointF origin = enterCode(painter, area, scrolled);
    const MutantDiff::Line& line = m_source.diff().after[row.index];
    const CodeLine code(line.text, m_highlighter.alternative(row.line, line.text));
    painter.fillRect(code.box(origin, line.changeBegin, line.changeEnd),
                     isProblem ? colours.dangerMark : colours.control);
    code.draw(painter, origin);
}

void RowPainter::paintNote(QPainter& painter, int line, const QRect& area, int scrolled) const
{
    const AnnotatedSource::Note& note = m_source.noteAbove(line);
    const QString code = m_source.lines().lineText(line);
    const int indent = xOfColumn(line, static_cast<int>(code.indexOf(code.trimmed())));
    QRectF space(enterCode(painter, area, scrolled) + QPointF(indent, 0),
                 QSizeF(area.width() + scrolled, area.height() - 2));
    const QString text = note.text + (note.text.isEmpty() || note.warning.isEmpty() ? "" : " · ");
    painter.setFont(smallFont());
    painter.setPen(theme().muted);
    painter.drawText(space, Qt::AlignBottom, text);
    space.setLeft(space.left() + painter.fontMetrics().horizontalAdvance(text));
    painter.setPen(theme().warning);
    painter.drawText(space, Qt::AlignBottom, note.warning);
}

void RowPainter::paintGutter(QPainter& painter, int line, const QRect& area) const
{
    const Theme& colours = theme();
    painter.setFont(codeFont());
    painter.setPen(colours.faint);
    painter.drawText(QRect(0, area.top(), m_numbersWidth - 8, area.height()), Qt::AlignRight | Qt::AlignVCenter,
                     QString::number(line));
    if (const std::optional<bool> isCovered = m_source.isCovered(line))
        painter.fillRect(m_numbersWidth, area.top(), kStripeWidth, area.height(),
                         *isCovered ? colours.goodSoft : colours.warning);

    const AnnotatedSource::Badge badge = m_source.badge(line);
    if (badge.count == 0)
        return;
    constexpr int kSymbolWidth = 14;
    const QRect symbol(m_numbersWidth + 10, area.top(), kSymbolWidth, area.height());
    painter.setOpacity(badge.isOutOfDate ? 0.4 : 1);
    paintVerdict(painter, symbol, badge.verdict);
    painter.setFont(smallFont(QFont::Bold));
    painter.setPen(colours.colourOf(badge.verdict));
    painter.drawText(symbol.adjusted(kSymbolWidth, 0, 2 * kSymbolWidth, 0), Qt::AlignVCenter,
                     QString::number(badge.count));
    painter.setOpacity(1);
}

QPointF RowPainter::enterCode(QPainter& painter, const QRect& area, int scrolled) const
{
    painter.setClipRect(area.adjusted(gutterWidth(), 0, 0, 0));
    return QPointF(gutterWidth() - scrolled, area.top());
}

} // namespace mutalens
