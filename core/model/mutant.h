#pragma once

#include "core/model/mark.h"
#include "core/model/text.h"

#include <QStringList>

#include <array>
#include <memory>
#include <optional>
#include <vector>

namespace mutalens {

/// Unknown is another tool's status that has no counterpart. The numbers are stored: add new verdicts at the end.
enum class Verdict { Pending, Killed, Timeout, Survived, NoCoverage, CompileError, RuntimeError, Ignored, Unknown };

inline constexpr std::array kVerdicts{Verdict::Killed,     Verdict::Timeout,      Verdict::Survived,
                                      Verdict::NoCoverage, Verdict::CompileError, Verdict::RuntimeError,
                                      Verdict::Ignored,    Verdict::Pending,      Verdict::Unknown};

constexpr bool isDetected(Verdict verdict)
{
    return verdict == Verdict::Killed || verdict == Verdict::Timeout;
}

constexpr bool isUndetected(Verdict verdict)
{
    return verdict == Verdict::Survived || verdict == Verdict::NoCoverage;
}

/// The tests had their say.
constexpr bool isJudged(Verdict verdict)
{
    return isDetected(verdict) || isUndetected(verdict);
}

/// The name in files and on the command line, such as "NoCoverage". Never translated.
QString verdictName(Verdict verdict);
/// Accepts any letter case, and "no-coverage" too.
std::optional<Verdict> parseVerdict(const QString& name);

/// What the traced baseline saw at a mutant's place.
struct Evidence {
    enum class Change { NotMeasured, Never, Sometimes };

    /// Indexes into RunState::tests. Neighbouring mutants mostly share one list.
    QList<int> reachedBy;
    bool reachedWhileLoading = false;
    /// Whether the mutated expression would have had another value than the original.
    Change change = Change::NotMeasured;
    /// A few short operand values, a tab between left and right. They can hold secrets, so no export has them.
    QStringList samples;
};

struct Outcome {
    Verdict verdict = Verdict::Pending;
    /// The test that failed or hung, if there is one.
    QString killedBy;
    /// The failure message, the rule that ignores the mutant, or the harness error.
    QString reason;
    /// Judged in an earlier run, before the project changed.
    bool outOfDate = false;
    /// Every test that fails with the mutant, as indexes into RunState::tests. Only a full matrix finds them.
    std::optional<QList<int>> allKillers;
    /// The word that another tool has for it.
    QString rawStatus;
};

struct Marking {
    std::shared_ptr<const Mark> mark;
    bool isCertain = false;
};

struct Mutant {
    /// How much another tool's report, with the source, tells of a mutant. The numbers are stored.
    enum class Precision : quint8 {
        Edit,  ///< Its span and its replacement.
        Span,  ///< What is changed, but not to what.
        Line,  ///< From here on the span is empty.
        Method ///< Its line is the method's, or 0.
    };

    QString id;
    QString operatorName;
    Span span;
    QByteArray replacement;
    int line = 0;
    /// Its place among the mutants of the reports that it was just read from. Not stored.
    int ordinal = 0;
    /// The enclosing method, class or assigned module-level name. Empty for other module-level code.
    QString symbol;
    /// Index into SourceFile::methods, or -1.
    int method = -1;
    Outcome outcome;
    Evidence evidence;
    Anchor anchor;
    /// For an operator whose operands are watched, the whole expression.
    Span expression;
    /// The calls that it is, or is an argument of, as in "self.log.info". The innermost first.
    QStringList calls;
    /// The other tool's words for the change, where there is no edit to show.
    QString description;
    /// The other tool's column, in its own unit, where no span takes its place. 0 if it gives none.
    int column = 0;
    Precision precision = Precision::Edit;

    // The rest is not stored with it.
    /// It was not undetected in the run that this state is compared with.
    bool wasNoSurvivor = false;
    Marking marking;

    Standing standing() const;
    /// Undetected, and no mark takes it out of the queue.
    bool isOpen() const;
    bool hasSpan() const { return precision <= Precision::Span; }
    bool isNew() const { return wasNoSurvivor && isUndetected(outcome.verdict); }
};

/// The operator whose surviving mutant makes a method pseudo-tested.
inline constexpr QLatin1String kBodyRemoval("body-removal");

} // namespace mutalens
