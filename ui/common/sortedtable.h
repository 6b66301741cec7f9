#pragma once

#include "ui/common/celltable.h"

#include <QSortFilterProxyModel>
#include <QTreeView>

namespace mutalens {

/// A table of ready-made cells that sorts by a click on a header. Rows keep the numbers that they were given in.
class SortedTable final : public QTreeView
{
public:
    SortedTable(const char* name, const QString& title, CellTable::Row headers,
                const std::vector<int>& widthsAfterFirst);

    void setRows(std::vector<CellTable::Row> rows) { m_table->setRows(std::move(rows)); }
    /// Hides the rows that do not have the text in any cell.
    void filterBy(const QString& text) { m_sorted->setFilterFixedString(text); }
    int rowOf(const QModelIndex& index) const { return m_sorted->mapToSource(index).row(); }
    std::vector<int> selectedRows() const;
    /// -1 selects none.
    void selectRow(int row);

private:
    CellTable* m_table;
    QSortFilterProxyModel* m_sorted;
};

} // namespace mutalens
