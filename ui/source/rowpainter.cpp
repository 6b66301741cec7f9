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
constexpr size_t kMostBadges = 2;

QFont bold(QFont font)
{
    font.setBold(true);
    return font;
}

} // namespace

/// One line of code, laid out.
class RowPainter::CodeLine
{
public:
    CodeLine(const RowPainter& owner, const QString& text, const Highlighter::Formats& formats = {})
        : m_layout(text.left(kLongestShownLine), owner.m_font), m_height(owner.m_rowHeight)
    {
        QTextOption option;
        option.setWrapMode(QTextOption::NoWrap);
        option.setTabStopDistance(kTabWidth * QFontMetricsF(owner.m_font).horizontalAdvance(u' '));
        option.setTextDirection(Qt::LeftToRight);
        m_layout.setTextOption(option);
        m_layout.setCacheEnabled(true);
        m_layout.setFormats(formats);
        m_layout.beginLayout();
        m_line = m_layout.createLine();
        m_layout.endLayout();
    }

    qreal x(int column) const { return m_line.cursorToX(column); }
    int column(qreal x) const { return m_line.xToCursor(x, QTextLine::CursorOnCharacter); }

    QRectF box(QPointF origin, int begin, int end) const
    {
        return {std::round(origin.x() + x(begin)), origin.y() + 2, std::round(x(end) - x(begin)), m_height - 5.0};
    }

    void draw(QPainter& painter, QPointF origin) const
    {
        painter.setPen(theme().text);
        m_layout.draw(&painter, origin + QPointF(0, std::floor((m_height - m_line.height()) / 2)));
    }

private:
    QTextLayout m_layout;
    QTextLine m_line;
    int m_height;
};

RowPainter::RowPainter(const AnnotatedSource& source, int zoom)
    : m_source(source), m_highlighter(source.file(), source.lines()), m_font(codeFont(zoom)), m_smallFont(smallFont()),
      m_rowHeight(m_font.pixelSize() * 17 / 10),
      m_numbersWidth(QFontMetrics(m_font).horizontalAdvance(QString::number(std::max(100, source.lines().lineCount())))
                     + 16),
      m_badgesWidth(source.file().mutants.empty() ? m_rowHeight / 2 : 3 * m_rowHeight + 2)
{
    m_smallFont.setPixelSize(m_smallFont.pixelSize() + zoom);
    for (int line = 1; line <= source.lines().lineCount(); ++line)
        m_longestLine = std::max(m_longestLine, source.lines().lineSpan(line).size());
}

int RowPainter::contentWidth() const
{
    constexpr int kSpareColumns = 4;
    return static_cast<int>(std::min<qsizetype>(m_longestLine + kSpareColumns, kLongestShownLine))
           * QFontMetrics(m_font).horizontalAdvance(u' ');
}

int RowPainter::columnAt(int line, int x) const
{
    return CodeLine(*this, m_source.lines().lineText(line)).column(x);
}

int RowPainter::xOfColumn(int line, int column) const
{
    return qRound(CodeLine(*this, m_source.lines().lineText(line)).x(column));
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
    const int labelWidth = paintRunner(painter, line, area);
    paintGutter(painter, line, area);

    const QPointF origin = enterCode(painter, area.adjusted(0, 0, -labelWidth, 0), scrolled);
    const CodeLine code(*this, m_source.lines().lineText(line), m_highlighter.line(line));
    paintUnderlines(painter, line, code, origin);
    if (isReplaced)
        painter.fillRect(code.box(origin, diff.before[replaced].changeBegin, diff.before[replaced].changeEnd),
                         colours.track);
    paintPickedOut(painter, line, code, origin);
    painter.setOpacity(m_source.isFaded(line) ? 0.45 : 1);
    code.draw(painter, origin);
}

int RowPainter::paintRunner(QPainter& painter, int line, const QRect& area) const
{
    const std::optional<AnnotatedSource::Runner> runner = m_source.runnerOf(line);
    if (!runner)
        return 0;
    const auto which = static_cast<size_t>(*runner);
    QColor colour = std::array{theme().good, theme().accent, theme().warning}.at(which);
    painter.setPen(colour);
    colour.setAlphaF(0.13F);
    painter.fillRect(area, colour);
    painter.setFont(m_smallFont);
    constexpr int kMargin = 10;
    const QString label =
        std::array{Tr::tr("✓ its unit tests"), Tr::tr("only other tests"), Tr::tr("✕ never runs")}.at(which);
    painter.drawText(area.adjusted(0, 0, -kMargin, 0), Qt::AlignRight | Qt::AlignVCenter, label);
    return painter.fontMetrics().horizontalAdvance(label) + 2 * kMargin;
}

void RowPainter::paintUnderlines(QPainter& painter, int line, const CodeLine& code, QPointF origin) const
{
    for (const auto& [stretch, status, isOuter] : m_source.underlines(line)) {
        const QColor colour = theme().colourOf(status);
        const QRectF box = code.box(origin, stretch.begin, stretch.end);
        // One that holds others is only a thin line below theirs, so that each can be told apart.
        if (!isOuter) {
            QColor tint = colour;
            tint.setAlphaF(theme().isDark ? 0.17F : 0.11F);
            painter.fillRect(box, tint);
        }
        const QPointF below(0, isOuter ? 2 : 0);
        painter.setPen(QPen(colour, isOuter ? 1 : 2,
                            status == Status(Verdict::NoCoverage) ? Qt::DotLine : Qt::SolidLine, Qt::FlatCap));
        painter.drawLine(box.bottomLeft() + below, box.bottomRight() + below);
    }
}

void RowPainter::paintPickedOut(QPainter& painter, int line, const CodeLine& code, QPointF origin) const
{
    const std::vector<AnnotatedSource::Stretch>& all = m_source.pickedOut();
    for (const auto& stretch : std::ranges::equal_range(all, line, {}, &AnnotatedSource::Stretch::line)) {
        const QRectF box = code.box(origin, stretch.begin, stretch.end);
        painter.fillRect(box, theme().found);
        painter.setPen(theme().text);
        if (&stretch - all.data() == m_currentStretch)
            painter.drawRect(box);
    }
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
        painter.setFont(bold(m_smallFont));
        painter.setPen(colour);
        painter.drawText(QRect(0, area.top(), gutterWidth() - 12, area.height()), Qt::AlignRight | Qt::AlignVCenter,
                         Tr::tr("mutant"));
    }

    const QPointF origin = enterCode(painter, area, scrolled);
    const MutantDiff::Line& line = m_source.diff().after[row.index];
    const CodeLine code(*this, line.text, m_highlighter.alternative(m_source.diff().firstLine, line.text));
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
    // The warning comes first, since a narrow pane cuts the end off.
    const QString warning = note.warning + (note.text.isEmpty() || note.warning.isEmpty() ? "" : " · ");
    painter.setFont(m_smallFont);
    painter.setPen(theme().warning);
    painter.drawText(space, Qt::AlignBottom, warning);
    space.setLeft(space.left() + painter.fontMetrics().horizontalAdvance(warning));
    painter.setPen(theme().muted);
    painter.drawText(space, Qt::AlignBottom, note.text);
}

void RowPainter::paintGutter(QPainter& painter, int line, const QRect& area) const
{
    const Theme& colours = theme();
    painter.setFont(m_font);
    painter.setPen(colours.faint);
    painter.drawText(QRect(0, area.top(), m_numbersWidth - 8, area.height()), Qt::AlignRight | Qt::AlignVCenter,
                     QString::number(line));
    if (const std::optional<bool> isCovered = m_source.isCovered(line))
        painter.fillRect(m_numbersWidth, area.top(), kStripeWidth, area.height(),
                         *isCovered ? colours.goodSoft : colours.warning);

    if (const std::optional<Status> bracket = m_source.bracket(line))
        painter.fillRect(gutterWidth() - 4, area.top(), 1, area.height(), colours.colourOf(*bracket));

    const std::vector<AnnotatedSource::Badge> badges = m_source.badges(line);
    const int slot = (m_badgesWidth - 12) / static_cast<int>(kMostBadges);
    QRect symbol(m_numbersWidth + 7, area.top(), slot / 2, area.height());
    painter.setFont(bold(m_smallFont));
    for (const AnnotatedSource::Badge& badge : std::span(badges).first(std::min(badges.size(), kMostBadges))) {
        painter.setOpacity(badge.isOutOfDate ? 0.55 : 1);
        paintStatus(painter, symbol, badge.status);
        painter.setPen(colours.colourOf(badge.status));
        painter.drawText(symbol.adjusted(symbol.width(), 0, slot, 0), Qt::AlignVCenter, QString::number(badge.count));
        symbol.translate(slot, 0);
    }
    painter.setOpacity(1);
}

QPointF RowPainter::enterCode(QPainter& painter, const QRect& area, int scrolled) const
{
    painter.setClipRect(area.adjusted(gutterWidth(), 0, 0, 0));
    return QPointF(gutterWidth() - scrolled, area.top());
}

} // namespace mutalens
