#pragma once

#include "core/model/runstate.h"

namespace mutalens {

/// The lines that a mutant touches, before and after.
struct MutantDiff {
    struct Line {
        QString text;
        /// The changed part, in UTF-16 units.
        int changeBegin = 0;
        int changeEnd = 0;
    };

    int firstLine = 0;
    std::vector<Line> before;
    std::vector<Line> after;
};

/// Nothing comes after where the edit is not known, and nothing before without a line in the source.
MutantDiff diffOf(const SourceFile& file, const LineIndex& lines, const Mutant& mutant);

/// Where it starts and ends. Without a span, that is its line, or the first.
std::pair<Position, Position> positionsOf(const SourceFile& file, const LineIndex& lines, const Mutant& mutant);
/// What an imported mutant's report leaves open, or empty.
QString precisionText(const SourceFile& file, const Mutant& mutant);

/// One short line: "< → <=", "body removed".
QString changeText(const SourceFile& file, const Mutant& mutant);

/// Why a mutant has its verdict, from what was measured and nothing else.
struct Explanation {
    struct Step {
        enum class Answer { Yes, No, NotAsked };

        Answer answer = Answer::NotAsked;
        QString text;

        QString symbol() const { return QStringView(u"✓✕–")[static_cast<int>(answer)]; }
    };

    QString heading;
    /// For an undetected mutant: what has to happen for a test to detect it, and how far it got.
    std::vector<Step> steps;
    QString advice;
    /// The input to try. It has operand values, so it stays out of exports.
    QString hint;
    /// A failure message, to be shown as it is.
    QString output;
};

Explanation explain(const SourceFile& file, const Mutant& mutant);

/// "3, 8" for each pair of operands that was seen.
QStringList samplesText(const Evidence& evidence);

/// Null for a mutant without a mark.
const PlacedMark* placedMarkOf(const RunState& state, MutantRef ref);

struct ReachingTest {
    QString name;
    bool isUnitTest = false;
};

/// Unit tests of the mutant's method first.
std::vector<ReachingTest> testsReaching(const RunState& state, MutantRef ref);

} // namespace mutalens
