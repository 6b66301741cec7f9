#pragma once

#include "ui/common/refresher.h"

#include <QFrame>

class QLabel;

namespace mutalens {

class CellTable;
class ProjectSession;

/// Every method with its scope coverage and its mutants, to sort and to filter.
class MethodsPage final : public QFrame
{
    Q_OBJECT

public:
    explicit MethodsPage(ProjectSession& session);

signals:
    void placeChosen(const QString& path, int line);

private:
    void reload();

    const ProjectSession& m_session;
    CellTable* m_table;
    QLabel* m_summary;
    /// The file and line of each row.
    std::vector<std::pair<QString, int>> m_places;
    Refresher m_refresher;
};

} // namespace mutalens
