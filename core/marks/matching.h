#pragma once

#include "core/model/runstate.h"

#include <QSet>

#include <unordered_map>

namespace mutalens {

/// The mutants of a state that make certain changes, for finding what a mark speaks of.
class MutantsByChange
{
public:
    MutantsByChange(const RunState& state, const QSet<quint64>& changes);

    const std::vector<MutantRef>& making(quint64 change) const;
    const std::vector<MutantRef>& at(const Anchor& anchor) const;
    /// What a mark made on this mutant today has to remember.
    Mark::Copies copiesOf(MutantRef ref) const;

private:
    const RunState& m_state;
    std::unordered_map<quint64, std::vector<MutantRef>> m_mutants;
    std::map<Anchor, std::vector<MutantRef>> m_byAnchor;
};

/// What a mark keeps of its mutant's line.
QString quotedLine(const SourceFile& file, const Mutant& mutant);

/// Replaces the state's marks, and gives each to its mutant. docs/marks.md has the rules.
void attachMarks(RunState& state, MarkFiles files);

} // namespace mutalens
