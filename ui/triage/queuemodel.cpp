#include "ui/triage/queuemodel.h"

#include "core/triage/mutantview.h"
#include "ui/common/celldelegate.h"
#include "ui/shell/projectsession.h"

namespace mutalens {

void QueueModel::replace(Queue queue)
{
    beginResetModel();
    m_queue = std::move(queue);
    m_rows = m_queue.size();
    endResetModel();
}

void QueueModel::update(Queue queue)
{
    const int rows = queue.size();
    if (rows > m_rows) {
        beginInsertRows({}, m_rows, rows - 1);
        m_rows = rows;
        endInsertRows();
    }
    if (queue != m_queue) {
        emit layoutAboutToBeChanged({}, VerticalSortHint);
        const QModelIndexList from = persistentIndexList();
        QModelIndexList to;
        for (const QModelIndex& old : from)
            to << index(old.row() < m_queue.size() ? queue.itemOf(m_queue.mutants(old.row()).front()) : -1,
                        old.column());
        m_queue = std::move(queue);
        changePersistentIndexList(from, to);
        emit layoutChanged({}, VerticalSortHint);
    }
    if (rows < m_rows) {
        beginRemoveRows({}, rows, m_rows - 1);
        m_rows = rows;
        endRemoveRows();
    }
    if (rows > 0)
        emit dataChanged(index(0, 0), index(rows - 1, 1));
}

QVariant QueueModel::data(const QModelIndex& index, int role) const
{
    if (index.row() >= m_queue.size())
        return {};
    const MutantRef ref = m_queue.mutants(index.row()).front();
    const SourceFile& file = m_session.state().files[ref.file];
    const Mutant& mutant = file.mutants[ref.mutant];
    const bool needsText = role == Qt::DisplayRole || role == Qt::ToolTipRole || role == Qt::AccessibleTextRole;
    if (index.column() == 1) {
        const QString line = mutant.line > 0 ? u':' + QString::number(mutant.line) : QString();
        const QString owner = mutant.symbol.isEmpty() ? file.path.section(u'/', -1) : mutant.symbol.section(u'.', -1);
        return Cell{.text = owner + line, .tone = Tone::Muted, .isRightAligned = true, .toolTip = file.path + line}
            .data(role);
    }
    const QString title = needsText ? titleOf(index.row()) : QString();
    return Cell{.text = title,
                .toolTip = title,
                .status = statusOf(mutant),
                .isCode =
                    m_queue.cause(index.row()) == Queue::Cause::Own && mutant.precision == Mutant::Precision::Edit}
        .data(role);
}

QString QueueModel::titleOf(int item) const
{
    const std::span<const MutantRef> refs = m_queue.mutants(item);
    const auto count = static_cast<int>(refs.size());
    switch (m_queue.cause(item)) {
    case Queue::Cause::PseudoTested:
        return Tr::tr("pseudo-tested · %L1").arg(count);
    case Queue::Cause::NeverRun:
        return Tr::tr("never run · %L1").arg(count);
    case Queue::Cause::NotReached:
        return Tr::tr("not reached · %L1").arg(count);
    case Queue::Cause::Own:
        break;
    }
    return changeText(m_session.state().files[refs.front().file], m_session.state().mutant(refs.front()));
}

} // namespace mutalens
