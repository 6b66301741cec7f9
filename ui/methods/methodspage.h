#pragma once

#include "core/model/runstate.h"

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
    explicit MethodsPage(const ProjectSession& session);

signals:
    void placeChosen(const QString& path, int line);

private:
    void reload();
    void followVerdicts(const std::vector<MutantRef>& judged);

    const ProjectSession& m_session;
    CellTable* m_table;
    QLabel* m_summary;
    /// By file, the table's row of its first method.
    std::vector<int> m_firstRows;
};

} // namespace mutalens
