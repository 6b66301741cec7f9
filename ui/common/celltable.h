#pragma once

#include "ui/common/celldelegate.h"

namespace mutalens {

/// A flat table of ready-made cells.
class CellTable final : public QAbstractTableModel
{
public:
    using Row = std::vector<Cell>;

    /// Each header's alignment goes for its column's title.
    CellTable(Row headers, QObject* parent) : QAbstractTableModel(parent), m_headers(std::move(headers)) {}

    /// Changes the rows in place, so that views keep their selection and scroll position.
    void setRows(std::vector<Row> rows);

    int rowCount(const QModelIndex& parent = {}) const override
    {
        return parent.isValid() ? 0 : static_cast<int>(m_rows.size());
    }
    int columnCount(const QModelIndex& parent = {}) const override
    {
        return parent.isValid() ? 0 : static_cast<int>(m_headers.size());
    }
    QVariant data(const QModelIndex& index, int role) const override
    {
        return m_rows[index.row()][index.column()].data(role);
    }
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    Row m_headers;
    std::vector<Row> m_rows;
};

} // namespace mutalens
