#pragma once

#include "core/marks/markfile.h"

namespace mutalens {

struct Decision {
    static constexpr int kLongestReason = 2000;

    /// Unset takes the mark away.
    std::optional<Mark::Kind> kind;
    /// If empty, a mutant that has a mark of this kind keeps its reason.
    QString reason;
    QString author;
    /// Now, unless it is set.
    QDateTime date;
};

/// Whether the decision can only be taken on these mutants with a reason of its own.
bool needsReason(const RunState& state, const std::vector<MutantRef>& refs, Mark::Kind kind);

/// These write nothing. They throw for a decision that cannot be taken.
MarkChange planDecision(const RunState& state, const std::vector<MutantRef>& refs, const Decision& decision);
/// For decisions that were taken before, and so need no check.
MarkChange planDecisions(const RunState& state, const std::map<MutantRef, Decision>& decisions);
/// Renews the marks to review among them, each with its own kind and reason.
MarkChange planConfirmation(const RunState& state, const std::vector<MutantRef>& refs, const QString& author);
MarkChange planRemoval(const std::vector<std::shared_ptr<const Mark>>& marks);

/// The reasons of the marks of this kind, the newest first.
QStringList reasonsGiven(const RunState& state, Mark::Kind kind);

} // namespace mutalens
