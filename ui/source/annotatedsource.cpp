#include "ui/source/annotatedsource.h"

#include "core/base/tr.h"

#include <ranges>

namespace mutalens {
namespace {

constexpr int kMostLinesAboveMutant = 8;
constexpr size_t kMostDescribed = 12;

/// Smaller needs more attention.
int urgencyOf(Status status)
{
    static const std::vector<Status> order{Standing::Contradicted, Standing::ToReview,   Verdict::Survived,
                                           Verdict::NoCoverage,    Standing::NeedsTest,  Verdict::RuntimeError,
                                           Verdict::Pending,       Standing::Equivalent, Standing::Accepted,
                                           Verdict::Killed,        Verdict::CompileError};
    return static_cast<int>(std::ranges::find(order, status) - order.begin());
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
    if (score.scope == NotMeasured && score.counts.foreignFiles > 0)
        parts << visibilityText(method);
    else if (score.scope == InScope || score.scope == NotPublic || score.scope == NotMeasured)
        parts << scopeText(method, score);
    else
        warnings << Tr::tr("not in scope: %1").arg(scopeText(method, score));
    if (score.counts.untracedFiles > 0 && score.counts.coverage())
        parts << Tr::tr("%L1 of %Ln line(s)", nullptr, score.counts.lines).arg(score.counts.coveredLines);
    if (score.counts.mutationScore())
        parts << Tr::tr("%L1 of %L2 detected").arg(score.counts.detected()).arg(score.counts.scored());
    if (score.pseudoTested)
        warnings << Tr::tr("pseudo-tested: its whole body can go unnoticed");
    return {parts.join(" · "), warnings.join(" · ")};
}

} // namespace

AnnotatedSource::AnnotatedSource(const SourceFile& file, const MutantFilter& filter) : m_file(file), m_lines(file.text)
{
    refresh(filter);
    select(-1);
}

void AnnotatedSource::select(int mutant)
{
    m_selected = mutant;
    m_diff = mutant < 0 ? MutantDiff() : diffOf(m_file, m_lines, m_file.mutants[mutant]);
    // Below a long stretch of code, its replacement would be out of sight.
    const auto replaced = static_cast<int>(m_diff.before.size());
    const int lineAbove = m_diff.firstLine + (replaced > kMostLinesAboveMutant ? 0 : replaced - 1);
    m_rows.clear();
    for (int line = 1; line <= m_lines.lineCount(); ++line) {
        if (m_notes.contains(line))
            m_rows.push_back({Row::Kind::Note, line});
        m_rows.push_back({Row::Kind::Code, line});
        for (int index = 0; line == lineAbove && index < std::ssize(m_diff.after); ++index)
            m_rows.push_back({Row::Kind::Mutant, line, index});
    }
}

void AnnotatedSource::refresh(const MutantFilter& filter)
{
    m_listed = filter.listedIn(m_file);
    m_concerned = filter.concernedIn(m_file);
    m_brackets.assign(m_lines.lineCount() + 1, std::nullopt);
    for (const int index : m_listed) {
        const Mutant& mutant = m_file.mutants[index];
        if (const int last = m_lines.lineAt(mutant.span.end - 1);
            last > mutant.line && mutant.operatorName != kBodyRemoval)
            std::fill(m_brackets.begin() + mutant.line, m_brackets.begin() + last + 1, statusOf(mutant));
    }
    if (m_file.mutants.empty() && !m_file.hasCoverage())
        return;
    const std::vector<MethodScore> scores = scoreMethods(m_file);
    for (const Class& scope : m_file.classes) {
        const Counts counts = countClass(m_file, scores, scope);
        if (counts.publicMethods > 0)
            m_notes[scope.firstLine] = {productText(counts) + u' ' + Tr::tr("EQS %1").arg(eqsText(counts))};
    }
    for (size_t index = 0; index < scores.size(); ++index) {
        if (scores[index].statements > 0)
            m_notes[m_lines.lineAt(m_file.methods[index].span.begin)] = noteFor(m_file.methods[index], scores[index]);
    }
}

void AnnotatedSource::pickOut(const std::vector<Span>& spans, Span focus)
{
    m_focus = focus;
    m_pickedOut.clear();
    for (const Span span : spans) {
        for (int line = m_lines.lineAt(span.begin); line <= m_lines.lineAt(span.end - 1); ++line)
            m_pickedOut.push_back(stretchOf(span, line));
    }
    std::ranges::sort(m_pickedOut);
}

void AnnotatedSource::showCoverageOf(int method)
{
    m_coveredMethod = method;
    m_focus = m_file.methods[method].span;
}

std::optional<AnnotatedSource::Runner> AnnotatedSource::runnerOf(int line) const
{
    std::optional<Runner> worst;
    for (const Statement& statement : std::ranges::equal_range(m_file.statements, line, {}, &Statement::line)) {
        if (statement.method == m_coveredMethod && m_coveredMethod >= 0 && m_file.traced)
            worst = std::max(worst.value_or(Runner::UnitTests), statement.coveredDirectly ? Runner::UnitTests
                                                                : statement.covered       ? Runner::OtherTests
                                                                                          : Runner::Nobody);
    }
    return worst;
}

void AnnotatedSource::find(const QString& text)
{
    m_pickedOut.clear();
    for (int line = 1; line <= m_lines.lineCount() && !text.isEmpty(); ++line) {
        const QString code = m_lines.lineText(line);
        for (qsizetype at = 0; (at = code.indexOf(text, at, Qt::CaseInsensitive)) >= 0; at += text.size())
            m_pickedOut.push_back({line, static_cast<int>(at), static_cast<int>(at + text.size())});
    }
}

int AnnotatedSource::rowOfLine(int line) const
{
    auto row = std::ranges::lower_bound(m_rows, line, {}, &Row::line);
    return static_cast<int>(row - m_rows.begin()) + (row != m_rows.end() && row->kind == Row::Kind::Note ? 1 : 0);
}

std::optional<bool> AnnotatedSource::isCovered(int line) const
{
    const auto statements = std::ranges::equal_range(m_file.countedStatements(), line, {}, &Statement::line);
    return statements.empty() || !m_file.hasCoverage()
               ? std::nullopt
               : std::optional(std::ranges::any_of(statements, &Statement::covered));
}

std::vector<AnnotatedSource::Badge> AnnotatedSource::badges(int line) const
{
    std::vector<Badge> found;
    for (const int index : onLine(m_concerned, line)) {
        const Mutant& mutant = m_file.mutants[index];
        const Status status = statusOf(mutant) == Status(Verdict::Timeout) ? Verdict::Killed : statusOf(mutant);
        if (status == Status(Verdict::Ignored) && !std::ranges::binary_search(m_listed, index))
            continue;
        const auto same = std::ranges::find(found, status, &Badge::status);
        Badge& badge = same == found.end() ? found.emplace_back(status) : *same;
        ++badge.count;
        badge.isOutOfDate |= mutant.outcome.outOfDate;
    }
    std::ranges::sort(found, {}, [](const Badge& badge) { return urgencyOf(badge.status); });
    return found;
}

std::vector<AnnotatedSource::Underline> AnnotatedSource::underlines(int line) const
{
    std::vector<Underline> found;
    for (const int index : onLine(m_listed, line)) {
        // The note above the method tells of a removed body, which would underline all of it.
        if (const Mutant& mutant = m_file.mutants[index]; mutant.operatorName != kBodyRemoval && mutant.hasSpan())
            found.push_back({stretchOf(mutant.span, line), statusOf(mutant)});
    }
    std::ranges::sort(found, {}, [](const Underline& each) {
        return std::tuple(each.stretch.begin, -each.stretch.end, urgencyOf(each.status));
    });
    found.erase(std::ranges::unique(found, {}, &Underline::stretch).begin(), found.end());
    for (size_t index = 0; index + 1 < found.size(); ++index)
        found[index].isOuter = found[index + 1].stretch.begin < found[index].stretch.end;
    return found;
}

std::vector<int> AnnotatedSource::mutantsAt(int line, int column) const
{
    std::vector<std::tuple<bool, int, int, int>> ranked;
    for (const int index : onLine(m_concerned, line)) {
        const Span span = m_file.mutants[index].span;
        const Stretch stretch = stretchOf(span, line);
        ranked.emplace_back(!std::ranges::binary_search(m_listed, index),
                            std::max({0, stretch.begin - column, column - stretch.end}), span.size(), index);
    }
    std::ranges::sort(ranked);
    std::vector<int> indexes;
    std::ranges::copy(std::views::elements<3>(ranked), std::back_inserter(indexes));
    return indexes;
}

QString AnnotatedSource::describe(int line, int column) const
{
    QStringList parts;
    if (const std::optional<bool> covered = isCovered(line))
        parts << (*covered ? Tr::tr("The tests run this line.") : Tr::tr("No test runs this line."));
    const std::vector<int> mutants = mutantsAt(line, column);
    for (const int index : mutants | std::views::take(kMostDescribed)) {
        const Mutant& mutant = m_file.mutants[index];
        parts << statusSymbol(statusOf(mutant)) + u' ' + statusLabel(statusOf(mutant)) + ":  "
                     + changeText(m_file, mutant);
    }
    if (mutants.size() > kMostDescribed)
        parts << Tr::tr("and %Ln more", nullptr, static_cast<int>(mutants.size() - kMostDescribed));
    return parts.join(u'\n');
}

std::span<const int> AnnotatedSource::onLine(const std::vector<int>& mutants, int line) const
{
    return std::ranges::equal_range(mutants, line, {}, [&](int index) { return m_file.mutants[index].line; });
}

AnnotatedSource::Stretch AnnotatedSource::stretchOf(Span span, int line) const
{
    const Span whole = m_lines.codeSpan(line);
    return {line, m_lines.positionAt(std::max(span.begin, whole.begin)).column - 1,
            m_lines.positionAt(std::min(span.end, whole.end)).column - 1};
}

} // namespace mutalens
