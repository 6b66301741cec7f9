#include "core/scoring/counts.h"

#include "core/base/files.h"

#include <limits>
#include <span>

namespace mutalens {
namespace {

Ratio ratioOf(int part, int whole)
{
    return whole > 0 ? Ratio(static_cast<double>(part) / whole) : std::nullopt;
}

/// Counts each line once, however many statements start on it. Statements come in the order of the text.
class LineCounter
{
public:
    void add(const Statement& statement, Counts& counts)
    {
        if (std::exchange(m_line, statement.line) != statement.line)
            ++counts.lines;
        if (statement.covered && std::exchange(m_coveredLine, statement.line) != statement.line)
            ++counts.coveredLines;
    }

private:
    int m_line = 0;
    int m_coveredLine = 0;
};

void addMutant(const Mutant& mutant, Counts& counts)
{
    ++counts[mutant.outcome.verdict];
    counts.outOfDate += mutant.outcome.outOfDate ? 1 : 0;
    if (mutant.marking.isCertain && isUndetected(mutant.outcome.verdict))
        ++*std::array{&counts.equivalent, &counts.accepted, &counts.needsTest}.at(
            static_cast<size_t>(mutant.marking.mark->kind));
}

bool isPseudoTestedBy(const SourceFile& file, const Mutant& mutant)
{
    return mutant.outcome.verdict == Verdict::Survived && mutant.operatorName == kBodyRemoval && file.traced
           && mutant.standing() != Standing::Equivalent;
}

MethodScore::Scope scopeOf(const SourceFile& file, const Method& method, const MethodScore& score)
{
    using enum MethodScore::Scope;
    if (method.kind == Method::Kind::Unknown)
        return NotMeasured;
    if (method.kind != Method::Kind::Public || score.statements == 0)
        return NotPublic;
    if (!file.traced)
        return NotMeasured;
    if (method.unitTests.empty())
        return score.counts.coveredLines > 0 ? OnlyIndirectly : NeverRun;
    return score.missedLines.empty() ? InScope : LinesMissed;
}

template <typename Item>
std::span<const Item> onLines(const std::vector<Item>& items, int firstLine, int lastLine)
{
    return {std::ranges::lower_bound(items, firstLine, {}, &Item::line),
            std::ranges::upper_bound(items, lastLine, {}, &Item::line)};
}

Counts noCountsOf(const SourceFile& file)
{
    return {.untracedFiles = file.traced ? 0 : 1,
            .filesWithoutCoverage = file.hasCoverage() ? 0 : 1,
            .foreignFiles = file.isForeign ? 1 : 0};
}

Counts countLines(const SourceFile& file, const std::vector<MethodScore>& methods, int firstLine, int lastLine)
{
    Counts counts = noCountsOf(file);
    LineCounter lines;
    for (const Statement& statement : onLines(file.countedStatements(), firstLine, lastLine))
        lines.add(statement, counts);
    for (const Mutant& mutant : onLines(file.mutants, firstLine, lastLine))
        addMutant(mutant, counts);
    for (const Method& method : onLines(file.methods, firstLine, lastLine)) {
        const Counts& own = methods[&method - file.methods.data()].counts;
        counts.publicMethods += own.publicMethods;
        counts.methodsInScope += own.methodsInScope;
    }
    return counts;
}

} // namespace

Counts& Counts::operator+=(const Counts& other)
{
    for (const Verdict verdict : kVerdicts)
        (*this)[verdict] += other[verdict];
    outOfDate += other.outOfDate;
    coveredLines += other.coveredLines;
    lines += other.lines;
    methodsInScope += other.methodsInScope;
    publicMethods += other.publicMethods;
    untracedFiles += other.untracedFiles;
    filesWithoutCoverage += other.filesWithoutCoverage;
    foreignFiles += other.foreignFiles;
    equivalent += other.equivalent;
    accepted += other.accepted;
    needsTest += other.needsTest;
    return *this;
}

bool Counts::isComplete() const
{
    return (*this)[Verdict::Pending] == 0 && harnessErrors() == 0 && outOfDate == 0;
}

Ratio Counts::coverage() const
{
    return filesWithoutCoverage > 0 ? std::nullopt : ratioOf(coveredLines, lines);
}

Ratio Counts::mutationScore() const
{
    return awaitsVerdicts() ? std::nullopt : ratioOf(detected(), scored());
}

Ratio Counts::scoreWithoutMarks() const
{
    return awaitsVerdicts() ? std::nullopt : ratioOf(detected(), detected() + undetected());
}

Ratio Counts::scopeCoverage() const
{
    return untracedFiles > 0 ? std::nullopt : ratioOf(methodsInScope, publicMethods);
}

Ratio Counts::eqs() const
{
    return coverage() && mutationScore() && scopeCoverage() ? eqsCeiling() : std::nullopt;
}

Ratio Counts::eqsWithoutMarks() const
{
    Counts unmarked = *this;
    unmarked.equivalent = 0;
    return unmarked.eqs();
}

Ratio Counts::eqsCeiling() const
{
    Ratio product;
    for (const Ratio factor : {coverage(), mutationScore(), scopeCoverage()}) {
        if (factor)
            product = product.value_or(1) * *factor;
    }
    return product;
}

bool Counts::isEqsApplicable() const
{
    // A report can lack the source that shows its methods, or the mutants.
    if (foreignFiles > 0 && untracedFiles > 0)
        return true;
    return publicMethods > 0 && scored() + (*this)[Verdict::Pending] + (*this)[Verdict::RuntimeError] > 0;
}

std::vector<MethodScore> scoreMethods(const SourceFile& file)
{
    std::vector<MethodScore> scores(file.methods.size(), {noCountsOf(file)});
    LineCounter lines;
    for (const Statement& statement : file.countedStatements()) {
        if (statement.method >= 0)
            lines.add(statement, scores[statement.method].counts);
    }
    for (const Statement& statement : file.statements) {
        if (statement.method < 0)
            continue;
        MethodScore& score = scores[statement.method];
        ++score.statements;
        if (statement.coveredDirectly)
            ++score.statementsCoveredDirectly;
        else if (score.missedLines.empty() || score.missedLines.back() != statement.line)
            score.missedLines.push_back(statement.line);
    }
    for (const Mutant& mutant : file.mutants) {
        if (mutant.method < 0)
            continue;
        MethodScore& score = scores[mutant.method];
        addMutant(mutant, score.counts);
        score.pseudoTested |= isPseudoTestedBy(file, mutant);
    }
    for (size_t index = 0; index < scores.size(); ++index) {
        MethodScore& score = scores[index];
        score.scope = scopeOf(file, file.methods[index], score);
        score.counts.publicMethods =
            score.scope != MethodScore::Scope::NotPublic && file.methods[index].kind == Method::Kind::Public ? 1 : 0;
        score.counts.methodsInScope = score.scope == MethodScore::Scope::InScope ? 1 : 0;
    }
    return scores;
}

Counts countClass(const SourceFile& file, const std::vector<MethodScore>& methods, const Class& scope)
{
    return countLines(file, methods, scope.firstLine, scope.lastLine);
}

Counts countFile(const SourceFile& file)
{
    Counts counts = countLines(file, scoreMethods(file), 0, std::numeric_limits<int>::max());
    if (file.reportedCoverage) {
        counts.lines += file.reportedCoverage->otherLines;
        counts.coveredLines += file.reportedCoverage->otherCoveredLines;
    }
    return counts;
}

std::map<QString, Counts> countMethods(const SourceFile& file)
{
    std::map<QString, Counts> counts;
    for (size_t index = 0; const MethodScore& score : scoreMethods(file))
        counts[file.methods[index++].qualifiedName()] += score.counts;
    return counts;
}

Counts countInScopeMethods(const RunState& state, const QString& path)
{
    Counts counts;
    for (const SourceFile& file : state.files) {
        for (const MethodScore& score : isWithin(file.path, path) ? scoreMethods(file) : std::vector<MethodScore>()) {
            if (score.scope == MethodScore::Scope::InScope)
                counts += score.counts;
        }
    }
    return counts;
}

std::vector<std::pair<int, int>> pseudoTestedMethods(const RunState& state)
{
    std::vector<std::pair<int, int>> methods;
    for (const MutantRef ref : state.select(isPseudoTestedBy))
        methods.emplace_back(ref.file, state.mutant(ref).method);
    return methods;
}

Counts countScope(const RunState& state, const Scope& scope)
{
    const int file = state.fileIndex(scope.path);
    if (scope.method.isEmpty() || file < 0)
        return countPath(state, scope.path);
    return countMethods(state.files[file])[scope.method];
}

int countMarks(const RunState& state, Standing standing)
{
    return static_cast<int>(
        std::ranges::count(state.marks, standing, [&](const PlacedMark& placed) { return state.standingOf(placed); }));
}

std::map<QString, int> countRawStatuses(const RunState& state)
{
    std::map<QString, int> counts;
    for (const SourceFile& file : state.files) {
        for (const Mutant& mutant : file.mutants)
            ++counts[mutant.outcome.rawStatus];
    }
    counts.erase(QString());
    return counts;
}

std::map<QString, Counts> countFolders(const RunState& state)
{
    std::map<QString, Counts> folders;
    for (const SourceFile& file : state.files) {
        const Counts counts = countFile(file);
        for (qsizetype slash = file.path.indexOf(u'/'); slash >= 0; slash = file.path.indexOf(u'/', slash + 1))
            folders[file.path.left(slash)] += counts;
    }
    return folders;
}

Counts countPath(const RunState& state, const QString& path)
{
    Counts counts;
    for (const SourceFile& file : state.files) {
        if (isWithin(file.path, path))
            counts += countFile(file);
    }
    return counts;
}

} // namespace mutalens
