#include "ui/common/sortedtable.h"

#include "ui/common/widgets.h"

namespace mutalens {

SortedTable::SortedTable(const char* name, const QString& title, CellTable::Row headers,
                         const std::vector<int>& widthsAfterFirst)
    : m_table(new CellTable(std::move(headers), this)), m_sorted(new QSortFilterProxyModel(this))
{
    m_sorted->setSourceModel(m_table);
    m_sorted->setSortRole(SortRole);
    m_sorted->setFilterKeyColumn(-1);
    m_sorted->setFilterCaseSensitivity(Qt::CaseInsensitive);
    setObjectName(name);
    styleAsRows(this, title);
    setModel(m_sorted);
    setHeaderHidden(false);
    setSortingEnabled(true);
    setColumnWidths(this, widthsAfterFirst);
}

std::vector<int> SortedTable::selectedRows() const
{
    std::vector<int> rows;
    for (const QModelIndex& index : selectionModel()->selectedRows())
        rows.push_back(rowOf(index));
    std::ranges::sort(rows);
    return rows;
}

void SortedTable::selectRow(int row)
{
    selectionModel()->setCurrentIndex(m_sorted->mapFromSource(m_table->index(row, 0)),
                                      QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
}

} // namespace mutalens
