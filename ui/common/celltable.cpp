#include "ui/common/celltable.h"

#include <QLocale>

namespace mutalens {

void CellTable::setRows(std::vector<Row> rows)
{
    const int before = rowCount();
    const auto after = static_cast<int>(rows.size());
    if (after > before) {
        beginInsertRows({}, before, after - 1);
        m_rows.insert(m_rows.end(), rows.begin() + before, rows.end());
        endInsertRows();
    } else if (after < before) {
        beginRemoveRows({}, after, before - 1);
        m_rows.resize(after);
        endRemoveRows();
    }
    m_rows = std::move(rows);
    if (const int kept = std::min(before, after); kept > 0)
        emit dataChanged(index(0, 0), index(kept - 1, columnCount() - 1));
}

QVariant CellTable::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal || section >= columnCount())
        return {};
    return role == Qt::DisplayRole ? QLocale().toUpper(m_headers[section].text) : m_headers[section].data(role);
}

} // namespace mutalens
