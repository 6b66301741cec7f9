#include "core/mutation/ignorerules.h"

#include "core/model/text.h"

namespace mutalens {

void IgnoreRule::setIn(Settings& settings, bool isOn) const
{
    QStringList& patterns = kind == Kind::Path       ? settings.ignoredPaths
                            : kind == Kind::Operator ? settings.disabledOperators
                                                     : settings.ignoredCalls;
    const QString clean = kind == Kind::Path ? cleanRelativePath(pattern) : pattern.trimmed();
    patterns.removeAll(clean);
    if (isOn)
        patterns << clean;
}

IgnoreRules::IgnoreRules(const Settings& settings)
    : m_paths(settings.ignoredPaths), m_operators(settings.disabledOperators)
{
    QStringList calls;
    for (const QString& pattern : settings.ignoredCalls)
        calls << QRegularExpression::escape(pattern.trimmed()).replace("\\*", ".*");
    if (!calls.isEmpty())
        m_calls.emplace("(?:^|\\.)(?:" + calls.join(u'|') + ")$");
}

void IgnoreRules::apply(SourceFile& file) const
{
    static const QStringList ownRules{"path", "operator-disabled", "call"};
    const bool isPathIgnored = m_paths.matches(file.path);
    for (Mutant& mutant : file.mutants) {
        const bool isIgnored = mutant.outcome.verdict == Verdict::Ignored;
        if (isIgnored && !ownRules.contains(mutant.outcome.reason))
            continue;
        if (const QString rule = ruleFor(mutant, isPathIgnored); !rule.isEmpty())
            mutant.outcome = {.verdict = Verdict::Ignored, .reason = rule, .rawStatus = mutant.outcome.rawStatus};
        else if (isIgnored)
            mutant.outcome = {};
    }
}

std::vector<MutantRef> IgnoreRules::hiddenIn(const RunState& state) const
{
    const SourceFile* lastFile = nullptr;
    bool isPathIgnored = false;
    return state.select([&](const SourceFile& file, const Mutant& mutant) {
        if (std::exchange(lastFile, &file) != &file)
            isPathIgnored = m_paths.matches(file.path);
        return mutant.outcome.verdict != Verdict::Ignored && !ruleFor(mutant, isPathIgnored).isEmpty();
    });
}

QString IgnoreRules::ruleFor(const Mutant& mutant, bool isPathIgnored) const
{
    if (isPathIgnored)
        return "path";
    if (m_operators.contains(mutant.operatorName))
        return "operator-disabled";
    return m_calls && !mutant.calls.filter(*m_calls).isEmpty() ? "call" : QString();
}

void ignoreOutside(const LineRanges& ranges, SourceFile& file)
{
    const LineIndex lines(file.text);
    for (Mutant& mutant : file.mutants) {
        const auto holdsIt = [&](const std::pair<int, int>& range) {
            return range.first <= mutant.line && lines.lineAt(mutant.span.end) <= range.second;
        };
        if (mutant.outcome.verdict != Verdict::Ignored && std::ranges::none_of(ranges, holdsIt))
            mutant.outcome = {.verdict = Verdict::Ignored, .reason = "line-range"};
    }
}

} // namespace mutalens
