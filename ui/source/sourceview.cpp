#include "ui/source/sourceview.h"

#include "core/base/tr.h"
#include "ui/common/theme.h"

#include <QMouseEvent>
#include <QPainter>
#include <QScrollBar>

namespace mutalens {
namespace {

constexpr int kRowHeight = RowPainter::kRowHeight;
constexpr int kMargin = 8;

} // namespace

SourceView::SourceView()
{
    setAccessibleName(Tr::tr("Source"));
    setFrameShape(QFrame::NoFrame);
    verticalScrollBar()->setSingleStep(kRowHeight);
    horizontalScrollBar()->setSingleStep(kRowHeight);
}

void SourceView::setFile(const SourceFile* file)
{
    m_painter.reset();
    m_source = file ? std::make_unique<AnnotatedSource>(*file) : nullptr;
    if (m_source)
        m_painter = std::make_unique<RowPainter>(*m_source);
    updateScrollRanges();
    if (const QString path = file ? file->path : QString(); std::exchange(m_path, path) != path) {
        verticalScrollBar()->setValue(0);
        horizontalScrollBar()->setValue(0);
    }
}

void SourceView::select(int mutant, bool reveal)
{
    if (!m_source)
        return;
    m_source->select(mutant);
    updateScrollRanges();
    if (mutant < 0 || !reveal)
        return;
    const MutantDiff& diff = m_source->diff();
    const QPoint start = pointOf({diff.firstLine, diff.before.front().changeBegin + 1});
    const int height = static_cast<int>(diff.before.size() + diff.after.size()) * kRowHeight;
    if (start.y() < kRowHeight || start.y() + height > viewport()->height())
        scrollToLine(diff.firstLine);
    if (start.x() < m_painter->gutterWidth() || start.x() > viewport()->width() - 2 * kRowHeight)
        horizontalScrollBar()->setValue(horizontalScrollBar()->value() + start.x() - viewport()->width() * 2 / 3);
}

void SourceView::scrollToLine(int line)
{
    if (m_source)
        verticalScrollBar()->setValue(m_source->rowOfLine(line) * kRowHeight - viewport()->height() / 3);
}

void SourceView::verdictsChanged()
{
    if (m_source)
        m_source->verdictsChanged();
    viewport()->update();
}

QPoint SourceView::pointOf(Position position) const
{
    return {m_painter->gutterWidth() - horizontalScrollBar()->value()
                + m_painter->xOfColumn(position.line, position.column - 1) + 1,
            topOfRow(m_source->rowOfLine(position.line)) + kRowHeight / 2};
}

void SourceView::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(viewport());
    painter.fillRect(viewport()->rect(), theme().surface);
    if (!m_source)
        return;
    const std::vector<AnnotatedSource::Row>& rows = m_source->rows();
    for (int row = std::max(0, -topOfRow(0) / kRowHeight);
         row < std::ssize(rows) && topOfRow(row) < viewport()->height(); ++row)
        m_painter->paint(painter, rows[row], QRect(0, topOfRow(row), viewport()->width(), kRowHeight),
                         horizontalScrollBar()->value());
    paintOverview(painter);
}

void SourceView::paintOverview(QPainter& painter) const
{
    if (verticalScrollBar()->maximum() == 0)
        return;
    const QSize mark(7, 2);
    for (const Mutant& mutant : m_source->file().mutants) {
        if (isUndetected(mutant.outcome.verdict)) {
            const auto y = static_cast<int>(static_cast<qint64>(mutant.line - 1) * viewport()->height()
                                            / m_source->lines().lineCount());
            painter.fillRect(QRect(QPoint(viewport()->width() - mark.width(), y), mark),
                             theme().colourOf(mutant.outcome.verdict));
        }
    }
}

void SourceView::resizeEvent(QResizeEvent* /*event*/)
{
    updateScrollRanges();
}

void SourceView::mousePressEvent(QMouseEvent* event)
{
    const QPoint point = event->position().toPoint();
    const int row = (point.y() - topOfRow(0)) / kRowHeight;
    if (!m_source || row >= std::ssize(m_source->rows())
        || m_source->rows()[row].kind != AnnotatedSource::Row::Kind::Code)
        return;
    const int line = m_source->rows()[row].line;
    const std::vector<int> mutants = m_source->mutantsAt(
        line, m_painter->columnAt(line, point.x() - m_painter->gutterWidth() + horizontalScrollBar()->value()));
    if (mutants.empty())
        return;
    // Clicking the same place again goes through the line's other mutants.
    const auto current = std::ranges::find(mutants, m_source->selected());
    const bool isRepeated = std::exchange(m_lastClick, point) == point || current == mutants.begin();
    emit mutantClicked(isRepeated && current != mutants.end() && current + 1 != mutants.end() ? *(current + 1)
                                                                                              : mutants.front());

    // The rows of the mutant selected before are gone, and the line must stay under the pointer.
    verticalScrollBar()->setValue(verticalScrollBar()->value() + (m_source->rowOfLine(line) - row) * kRowHeight);
}

int SourceView::topOfRow(int row) const
{
    return kMargin + row * kRowHeight - verticalScrollBar()->value();
}

void SourceView::updateScrollRanges()
{
    const int height = m_source ? static_cast<int>(m_source->rows().size()) * kRowHeight + 2 * kMargin : 0;
    const int width = m_source ? m_painter->gutterWidth() + m_painter->contentWidth() : 0;
    verticalScrollBar()->setRange(0, std::max(0, height - viewport()->height()));
    verticalScrollBar()->setPageStep(viewport()->height());
    horizontalScrollBar()->setRange(0, std::max(0, width - viewport()->width()));
    horizontalScrollBar()->setPageStep(viewport()->width());
    viewport()->update();
}

} // namespace mutalens
