#include "ui/triage/queueview.h"

#include "ui/common/celldelegate.h"
#include "ui/common/theme.h"
#include "ui/shell/projectsession.h"
#include "ui/triage/queuemodel.h"

#include <QHeaderView>
#include <QPainter>
#include <QScopedValueRollback>
#include <QScrollBar>

namespace mutalens {

QueueView::QueueView(const ProjectSession& session) : m_session(session), m_model(new QueueModel(session, this))
{
    setObjectName("queue");
    setAccessibleName(Tr::tr("Queue"));
    setModel(m_model);
    setItemDelegate(new CellDelegate(this));
    setSelectionBehavior(SelectRows);
    setShowGrid(false);
    setTabKeyNavigation(false);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    verticalHeader()->hide();
    verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    verticalHeader()->setDefaultSectionSize(28);
    horizontalHeader()->hide();
    horizontalHeader()->setSectionResizeMode(0, QHeaderView::Stretch);
    horizontalHeader()->resizeSection(1, 132);

    connect(&session, &ProjectSession::stateReplaced, this, [this] {
        const QScopedValueRollback quiet(m_isQuiet, true);
        const int top = verticalScrollBar()->value();
        if (m_session.state().info.kind != RunInfo::Kind::Partial)
            m_keptOrder.clear();
        m_model->replace(makeQueue());
        updateGeometries();
        verticalScrollBar()->setValue(top);
    });
    connect(&session, &ProjectSession::runningChanged, this, [this] {
        if (m_session.isRunning())
            m_keptOrder = queue().order(m_session.state());
    });
    connect(&session, &ProjectSession::mutantsChanged, this, &QueueView::refresh);
    connect(&session, &ProjectSession::filterChanged, this, [this] {
        m_keptOrder.clear();
        refresh();
        if (!currentIndex().isValid())
            m_lastRow = 0;
        scrollTo(m_model->index(m_lastRow, 0));
    });
}

const Queue& QueueView::queue() const
{
    return m_model->queue();
}

void QueueView::follow(std::optional<MutantRef> ref, bool reveal)
{
    const QScopedValueRollback quiet(m_isQuiet, true);
    const QModelIndex index = m_model->index(ref ? queue().itemOf(*ref) : -1, 0);
    selectionModel()->setCurrentIndex(index, QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
    if (!index.isValid())
        clearSelection();
    else if (reveal)
        scrollTo(index);
}

std::vector<MutantRef> QueueView::selectedMutants() const
{
    std::set<int> rows;
    for (const QItemSelectionRange& range : selectionModel()->selection()) {
        for (int row = range.top(); row <= range.bottom() && range.isValid(); ++row)
            rows.insert(row);
    }
    std::vector<MutantRef> refs;
    for (const int row : rows)
        std::ranges::copy(queue().mutants(row), std::back_inserter(refs));
    return refs;
}

std::optional<MutantRef> QueueView::afterSelection() const
{
    const std::vector<MutantRef> selected = selectedMutants();
    const int row = selected.empty() ? m_lastRow : queue().itemOf(selected.back()) + 1;
    return row < queue().size() ? std::optional(queue().mutants(row).front()) : std::nullopt;
}

void QueueView::step(int direction, bool extend)
{
    // A row that has left the queue has made room for the next one.
    const int row = m_lastRow + (currentIndex().isValid() || direction < 0 ? direction : 0);
    if (!extend || !currentIndex().isValid()) {
        goToRow(row);
    } else if (row >= 0 && row < queue().size()) {
        if (selectionModel()->selectedRows().size() <= 1)
            m_extendedFrom = m_lastRow;
        selectionModel()->select(
            {m_model->index(std::min(row, m_extendedFrom), 0), m_model->index(std::max(row, m_extendedFrom), 1)},
            QItemSelectionModel::ClearAndSelect);
        selectionModel()->setCurrentIndex(m_model->index(row, 0), QItemSelectionModel::NoUpdate);
    }
}

void QueueView::goToRow(int row)
{
    if (queue().size() == 0)
        return;
    const MutantRef ref = queue().mutants(std::clamp(row, 0, queue().size() - 1)).front();
    follow(ref, true);
    emit chosen(ref);
}

void QueueView::toggleFold(MutantRef ref)
{
    const RunState& state = m_session.state();
    const QSet<QString> unfolded = std::exchange(m_unfolded, {});
    const Queue folded = makeQueue();
    m_unfolded = unfolded;
    const int item = folded.itemOf(ref);
    for (const MutantRef member : item < 0 ? std::span<const MutantRef>() : folded.mutants(item)) {
        if (unfolded.contains(state.mutant(ref).id))
            m_unfolded.remove(state.mutant(member).id);
        else
            m_unfolded.insert(state.mutant(member).id);
    }
    refresh();
    goToRow(queue().itemOf(ref));
}

void QueueView::currentChanged(const QModelIndex& current, const QModelIndex& previous)
{
    setAutoScroll(!m_isQuiet);
    QTableView::currentChanged(current, previous);
    setAutoScroll(true);
    if (!current.isValid() || current.row() >= queue().size())
        return;
    m_lastRow = current.row();
    if (!m_isQuiet)
        emit chosen(queue().mutants(current.row()).front());
}

QModelIndex QueueView::moveCursor(CursorAction action, Qt::KeyboardModifiers modifiers)
{
    // It is a list to the reader, whose Home and End lead to other rows.
    if (action == MoveHome || action == MoveEnd)
        return m_model->index(action == MoveHome ? 0 : queue().size() - 1, 0);
    return QTableView::moveCursor(action, modifiers);
}

void QueueView::focusInEvent(QFocusEvent* event)
{
    // A view would make its first row current, and so take the reader away from a mutant that is not listed.
    QAbstractScrollArea::focusInEvent(event); // NOLINT(bugprone-parent-virtual-call)
    viewport()->update();
}

void QueueView::paintEvent(QPaintEvent* event)
{
    QTableView::paintEvent(event);
    if (queue().size() > 0)
        return;
    MutantFilter usual;
    usual.path = m_session.filter().path;
    QPainter painter(viewport());
    painter.setPen(theme().muted);
    painter.drawText(viewport()->rect().adjusted(12, 8, -12, 0), Qt::TextWordWrap,
                     m_session.filter() != usual                          ? Tr::tr("No mutant passes the filter.")
                     : m_session.counts(usual.path)[Verdict::Pending] > 0 ? Tr::tr("Nothing is open so far.")
                                                                          : Tr::tr("Nothing is open here."));
}

Queue QueueView::makeQueue() const
{
    return {m_session.state(), m_session.listing().listed(m_session.state()), m_unfolded, m_keptOrder};
}

void QueueView::refresh()
{
    const QScopedValueRollback quiet(m_isQuiet, true);
    const int top = verticalScrollBar()->value();
    const std::optional<MutantRef> atTop =
        top > 0 && top < queue().size() ? std::optional(queue().mutants(top).front()) : std::nullopt;
    m_model->update(makeQueue());
    if (currentIndex().isValid())
        m_lastRow = currentIndex().row();
    updateGeometries();
    // A row that a decision has sent to the end takes nobody with it.
    if (const int moved = atTop ? queue().itemOf(*atTop) : -1;
        moved >= 0 && m_session.state().mutant(*atTop).standing() == Standing::Unmarked)
        verticalScrollBar()->setValue(moved);
}

} // namespace mutalens
