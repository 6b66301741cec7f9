#pragma once

#include "core/syntax/outline.h"

namespace mutalens {

/// The parts of a file that its comments keep from being mutated: `mutalens: ignore`, `mutalens: off` and
/// `mutalens: on` in any language, and the forms of other tools that the language's query gives a `reach`.
class Suppressions
{
public:
    /// Throws for a comment that names an operator which is not among `operatorNames`.
    Suppressions(const SourceFile& file, const Outline& outline, const QStringList& operatorNames);

    bool covers(Span span, const QString& operatorName) const;

private:
    /// By operator, or the empty name for all: for each start, the furthest end of the parts that begin up to there.
    std::map<QString, std::map<int, int>> m_ends;
};

} // namespace mutalens
