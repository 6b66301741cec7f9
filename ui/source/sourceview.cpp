#include "ui/source/sourceview.h"

#include "core/base/tr.h"
#include "ui/common/theme.h"
#include "ui/common/widgets.h"

#include <QMouseEvent>
#include <QPainter>
#include <QScrollBar>
#include <QToolTip>

namespace mutalens {
namespace {

constexpr int kMargin = 8;

/// Shows where in the file the listed mutants and the found text are.
class MarkedScrollBar final : public QScrollBar
{
public:
    explicit MarkedScrollBar(const SourceView& view) : m_view(view) { setObjectName("marked"); }

protected:
    void paintEvent(QPaintEvent* event) override
    {
        QScrollBar::paintEvent(event);
        const AnnotatedSource* source = m_view.source();
        if (!source)
            return;
        QPainter painter(this);
        const auto mark = [&](int line, int left, const QColor& colour) {
            const qint64 y = source->rowOfLine(line) * (height() - 2LL) / std::ssize(source->rows());
            painter.fillRect(left, static_cast<int>(y), width() / 2, 2, colour);
        };
        for (const int index : source->listed()) {
            const Mutant& mutant = source->file().mutants[index];
            mark(mutant.line, width() / 2, theme().colourOf(statusOf(mutant)));
        }
        for (const AnnotatedSource::Stretch& stretch : source->pickedOut())
            mark(stretch.line, 0, theme().text);
    }

private:
    const SourceView& m_view;
};

} // namespace

SourceView::SourceView()
{
    setAccessibleName(Tr::tr("Source"));
    setFrameShape(QFrame::NoFrame);
    setVerticalScrollBar(new MarkedScrollBar(*this));
    viewport()->setAttribute(Qt::WA_OpaquePaintEvent);
}

void SourceView::setFile(const SourceFile* file)
{
    m_painter.reset();
    m_source = file ? std::make_unique<AnnotatedSource>(*file, m_filter) : nullptr;
    if (m_source)
        m_painter = std::make_unique<RowPainter>(*m_source, m_zoom);
    m_currentFind = -1;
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
    if (!reveal || m_source->diff().before.empty())
        return;
    const MutantDiff& diff = m_source->diff();
    bringIntoView({diff.firstLine, diff.before.front().changeBegin + 1},
                  static_cast<int>(diff.before.size() + diff.after.size()));
}

void SourceView::bringIntoView(Position position, int rows)
{
    const QPoint start = pointOf(position);
    if (start.y() < 2 * rowHeight() || start.y() + (rows + 1) * rowHeight() > viewport()->height())
        scrollToLine(position.line);
    const int unscrolled = start.x() + horizontalScrollBar()->value();
    const bool fits = unscrolled < viewport()->width() - 3 * rowHeight();
    horizontalScrollBar()->setValue(fits ? 0 : unscrolled - viewport()->width() * 2 / 3);
}

void SourceView::scrollToLine(int line)
{
    if (m_source)
        verticalScrollBar()->setValue(m_source->rowOfLine(line) * rowHeight() - viewport()->height() / 3);
}

void SourceView::setFilter(const MutantFilter& filter)
{
    m_filter = filter;
    if (m_source)
        m_source->refresh(filter);
    updateScrollRanges();
}

void SourceView::setZoom(int zoom)
{
    m_zoom = zoom;
    if (!m_source)
        return;
    const int top = topLine();
    m_painter = std::make_unique<RowPainter>(*m_source, zoom);
    m_painter->setCurrentStretch(m_currentFind);
    updateScrollRanges();
    setTopLine(top);
}

void SourceView::pickOut(const std::vector<Span>& spans, Span focus)
{
    m_source->pickOut(spans, focus);
    updateScrollRanges();
}

void SourceView::showCoverageOf(int method, bool reveal)
{
    m_source->showCoverageOf(method);
    updateScrollRanges();
    const SourceFile& file = m_source->file();
    const int head = m_source->lines().lineAt(file.methods[method].span.begin);
    const auto first = std::ranges::find(file.statements, method, &Statement::method);
    const bool isFar = first != file.statements.end() && (first->line - head) * rowHeight() > viewport()->height() / 2;
    if (reveal)
        verticalScrollBar()->setValue(kMargin + (m_source->rowOfLine(isFar ? first->line : head) - 1) * rowHeight());
}

void SourceView::find(const QString& text)
{
    if (!m_source)
        return;
    m_source->find(text);
    const auto& found = m_source->pickedOut();
    showFind(static_cast<int>(std::ranges::lower_bound(found, topLine(), {}, &AnnotatedSource::Stretch::line)
                              - found.begin()));
}

void SourceView::findAgain(int direction)
{
    if (m_source)
        showFind(m_currentFind + direction);
}

void SourceView::showFind(int index)
{
    const auto& found = m_source->pickedOut();
    const auto count = static_cast<int>(found.size());
    m_currentFind = count == 0 ? -1 : (index + count) % count;
    m_painter->setCurrentStretch(m_currentFind);
    if (count > 0)
        bringIntoView({found[m_currentFind].line, found[m_currentFind].begin + 1}, 1);
    updateScrollRanges();
}

int SourceView::topLine() const
{
    return m_source ? m_source
                          ->rows()[std::min<size_t>(std::max(0, verticalScrollBar()->value() - kMargin) / rowHeight(),
                                                    m_source->rows().size() - 1)]
                          .line
                    : 1;
}

void SourceView::setTopLine(int line)
{
    if (m_source)
        verticalScrollBar()->setValue(line <= 1 ? 0 : m_source->rowOfLine(line) * rowHeight() + kMargin);
}

QPoint SourceView::pointOf(Position position) const
{
    return {m_painter->gutterWidth() - horizontalScrollBar()->value()
                + m_painter->xOfColumn(position.line, position.column - 1) + 1,
            topOfRow(m_source->rowOfLine(position.line)) + rowHeight() / 2};
}

void SourceView::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(viewport());
    painter.fillRect(viewport()->rect(), theme().surface);
    if (!m_source)
        return;
    const std::vector<AnnotatedSource::Row>& rows = m_source->rows();
    for (int row = std::max(0, -topOfRow(0) / rowHeight());
         row < std::ssize(rows) && topOfRow(row) < viewport()->height(); ++row)
        m_painter->paint(painter, rows[row], QRect(0, topOfRow(row), viewport()->width(), rowHeight()),
                         horizontalScrollBar()->value());
}

void SourceView::resizeEvent(QResizeEvent* /*event*/)
{
    updateScrollRanges();
}

void SourceView::mousePressEvent(QMouseEvent* event)
{
    const QPoint point = event->position().toPoint();
    const std::optional<Position> position = positionAt(point);
    if (!position)
        return;
    const int line = position->line;
    const int row = m_source->rowOfLine(line);
    const std::vector<int> mutants = m_source->mutantsAt(line, position->column - 1);
    if (mutants.empty())
        return;
    // Clicking the same place again goes through the line's other mutants.
    const auto current = std::ranges::find(mutants, m_source->selected());
    const bool isRepeated = std::exchange(m_lastClick, point) == point || current == mutants.begin();
    emit mutantClicked(isRepeated && current != mutants.end() && current + 1 != mutants.end() ? *(current + 1)
                                                                                              : mutants.front());

    // The rows of the mutant selected before are gone, and the line must stay under the pointer.
    verticalScrollBar()->setValue(verticalScrollBar()->value() + (m_source->rowOfLine(line) - row) * rowHeight());
}

void SourceView::wheelEvent(QWheelEvent* event)
{
    if (!event->modifiers().testFlag(Qt::ControlModifier)) {
        QAbstractScrollArea::wheelEvent(event);
        return;
    }
    m_wheelDegrees += event->angleDelta().y();
    emit zoomRequested(m_wheelDegrees / QWheelEvent::DefaultDeltasPerStep);
    m_wheelDegrees %= QWheelEvent::DefaultDeltasPerStep;
}

bool SourceView::viewportEvent(QEvent* event)
{
    const auto* help = dynamic_cast<QHelpEvent*>(event);
    if (!help || event->type() != QEvent::ToolTip)
        return QAbstractScrollArea::viewportEvent(event);
    const std::optional<Position> position = positionAt(help->pos());
    QToolTip::showText(help->globalPos(),
                       position ? plainToolTip(m_source->describe(position->line, position->column - 1)) : QString(),
                       viewport());
    return true;
}

std::optional<Position> SourceView::positionAt(QPoint point) const
{
    const int row = (point.y() - topOfRow(0)) / rowHeight();
    if (!m_source || row < 0 || row >= std::ssize(m_source->rows())
        || m_source->rows()[row].kind != AnnotatedSource::Row::Kind::Code)
        return std::nullopt;
    const int line = m_source->rows()[row].line;
    return Position{
        line, m_painter->columnAt(line, point.x() - m_painter->gutterWidth() + horizontalScrollBar()->value()) + 1};
}

int SourceView::topOfRow(int row) const
{
    return kMargin + row * rowHeight() - verticalScrollBar()->value();
}

void SourceView::updateScrollRanges()
{
    const int height = m_source ? static_cast<int>(m_source->rows().size()) * rowHeight() + 2 * kMargin : 0;
    const int width = m_source ? m_painter->gutterWidth() + m_painter->contentWidth() : 0;
    verticalScrollBar()->setRange(0, std::max(0, height - viewport()->height()));
    verticalScrollBar()->setPageStep(viewport()->height());
    horizontalScrollBar()->setRange(0, std::max(0, width - viewport()->width()));
    horizontalScrollBar()->setPageStep(viewport()->width());
    verticalScrollBar()->setSingleStep(rowHeight());
    horizontalScrollBar()->setSingleStep(rowHeight());
    verticalScrollBar()->update();
    viewport()->update();
}

} // namespace mutalens
