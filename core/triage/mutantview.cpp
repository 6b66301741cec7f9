#include "core/triage/mutantview.h"

#include "core/base/tr.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace mutalens {
namespace {

/// Splits `head + changed + tail` into lines, each knowing its share of `changed`.
std::vector<MutantDiff::Line> markedLines(const QByteArray& head, const QByteArray& changed, const QByteArray& tail)
{
    const QString before = QString::fromUtf8(head);
    const QString middle = QString::fromUtf8(changed).remove(u'\r');
    const auto begin = static_cast<int>(before.size());
    const auto end = static_cast<int>(begin + middle.size());
    std::vector<MutantDiff::Line> lines;
    int offset = 0;
    for (const QString& text : (before + middle + QString::fromUtf8(tail)).split(u'\n')) {
        const auto size = static_cast<int>(text.size());
        lines.push_back({text, std::clamp(begin - offset, 0, size), std::clamp(end - offset, 0, size)});
        offset += size + 1;
    }
    return lines;
}

QString shortened(const QByteArray& code)
{
    constexpr int kLongest = 32;
    constexpr int kEnoughBytes = 1000;
    const QString text = QString::fromUtf8(code.left(kEnoughBytes)).simplified();
    return text.size() > kLongest ? text.left(kLongest - 1) + u'…' : text;
}

QString describeRule(const QString& rule)
{
    const QHash<QString, QString> rules{
        {"docstring", Tr::tr("Documentation is left alone.")},
        {"annotation", Tr::tr("Type annotations are left alone.")},
        {"assertion", Tr::tr("Assertions are left alone.")},
        {"logging", Tr::tr("Logging is left alone.")},
        {"metadata", Tr::tr("Package metadata is left alone.")},
        {"not-built", Tr::tr("This code is never built or run.")},
        {"coverage-exclusion", Tr::tr("The project excludes this code from coverage.")},
        {"comment", Tr::tr("A comment in the source says so.")},
        {"path", Tr::tr("This path is ignored in mutalens.toml.")},
        {"call", Tr::tr("This call is ignored in mutalens.toml.")},
        {"line-range", Tr::tr("StrykerJS's `mutate` setting names other lines of this file.")},
        {"operator-disabled", Tr::tr("This operator is disabled in mutalens.toml.")}};
    if (!rules.contains(rule))
        return rule.isEmpty() ? Tr::tr("The report gives no reason.") : rule;
    return Tr::tr("%1 (Rule: %2)").arg(rules.value(rule), rule);
}

/// Names the value for one side, where the other had the same in every sample.
QString boundaryHint(const SourceFile& file, const Mutant& mutant)
{
    const QStringList& samples = mutant.evidence.samples;
    if (samples.isEmpty() || !mutant.expression.contains(mutant.span))
        return {};
    const std::array sides{shortened(slice(file.text, {mutant.expression.begin, mutant.span.begin})),
                           shortened(slice(file.text, {mutant.span.end, mutant.expression.end}))};
    std::optional<int> steady;
    for (const int side : {0, 1}) {
        const QString value = samples.front().section(u'\t', side, side);
        const auto hasValue = [&](const QString& sample) { return sample.section(u'\t', side, side) == value; };
        const bool otherIsLiteral = steady && sides.front() == samples.front().section(u'\t', 0, 0);
        if (!value.startsWith(u'<') && !value.endsWith(u'…') && std::ranges::all_of(samples, hasValue)
            && !otherIsLiteral)
            steady = side;
    }
    if (!steady)
        return Tr::tr("Try `%1` equal to `%2`.").arg(sides.front(), sides.back());
    return Tr::tr("Try `%1` equal to `%2`.")
        .arg(sides.at(1 - *steady), samples.front().section(u'\t', *steady, *steady));
}

Explanation explainUndetected(const SourceFile& file, const Mutant& mutant)
{
    using enum Explanation::Step::Answer;
    const Evidence& evidence = mutant.evidence;
    Explanation explanation{.heading = Tr::tr("Why it survived")};
    const QString changed = Tr::tr("Changed the result");
    const QString noticed = Tr::tr("Noticed by an assertion");
    if (mutant.outcome.verdict == Verdict::NoCoverage) {
        explanation.steps = {{No, Tr::tr("No test reaches it")}, {NotAsked, changed}, {NotAsked, noticed}};
        explanation.heading = Tr::tr("Why it went unnoticed");
        explanation.advice = Tr::tr("Add a test that runs this code.");
        return explanation;
    }

    const auto tests = static_cast<int>(evidence.reachedBy.size());
    if (file.isForeign ? tests == 0 : !file.traced) {
        explanation.advice =
            file.isForeign
                ? Tr::tr("The tests passed with this change. The report does not say which of them reach it.")
                : Tr::tr(
                      "The tests passed with this change. They were not traced, so whether they reach it is unknown.");
        return explanation;
    }
    explanation.steps = {{Yes, tests > 0                      ? Tr::tr("Reached by %Ln test(s)", nullptr, tests)
                               : evidence.reachedWhileLoading ? Tr::tr("Reached while the code is loaded")
                                                              : Tr::tr("Reached outside any single test")}};
    if (evidence.change == Evidence::Change::Never) {
        explanation.steps.insert(explanation.steps.end(),
                                 {{No, Tr::tr("Never changed the result")}, {NotAsked, noticed}});
        if (mutant.operatorName == "boundary")
            explanation.hint = boundaryHint(file, mutant);
        explanation.advice =
            mutant.operatorName == "boundary"
                ? Tr::tr("The two versions differ only when both sides are equal. Add a test in which they are.")
                : Tr::tr(
                      "Both versions gave the same value every time. Add a test with an input for which they differ.");
        return explanation;
    }
    if (evidence.change == Evidence::Change::Sometimes)
        explanation.steps.push_back({Yes, changed});
    if (mutant.operatorName == kBodyRemoval) {
        explanation.steps.push_back({No, Tr::tr("No assertion noticed it")});
        explanation.advice =
            Tr::tr("The method is pseudo-tested: the tests pass without its body. Assert on its result or its effect.");
        return explanation;
    }
    explanation.steps.push_back({No, Tr::tr("No assertion noticed it")});
    explanation.advice =
        evidence.change == Evidence::Change::Sometimes
            ? Tr::tr("The value changed, and the tests still passed. Assert on what depends on it.")
            : Tr::tr(
                  "The changed code ran, and the tests still passed. Add an input or an assertion that depends on it.");
    return explanation;
}

} // namespace

MutantDiff diffOf(const SourceFile& file, const LineIndex& lines, const Mutant& mutant)
{
    if (file.lacksSource() || mutant.line < 1 || mutant.line > lines.lineCount())
        return {};
    const QByteArray head = slice(
        file.text, {lines.lineSpan(mutant.line).begin, std::max(lines.lineSpan(mutant.line).begin, mutant.span.begin)});
    const int lineEnd = lines.lineSpan(std::max(mutant.line, lines.lineAt(mutant.span.end - 1))).end;
    const QByteArray tail = slice(file.text, {mutant.span.end, std::max(mutant.span.end, lineEnd)});
    MutantDiff diff{mutant.line, markedLines(head, slice(file.text, mutant.span), tail)};
    if (mutant.precision == Mutant::Precision::Edit)
        diff.after = markedLines(head, mutant.replacement, tail);
    return diff;
}

std::pair<Position, Position> positionsOf(const SourceFile& file, const LineIndex& lines, const Mutant& mutant)
{
    if (mutant.hasSpan())
        return {lines.positionAt(mutant.span.begin), lines.positionAt(mutant.span.end)};
    if (file.lacksSource() || mutant.line > lines.lineCount() || mutant.line < 1) {
        const Position start{std::max(1, mutant.line), std::max(1, mutant.column)};
        return {start, {start.line, start.column + 1}};
    }
    const Span code = lines.codeSpan(mutant.line);
    return {lines.positionAt(code.begin), lines.positionAt(code.end)};
}

QString precisionText(const SourceFile& file, const Mutant& mutant)
{
    if (file.lacksSource())
        return Tr::tr("The source that this report speaks of was not found.");
    return QStringList{
        QString(), Tr::tr("The report says what was changed, but not to what code."),
        Tr::tr("The report gives only the line, and the source does not tell which part of it is meant."),
        Tr::tr("The report gives no place that fits the source, beyond the method.")}
        .value(static_cast<int>(mutant.precision));
}

QString changeText(const SourceFile& file, const Mutant& mutant)
{
    const QString original = shortened(slice(file.text, mutant.span));
    if (mutant.precision != Mutant::Precision::Edit) {
        // PIT names methods with their whole package, which would push the rest out of a row.
        static const QRegularExpression owner(R"( for \S+::\S+$|(?<=call to )\S+::)");
        constexpr int kLongest = 100;
        const QString words = mutant.description.isEmpty()
                                  ? mutant.operatorName
                                  : QString(mutant.description).remove(owner).simplified().left(kLongest);
        return mutant.description.isEmpty() && !original.isEmpty() ? original + ": " + words : words;
    }
    if (mutant.span.size() == 0)
        return Tr::tr("%1 inserted").arg(shortened(mutant.replacement));
    if (mutant.operatorName == kBodyRemoval)
        return Tr::tr("body removed");
    if (mutant.operatorName.endsWith("-removal") || mutant.replacement.trimmed().isEmpty())
        return Tr::tr("%1 removed").arg(original);
    return original + " → " + shortened(mutant.replacement);
}

Explanation explain(const SourceFile& file, const Mutant& mutant)
{
    const Outcome& outcome = mutant.outcome;
    const QString killer = !outcome.killedBy.isEmpty() ? outcome.killedBy
                           : file.isForeign            ? Tr::tr("A test that the report does not name")
                                                       : Tr::tr("The test run as a whole");
    switch (outcome.verdict) {
    case Verdict::Survived:
    case Verdict::NoCoverage:
        return explainUndetected(file, mutant);
    case Verdict::Killed:
        return {Tr::tr("Killed by"), {}, killer, {}, outcome.reason};
    case Verdict::Timeout:
        return {Tr::tr("Hung in"), {}, killer, {}, outcome.reason};
    case Verdict::Ignored:
        return {Tr::tr("Why it is ignored"), {}, describeRule(outcome.reason)};
    case Verdict::Pending:
        return {Tr::tr("No verdict yet"), {}, Tr::tr("No run has judged this mutant so far.")};
    case Verdict::Unknown:
        return {Tr::tr("A status that Mutalens does not know"),
                {},
                Tr::tr("The report calls it “%1”. It counts in no score.").arg(outcome.rawStatus),
                {},
                outcome.reason};
    case Verdict::CompileError:
    case Verdict::RuntimeError:
        break;
    }
    return {Tr::tr("What went wrong"),
            {},
            outcome.reason.isEmpty() ? Tr::tr("The report gives no reason.") : QString(),
            {},
            outcome.reason};
}

QStringList samplesText(const Evidence& evidence)
{
    return QStringList(evidence.samples).replaceInStrings("\t", ", ");
}

const PlacedMark* placedMarkOf(const RunState& state, MutantRef ref)
{
    const auto found = std::ranges::find(state.marks, state.mutant(ref).marking.mark, &PlacedMark::mark);
    return found == state.marks.end() ? nullptr : &*found;
}

std::vector<ReachingTest> testsReaching(const RunState& state, MutantRef ref)
{
    const Mutant& mutant = state.mutant(ref);
    std::vector<ReachingTest> tests;
    for (const int test : mutant.evidence.reachedBy) {
        const bool isUnitTest =
            mutant.method >= 0
            && std::ranges::binary_search(state.files[ref.file].methods[mutant.method].unitTests, test);
        tests.push_back({state.tests[test].name, isUnitTest});
    }
    // An example in the documentation is a poor place to add a case to.
    std::ranges::stable_sort(tests, {}, [&](const ReachingTest& test) {
        const QString path = testFileOf(test.name);
        return std::pair(!test.isUnitTest,
                         state.fileIndex(path) >= 0
                             || QFileInfo(path).suffix() != QFileInfo(state.files[ref.file].path).suffix());
    });
    return tests;
}

} // namespace mutalens
