#pragma once

#include "core/model/runstate.h"

#include <QAbstractTableModel>

#include <set>

namespace mutalens {

class ProjectSession;

/// The mutants of a file or folder that have the chosen verdicts, in the order of the code.
class QueueModel final : public QAbstractTableModel
{
public:
    QueueModel(const ProjectSession& session, QObject* parent) : QAbstractTableModel(parent), m_session(session) {}

    /// Also for a replaced state.
    void show(const QString& path, const std::set<Verdict>& verdicts);
    /// Adds and removes single rows, so that a view keeps its place. The row of `kept` stays whatever its verdict.
    void refresh(const std::vector<MutantRef>& judged, std::optional<MutantRef> kept);

    MutantRef refAt(int row) const { return m_refs[row]; }
    /// The mutant's row, or the row that it would be put before.
    int rowFrom(MutantRef ref) const
    {
        return static_cast<int>(std::ranges::lower_bound(m_refs, ref) - m_refs.begin());
    }
    /// Invalid for a mutant that is not listed.
    QModelIndex indexOf(MutantRef ref) const;

    int rowCount(const QModelIndex& parent = {}) const override
    {
        return parent.isValid() ? 0 : static_cast<int>(m_refs.size());
    }
    int columnCount(const QModelIndex& parent = {}) const override { return parent.isValid() ? 0 : 2; }
    QVariant data(const QModelIndex& index, int role) const override;

private:
    bool isWanted(const SourceFile& file, const Mutant& mutant) const;

    const ProjectSession& m_session;
    QString m_path;
    std::set<Verdict> m_verdicts;
    std::vector<MutantRef> m_refs;
};

} // namespace mutalens
