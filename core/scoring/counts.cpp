#include "core/scoring/counts.h"

#include "core/base/files.h"

#include <limits>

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
}

MethodScore::Scope scopeOf(const SourceFile& file, const Method& method, const MethodScore& score)
{
    using enum MethodScore::Scope;
    if (method.kind != Method::Kind::Public || score.statements == 0)
        return NotPublic;
    if (!file.traced)
        return NotMeasured;
    if (method.unitTests.empty())
        return score.counts.coveredLines > 0 ? OnlyIndirectly : NeverRun;
    return score.missedLines.empty() ? InScope : LinesMissed;
}

Counts countLines(const SourceFile& file, int firstLine, int lastLine)
{
    const auto isInside = [&](int line) { return firstLine <= line && line <= lastLine; };
    Counts counts{.untracedFiles = file.traced ? 0 : 1};
    LineCounter lines;
    for (const Statement& statement : file.statements) {
        if (isInside(statement.line))
            lines.add(statement, counts);
    }
    for (const Mutant& mutant : file.mutants) {
        if (isInside(mutant.line))
            addMutant(mutant, counts);
    }
    const std::vector<MethodScore> methods = scoreMethods(file);
    for (size_t index = 0; index < methods.size(); ++index) {
        if (isInside(file.methods[index].line)) {
            counts.publicMethods += methods[index].counts.publicMethods;
            counts.methodsInScope += methods[index].counts.methodsInScope;
        }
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
    return *this;
}

bool Counts::isComplete() const
{
    return (*this)[Verdict::Pending] == 0 && (*this)[Verdict::RuntimeError] == 0 && outOfDate == 0;
}

Ratio Counts::coverage() const
{
    return untracedFiles > 0 ? std::nullopt : ratioOf(coveredLines, lines);
}

Ratio Counts::mutationScore() const
{
    // The first verdicts are no sample of the rest: those of unreached mutants come at once.
    return (*this)[Verdict::Pending] > 0 ? std::nullopt : ratioOf(detected(), detected() + undetected());
}

Ratio Counts::scopeCoverage() const
{
    return untracedFiles > 0 ? std::nullopt : ratioOf(methodsInScope, publicMethods);
}

Ratio Counts::eqs() const
{
    return coverage() && mutationScore() && scopeCoverage() ? eqsCeiling() : std::nullopt;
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
    return publicMethods > 0
           && detected() + undetected() + (*this)[Verdict::Pending] + (*this)[Verdict::RuntimeError] > 0;
}

std::vector<MethodScore> scoreMethods(const SourceFile& file)
{
    std::vector<MethodScore> scores(file.methods.size());
    LineCounter lines;
    for (const Statement& statement : file.statements) {
        if (statement.method < 0)
            continue;
        MethodScore& score = scores[statement.method];
        lines.add(statement, score.counts);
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
        if (mutant.operatorName == kBodyRemoval && mutant.outcome.verdict == Verdict::Survived)
            score.pseudoTested = file.traced;
    }
    for (size_t index = 0; index < scores.size(); ++index) {
        MethodScore& score = scores[index];
        score.scope = scopeOf(file, file.methods[index], score);
        score.counts.untracedFiles = file.traced ? 0 : 1;
        score.counts.publicMethods = score.scope != MethodScore::Scope::NotPublic ? 1 : 0;
        score.counts.methodsInScope = score.scope == MethodScore::Scope::InScope ? 1 : 0;
    }
    return scores;
}

Counts countClass(const SourceFile& file, const Class& scope)
{
    return countLines(file, scope.firstLine, scope.lastLine);
}

Counts countFile(const SourceFile& file)
{
    return countLines(file, 1, std::numeric_limits<int>::max());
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
