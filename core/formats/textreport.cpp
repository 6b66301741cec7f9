#include "core/formats/textreport.h"

#include "core/base/tr.h"
#include "core/history/trend.h"
#include "core/scoring/testscores.h"
#include "core/triage/mutantview.h"
#include "core/triage/queue.h"
#include "core/triage/wording.h"

#include <QLocale>
#include <QRegularExpression>

#include <ranges>
#include <span>

namespace mutalens {
namespace {

constexpr int kMostListed = 10;

QString indented(const QString& text)
{
    return "  " + text.trimmed().replace(u'\n', "\n  ") + u'\n';
}

/// The first column is set left and the others right, but for a last one of prose.
QString table(const QList<QStringList>& rows, bool endsInProse)
{
    std::vector<qsizetype> widths(rows.front().size());
    for (const QStringList& row : rows) {
        for (qsizetype column = 0; column < row.size(); ++column)
            widths[column] = std::max(widths[column], row[column].size());
    }
    QString text;
    for (const QStringList& row : rows) {
        QString line = row.front().leftJustified(widths.front());
        for (qsizetype column = 1; column < row.size(); ++column)
            line +=
                "  "
                + (endsInProse && column == row.size() - 1 ? row[column] : row[column].rightJustified(widths[column]));
        text += line.trimmed() + u'\n';
    }
    return text;
}

QString headline(const RunInfo& info)
{
    QStringList parts{runText(info), runDurationText(info),
                      info.confinement.isEmpty() ? QString() : Tr::tr("sandbox: %1").arg(info.confinement)};
    parts.removeAll(QString());
    return parts.join(" · ") + u'\n';
}

QString figures(const RunState& state)
{
    const Counts counts = countPath(state);
    QList<QStringList> rows;
    for (const Factor& factor : factorsOf(state.info, counts))
        rows << QStringList{factor.name, percentText(factor.ratio), factor.detail};
    rows << QStringList{Tr::tr("EQS"), eqsText(counts), Tr::tr("the product of the three")};
    QStringList verdicts;
    for (const Verdict verdict : kVerdicts) {
        if (counts[verdict] > 0)
            verdicts << verdictLabel(verdict) + u' ' + QLocale().toString(counts[verdict]);
    }
    const QString incomplete = incompletenessText(counts);
    return table(rows, true) + u'\n' + (verdicts.isEmpty() ? Tr::tr("This run has no mutants.") : verdicts.join(" · "))
           + u'\n'
           + (incomplete.isEmpty()
                  ? QString()
                  : (state.info.tool.isEmpty()
                         ? Tr::tr("Not complete: %1. A full run settles them.").arg(incomplete)
                         : Tr::tr("Not complete: %1. A full run of %2 settles them.").arg(incomplete, state.info.tool))
                        + u'\n');
}

QString testsLeftOut(const RunState& state, int most)
{
    QString text;
    int count = 0;
    for (const TestCase& test : state.tests) {
        if (test.isLeftOut() && ++count <= most)
            text += indented(leftOutText(test));
    }
    if (count > most)
        text += indented(Tr::tr("and %Ln more: `mutalens report`", nullptr, count - most));
    return count == 0 ? QString() : u'\n' + Tr::tr("%Ln test(s) left out:", nullptr, count) + u'\n' + text;
}

QString marksLine(const RunState& state)
{
    return state.marks.empty() ? QString() : Tr::tr("Marks: %1").arg(marksText(state)) + u'\n';
}

QString firstSurvivors(const RunState& state)
{
    const Queue queue = openQueue(state);
    std::vector<MutantRef> refs;
    refs.reserve(queue.size());
    for (int item = 0; item < queue.size(); ++item)
        refs.push_back(queue.mutants(item).front());
    std::ranges::stable_partition(refs, [&](MutantRef ref) { return !state.mutant(ref).outcome.outOfDate; });
    refs.resize(std::min<size_t>(refs.size(), kMostListed));
    if (refs.empty())
        return {};
    return u'\n' + writeMutantLines(state, refs) + u'\n'
           + Tr::tr("`mutalens list` shows the %Ln open mutant(s), and `mutalens show ID` explains one.", nullptr,
                    countPath(state).open())
           + u'\n';
}

QString titled(const QString& title, QStringList lines, int most)
{
    if (const auto more = static_cast<int>(lines.size()) - most; more > 0)
        lines = lines.first(most) << Tr::tr("and %Ln more", nullptr, more);
    return lines.isEmpty() ? QString() : u'\n' + title + ":\n" + indented(lines.join(u'\n'));
}

QString weakTests(const RunState& state, int most)
{
    QStringList idle;
    QStringList repeated;
    for (size_t test = 0; const TestScore& score : scoreTests(state)) {
        if (score.worth == TestScore::Worth::KillsNothing || score.worth == TestScore::Worth::Repeated)
            (score.worth == TestScore::Worth::Repeated ? repeated : idle) << state.tests[test].name;
        ++test;
    }
    return titled(Tr::tr("Tests that kill nothing"), idle, most)
           + titled(Tr::tr("Tests whose kills the others repeat"), repeated, most);
}

QString priorities(const RunState& state)
{
    constexpr int kFew = 5;
    QStringList steps;
    for (const std::vector<NextStep> all = nextSteps(state); const NextStep& step : all | std::views::take(kFew))
        steps << QString("%1  %2: %3 (%4)")
                     .arg(gainText(step.gain), step.title, step.action, state.files[step.file].path);
    QStringList spots;
    for (const std::vector<HotSpot> all = hotSpots(state); const HotSpot& spot : all | std::views::take(kFew))
        spots << state.files[spot.file].path + ": " + hotSpotText(spot);
    if (!spots.isEmpty())
        spots << churnCaveat(state.churn);
    return titled(Tr::tr("Best next steps · EQS gained"), steps, kFew) + titled(Tr::tr("Hot spots"), spots, kFew + 1);
}

QString changes(const Digest& digest)
{
    if (!digest.comparison)
        return {};
    QStringList lines;
    for (const auto& [name, figure, change, detail] : digest.figures())
        lines << (change.isEmpty() ? change : name + u' ' + change);
    lines.removeAll(QString());
    lines << describeChanges(*digest.comparison);
    for (const auto& [title, names] : scopeChanges(digest.state, *digest.comparison))
        lines << title + ": " + names.join(", ");
    return titled(Tr::tr("Since %1").arg(runText(digest.comparison->earlier)), lines, static_cast<int>(lines.size()))
           + (digest.comparison->newSurvivors.empty()
                  ? QString()
                  : u'\n' + Tr::tr("New survivors") + ":\n"
                        + writeMutantLines(digest.state, digest.comparison->newSurvivors));
}

QString placeLines(const QString& title, const std::vector<Excerpt>& places)
{
    QString text;
    for (const Excerpt& place : places)
        text += indented(QString("%1:%2: %3").arg(place.file->path, QString::number(place.line), place.text()));
    return places.empty() ? text : u'\n' + title + ":\n" + text;
}

} // namespace

QString withoutControlCharacters(QString text)
{
    static const QRegularExpression control(R"([^\P{Cc}\n\t])");
    return text.remove(u'\r').replace(control, "�");
}

QString writeRunSummary(const RunState& state)
{
    return withoutControlCharacters(headline(state.info) + u'\n' + figures(state) + marksLine(state)
                                    + testsLeftOut(state, kMostListed) + weakTests(state, kMostListed)
                                    + firstSurvivors(state));
}

QString writeTextReport(const Digest& digest)
{
    const RunState& state = digest.state;
    QList<QStringList> rows{
        {Tr::tr("File"), Tr::tr("Open"), Tr::tr("Coverage"), Tr::tr("Mutation"), Tr::tr("Scope"), Tr::tr("EQS")}};
    for (const SourceFile& file : state.files) {
        const Counts counts = countFile(file);
        rows << QStringList{file.path,
                            QLocale().toString(counts.open()),
                            percentText(counts.coverage()),
                            percentText(counts.mutationScore()),
                            percentText(counts.scopeCoverage()),
                            eqsText(counts)};
    }
    QString notices;
    for (const QString& notice : state.info.notices)
        notices += u'\n' + notice + u'\n';
    return withoutControlCharacters(headline(state.info) + u'\n' + table(rows, false) + u'\n' + figures(state)
                                    + marksLine(state) + testsLeftOut(state, std::numeric_limits<int>::max())
                                    + weakTests(state, std::numeric_limits<int>::max()) + priorities(state)
                                    + changes(digest) + writeGateResults(state, digest.gateResults) + notices);
}

QString writeGateResults(const RunState& state, const std::vector<GateResult>& results)
{
    QString text;
    for (const GateResult& gate : results)
        text += u'\n' + gateText(gate.hasPassed, gate.text) + u'\n' + writeMutantLines(state, gate.culprits);
    return text;
}

QString writeHistory(const std::vector<TrendPoint>& history)
{
    QList<QStringList> rows{{Tr::tr("Run"), Tr::tr("Date"), Tr::tr("Commit"), Tr::tr("Open"), Tr::tr("Coverage"),
                             Tr::tr("Mutation"), Tr::tr("Scope"), Tr::tr("EQS"), QString()}};
    QHash<QString, const RunInfo*> before;
    for (const TrendPoint& point : history) {
        const Counts& counts = point.counts;
        QStringList remarks{point.run.tool, point.run.label, runRemark(point)};
        if (const RunInfo* last = point.isGap() ? nullptr : std::exchange(before[point.run.tool], &point.run);
            last && !areComparable(*last, point.run))
            remarks << Tr::tr("other settings from here on");
        remarks.removeAll(QString());
        rows << QStringList{QString::number(point.run.id),
                            point.run.started.toString("yyyy-MM-dd HH:mm"),
                            headText(point.run),
                            point.isGap() ? pointsText({}) : QLocale().toString(counts.open()),
                            percentText(counts.coverage()),
                            percentText(counts.mutationScore()),
                            percentText(counts.scopeCoverage()),
                            eqsFigure(counts),
                            remarks.join(" · ")};
    }
    return withoutControlCharacters(table(rows, true));
}

QString writeMutantLines(const RunState& state, const std::vector<MutantRef>& refs)
{
    QString text;
    std::map<int, LineIndex> lines;
    for (const MutantRef ref : refs) {
        const SourceFile& file = state.files[ref.file];
        const Mutant& mutant = state.mutant(ref);
        const Position place = positionsOf(file, lines.try_emplace(ref.file, file.text).first->second, mutant).first;
        QStringList notes{mutant.operatorName};
        if (const QString raw = rawStatusText(mutant.outcome); !raw.isEmpty())
            notes << Tr::tr("reported as %1").arg(raw);
        if (mutant.outcome.verdict == Verdict::Ignored && !mutant.outcome.reason.isEmpty())
            notes << Tr::tr("rule: %1").arg(mutant.outcome.reason.simplified());
        if (mutant.marking.mark)
            notes << standingName(mutant.standing());
        if (mutant.outcome.outOfDate)
            notes << Tr::tr("out of date");
        text += QString("%1:%2:%3: %4 %5 %6 (%7)\n")
                    .arg(file.path, QString::number(place.line), QString::number(place.column),
                         verdictName(mutant.outcome.verdict), mutant.id, changeText(file, mutant), notes.join(", "));
    }
    return withoutControlCharacters(text);
}

QString writeMarkList(const RunState& state)
{
    QString text;
    for (const PlacedMark& placed : std::views::reverse(state.marks)) {
        const Mark& mark = *placed.mark;
        text += placed.mutants.empty()
                    ? QString("%1: %2 %3 (%4)\n").arg(mark.path, mark.id, mark.change, standingName(Standing::ToReview))
                    : writeMutantLines(state, placed.mutants);
        text += indented(markText(mark) + u'\n' + markAdvice(state, placed));
    }
    return withoutControlCharacters(text);
}

QString writeMutantDetails(const RunState& state, MutantRef ref)
{
    const SourceFile& file = state.files[ref.file];
    const Mutant& mutant = state.mutant(ref);
    QString text = writeMutantLines(state, {ref}) + u'\n';
    const MutantDiff diff = diffOf(file, LineIndex(file.text), mutant);
    for (const MutantDiff::Line& line : diff.before)
        text += (diff.after.empty() ? "  " : "- ") + line.text + u'\n';
    for (const MutantDiff::Line& line : diff.after)
        text += "+ " + line.text + u'\n';

    if (const QString open = precisionText(file, mutant); !open.isEmpty())
        text += open + u'\n';
    const Explanation explanation = explain(file, mutant);
    text += u'\n' + explanation.heading + ":\n";
    for (const Explanation::Step& step : explanation.steps)
        text += indented(step.symbol() + u' ' + step.text);
    for (const QString& paragraph : {explanation.advice, explanation.hint, explanation.output})
        text += paragraph.isEmpty() ? QString() : indented(paragraph);
    if (!mutant.evidence.samples.isEmpty())
        text +=
            u'\n' + Tr::tr("Values seen (left, right):") + u'\n' + indented(samplesText(mutant.evidence).join("  ·  "));
    if (const PlacedMark* placed = placedMarkOf(state, ref))
        text +=
            u'\n' + Tr::tr("Mark:") + u'\n' + indented(markText(*placed->mark) + u'\n' + markAdvice(state, *placed));

    const std::vector<ReachingTest> tests = testsReaching(state, ref);
    if (!tests.empty())
        text += u'\n' + Tr::tr("Tests that reach it:") + u'\n';
    for (const ReachingTest& test : std::span(tests).first(std::min<size_t>(tests.size(), 2UL * kMostListed)))
        text += indented(test.isUnitTest ? Tr::tr("%1 (unit test)").arg(test.name) : test.name);
    if (const int more = static_cast<int>(tests.size()) - 2 * kMostListed; more > 0)
        text += indented(Tr::tr("and %Ln more", nullptr, more));
    return withoutControlCharacters(text);
}

QString writeReferences(const References& references)
{
    return withoutControlCharacters(placeLines(Tr::tr("Callers, by name"), references.callers)
                                    + placeLines(Tr::tr("Other uses of %1").arg(references.name), references.uses));
}

} // namespace mutalens
