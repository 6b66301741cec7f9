#pragma once

#include "core/base/pathpattern.h"
#include "core/model/runstate.h"
#include "core/model/settings.h"

namespace mutalens {

/// One entry of the settings that ignores mutants.
struct IgnoreRule {
    enum class Kind { Path, Operator, Call };

    Kind kind = Kind::Path;
    QString pattern;

    void setIn(Settings& settings, bool isOn = true) const;
};

/// Tells which mutants the settings ignore. It needs no source text, so it also works on stored results.
class IgnoreRules
{
public:
    explicit IgnoreRules(const Settings& settings = {});

    /// Makes the mutants that a rule matches Ignored, and those that one no longer matches Pending.
    void apply(SourceFile& file) const;
    /// The mutants that apply() would hide.
    std::vector<MutantRef> hiddenIn(const RunState& state) const;

private:
    /// The rule's name, or empty.
    QString ruleFor(const Mutant& mutant, bool isPathIgnored) const;

    PathPatterns m_paths;
    QStringList m_operators;
    std::optional<QRegularExpression> m_calls;
};

/// The first and the last line of each.
using LineRanges = std::vector<std::pair<int, int>>;

/// Makes the mutants Ignored that lie in none of the ranges.
void ignoreOutside(const LineRanges& ranges, SourceFile& file);

} // namespace mutalens
