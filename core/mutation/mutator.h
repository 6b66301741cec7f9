#pragma once

#include "core/mutation/ignorerules.h"
#include "core/mutation/operators.h"
#include "core/syntax/outline.h"

namespace mutalens {

/// A piece of code that can be exchanged as a whole at run time.
struct Site {
    enum class Kind { Body, Statement, Expression };
    /// What a trace can tell, beyond the site being reached.
    enum class Watch {
        Truth,     ///< Which ways a condition went.
        PureTruth, ///< The same, for one that has no side effect on built-in values.
        Reach,     ///< Nothing more.
        Operands   ///< Whether the other operators give other values. It takes the site apart, so it sorts innermost.
    };

    Span span;
    Kind kind = Kind::Expression;
    Watch watch = Watch::Reach;
    /// Indexes into SourceFile::mutants.
    std::vector<int> mutants;
};

struct MutantPlan {
    /// -1 for a mutant that is ignored, or that can only be patched in.
    int site = -1;
    /// The statement that runs whenever the mutated code does, or -1 if that is not known.
    int statement = -1;
    QByteArray variant;
};

struct Mutations {
    /// Outer before inner.
    std::vector<Site> sites;
    /// In step with SourceFile::mutants.
    std::vector<MutantPlan> plans;
};

/// Fills in the mutants of `file`. Those that a rule leaves alone are Ignored, with the rule as the reason.
Mutations mutateFile(SourceFile& file, const Outline& outline, const OperatorTable& operators,
                     const IgnoreRules& rules);

} // namespace mutalens
