#pragma once

#include "core/model/runstate.h"

#include <set>

namespace mutalens {

/// Which mutants are listed. By default, those that still ask for something.
struct MutantFilter {
    std::set<Verdict> verdicts{Verdict::Survived, Verdict::NoCoverage};
    std::set<Standing> standings{Standing::Unmarked, Standing::NeedsTest, Standing::ToReview, Standing::Contradicted};
    /// Empty for all.
    QStringList operators;
    /// A file or folder.
    QString path;
    /// Each word must be in the mutant's path, symbol, operator, id, line, code or reason.
    QString text;
    bool onlyNew = false;

    bool operator==(const MutantFilter&) const = default;

    /// Indexes into the file's mutants. The path is for the caller to check.
    std::vector<int> listedIn(const SourceFile& file) const;
    /// The same whatever the verdict and the mark, for counts by status.
    std::vector<int> concernedIn(const SourceFile& file) const;
    bool acceptsStatus(const Mutant& mutant) const;
};

} // namespace mutalens
