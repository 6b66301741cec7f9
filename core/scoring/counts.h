#pragma once

#include "core/model/runstate.h"

#include <map>

namespace mutalens {

/// From 0 to 1, or unknown.
using Ratio = std::optional<double>;

/// What every figure is computed from. Counts of parts add up to the counts of the whole.
struct Counts {
    std::array<int, kVerdicts.size()> verdicts{};
    int outOfDate = 0;
    int coveredLines = 0;
    int lines = 0;
    int methodsInScope = 0;
    int publicMethods = 0;
    /// Above zero, scope coverage is unknown.
    int untracedFiles = 0;
    /// Above zero, line coverage is unknown.
    int filesWithoutCoverage = 0;
    /// Above zero, these are another tool's results.
    int foreignFiles = 0;
    /// The undetected mutants whose mark counts.
    int equivalent = 0;
    int accepted = 0;
    int needsTest = 0;

    int& operator[](Verdict verdict) { return verdicts[static_cast<size_t>(verdict)]; }
    int operator[](Verdict verdict) const { return verdicts[static_cast<size_t>(verdict)]; }
    Counts& operator+=(const Counts& other);
    bool operator==(const Counts&) const = default;

    int detected() const { return (*this)[Verdict::Killed] + (*this)[Verdict::Timeout]; }
    int undetected() const { return (*this)[Verdict::Survived] + (*this)[Verdict::NoCoverage]; }
    /// Undetected, and not taken out of the queue by a mark.
    int open() const { return undetected() - equivalent - accepted; }
    /// What the mutation score divides by.
    int scored() const { return detected() + undetected() - equivalent; }
    /// Another tool's runtime errors are verdicts like any other.
    int harnessErrors() const { return foreignFiles > 0 ? 0 : (*this)[Verdict::RuntimeError]; }
    /// Every mutant has a verdict of today's code. Only such counts become a trend point.
    bool isComplete() const;

    Ratio coverage() const;
    Ratio mutationScore() const;
    Ratio scoreWithoutMarks() const;
    Ratio scopeCoverage() const;
    Ratio eqs() const;
    Ratio eqsWithoutMarks() const;
    /// The most that EQS can be, given the known factors. Unknown if none is known.
    Ratio eqsCeiling() const;
    /// False without a public method or a mutant, where no measurement could give an EQS.
    bool isEqsApplicable() const;
    /// Our own first verdicts are no sample of the rest: those of unreached mutants come at once.
    bool awaitsVerdicts() const { return foreignFiles == 0 && (*this)[Verdict::Pending] > 0; }
};

/// A method's figures, and why it is or is not in scope.
struct MethodScore {
    enum class Scope { InScope, LinesMissed, OnlyIndirectly, NeverRun, NotPublic, NotMeasured };

    Counts counts;
    Scope scope = Scope::NotMeasured;
    int statements = 0;
    int statementsCoveredDirectly = 0;
    /// The lines of the statements that no unit test of the method ran.
    std::vector<int> missedLines;
    bool pseudoTested = false;
};

/// One for each of the file's methods.
std::vector<MethodScore> scoreMethods(const SourceFile& file);
Counts countClass(const SourceFile& file, const std::vector<MethodScore>& methods, const Class& scope);
Counts countFile(const SourceFile& file);
/// A file, a folder, or the whole project for the empty path.
Counts countPath(const RunState& state, const QString& path = {});

/// Marks, and not mutants: one to review can be on several or on none.
int countMarks(const RunState& state, Standing standing);

/// How many mutants another tool gave each of its statuses.
std::map<QString, int> countRawStatuses(const RunState& state);
/// Every folder that holds a source file, but for the project's own.
std::map<QString, Counts> countFolders(const RunState& state);

/// By qualified name, so a property's accessors are summed.
std::map<QString, Counts> countMethods(const SourceFile& file);
/// Their mutation score is the narrower one that some published figures of EQS use.
Counts countInScopeMethods(const RunState& state, const QString& path = {});
/// File and method of each.
std::vector<std::pair<int, int>> pseudoTestedMethods(const RunState& state);

/// The project, a folder, a file, or one of a file's methods.
struct Scope {
    QString path;
    QString method;

    bool operator==(const Scope&) const = default;
};

Counts countScope(const RunState& state, const Scope& scope);

struct TrendPoint {
    RunInfo run;
    Counts counts;
    /// The run had the code that was asked for.
    bool isInScope = false;

    bool isGap() const { return !run.failure.isEmpty(); }
};

} // namespace mutalens
