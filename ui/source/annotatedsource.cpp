#include "ui/source/annotatedsource.h"

#include "core/base/tr.h"
#include "core/triage/wording.h"

namespace mutalens {
namespace {

/// Smaller needs more attention.
int urgencyOf(Verdict verdict)
{
    constexpr std::array kOrder{Verdict::Survived, Verdict::NoCoverage, Verdict::RuntimeError, Verdict::Pending,
                                Verdict::Killed,   Verdict::Timeout,    Verdict::CompileError, Verdict::Ignored};
    return static_cast<int>(std::ranges::find(kOrder, verdict) - kOrder.begin());
}

AnnotatedSource::Note noteFor(const Method& method, const MethodScore& score)
{
    using enum MethodScore::Scope;
    QStringList parts;
    QStringList warnings;
    if (score.scope == InScope || score.scope == LinesMissed) {
        parts << Tr::tr("%Ln unit test(s)", nullptr, static_cast<int>(method.unitTests.size()))
              << Tr::tr("%L1 of %Ln statement(s)", nullptr, score.statements).arg(score.statementsCoveredDirectly);
    }
    if (score.scope == InScope || score.scope == NotPublic || score.scope == NotMeasured)
        parts << scopeText(method, score);
    else
        warnings << Tr::tr("not in scope: %1").arg(scopeText(method, score));
    if (score.counts.mutationScore())
        parts << factorsOf(score.counts)[1].detail;
    if (score.pseudoTested)
        warnings << Tr::tr("pseudo-tested: its whole body can go unnoticed");
    return {parts.join(" · "), warnings.join(" · ")};
}

} // namespace

AnnotatedSource::AnnotatedSource(const SourceFile& file) : m_file(file), m_lines(file.text)
{
    verdictsChanged();
    select(-1);
}

void AnnotatedSource::select(int mutant)
{
    m_selected = mutant;
    m_diff = mutant < 0 ? MutantDiff() : diffOf(m_file, m_lines, m_file.mutants[mutant]);
    const int lastReplaced = m_diff.firstLine + static_cast<int>(m_diff.before.size()) - 1;
    m_rows.clear();
    for (int line = 1; line <= m_lines.lineCount(); ++line) {
        if (m_notes.contains(line))
            m_rows.push_back({Row::Kind::Note, line});
        m_rows.push_back({Row::Kind::Code, line});
        for (int index = 0; line == lastReplaced && index < std::ssize(m_diff.after); ++index)
            m_rows.push_back({Row::Kind::Mutant, m_diff.firstLine, index});
    }
}

void AnnotatedSource::verdictsChanged()
{
    for (const Class& scope : m_file.classes) {
        const Counts counts = countClass(m_file, scope);
        if (counts.publicMethods > 0)
            m_notes[scope.firstLine] = {productText(counts) + u' ' + Tr::tr("EQS %1").arg(eqsText(counts))};
    }
    const std::vector<MethodScore> scores = scoreMethods(m_file);
    for (size_t index = 0; index < scores.size(); ++index) {
        if (scores[index].statements > 0)
            m_notes[m_lines.lineAt(m_file.methods[index].span.begin)] = noteFor(m_file.methods[index], scores[index]);
    }
}

int AnnotatedSource::rowOfLine(int line) const
{
    const auto found =
        std::ranges::find_if(m_rows, [&](const Row& row) { return row.kind == Row::Kind::Code && row.line >= line; });
    return static_cast<int>(found - m_rows.begin());
}

std::optional<bool> AnnotatedSource::isCovered(int line) const
{
    const auto statements = std::ranges::equal_range(m_file.statements, line, {}, &Statement::line);
    return statements.empty() || !m_file.traced ? std::nullopt
                                                : std::optional(std::ranges::any_of(statements, &Statement::covered));
}

AnnotatedSource::Badge AnnotatedSource::badge(int line) const
{
    Badge badge{Verdict::Ignored};
    for (const Mutant& mutant : mutantsOn(line)) {
        const Verdict verdict = isDetected(mutant.outcome.verdict) ? Verdict::Killed : mutant.outcome.verdict;
        if (urgencyOf(verdict) < urgencyOf(badge.verdict))
            badge = {verdict};
        if (verdict == badge.verdict && verdict != Verdict::Ignored) {
            ++badge.count;
            badge.isOutOfDate |= mutant.outcome.outOfDate;
        }
    }
    return badge;
}

std::vector<AnnotatedSource::Underline> AnnotatedSource::underlines(int line) const
{
    std::vector<Underline> found;
    for (const Mutant& mutant : mutantsOn(line)) {
        // The note above the method tells of a removed body, which would underline all of it.
        if (isUndetected(mutant.outcome.verdict) && mutant.operatorName != kBodyRemoval)
            found.push_back(extentOf(mutant));
    }
    return found;
}

std::vector<int> AnnotatedSource::mutantsAt(int line, int column) const
{
    std::vector<int> indexes;
    for (const Mutant& mutant : mutantsOn(line))
        indexes.push_back(static_cast<int>(&mutant - m_file.mutants.data()));
    std::ranges::stable_sort(indexes, {}, [&](int index) {
        const Mutant& mutant = m_file.mutants[index];
        const Underline extent = extentOf(mutant);
        return std::tuple(!isUndetected(mutant.outcome.verdict),
                          std::max({0, extent.begin - column, column - extent.end}), mutant.span.size());
    });
    return indexes;
}

std::span<const Mutant> AnnotatedSource::mutantsOn(int line) const
{
    return std::ranges::equal_range(m_file.mutants, line, {}, &Mutant::line);
}

AnnotatedSource::Underline AnnotatedSource::extentOf(const Mutant& mutant) const
{
    const int end = std::min(mutant.span.end, m_lines.lineSpan(mutant.line).end);
    return {m_lines.positionAt(mutant.span.begin).column - 1, m_lines.positionAt(end).column - 1,
            mutant.outcome.verdict};
}

} // namespace mutalens
