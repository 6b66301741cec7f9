#include "core/triage/wording.h"

#include "core/base/tr.h"

#include <QLocale>

namespace mutalens {
namespace {

constexpr QStringView kDash = u"–";

QString listLines(const std::vector<int>& lines)
{
    constexpr int kMostListed = 4;
    QStringList numbers;
    for (const int line : lines)
        numbers << QString::number(line);
    return numbers.mid(0, kMostListed).join(", ") + (numbers.size() > kMostListed ? "…" : "");
}

QString describeDetection(const Counts& counts)
{
    const int judged = counts.scored();
    const QString text =
        judged == 0 ? Tr::tr("no mutant judged") : Tr::tr("%L1 of %L2 detected").arg(counts.detected()).arg(judged);
    if (counts[Verdict::Pending] > 0)
        return Tr::tr("%1, %L2 pending").arg(text).arg(counts[Verdict::Pending]);
    return counts.equivalent > 0 ? Tr::tr("%1, %2 without marks").arg(text, percentText(counts.scoreWithoutMarks()))
                                 : text;
}

QString toolScoreText(const RunInfo& info, const Counts& counts)
{
    const auto tenths = [](Ratio ratio) { return QLocale().toString(ratio.value_or(-1) * 100, 'f', 1); };
    if (!info.toolScore || tenths(info.toolScore) == tenths(counts.scoreWithoutMarks()))
        return {};
    return Tr::tr("%1 says %2%").arg(info.tool, tenths(info.toolScore));
}

} // namespace

QString verdictLabel(Verdict verdict)
{
    const QStringList labels{Tr::tr("Pending"),       Tr::tr("Killed"),      Tr::tr("Timeout"),
                             Tr::tr("Survived"),      Tr::tr("Not covered"), Tr::tr("Compile error"),
                             Tr::tr("Runtime error"), Tr::tr("Ignored"),     Tr::tr("Unknown status")};
    return labels[static_cast<int>(verdict)];
}

QString verdictSymbol(Verdict verdict)
{
    return QStringView(u"·✓∞●○×!–¿")[static_cast<int>(verdict)];
}

QString standingLabel(Standing standing)
{
    const QStringList labels{Tr::tr("Equivalent"), Tr::tr("Accepted"),     Tr::tr("Needs test"),
                             Tr::tr("To review"),  Tr::tr("Contradicted"), Tr::tr("Unmarked")};
    return labels[static_cast<int>(standing)];
}

QString standingSymbol(Standing standing)
{
    return QStringView(u"≡◇⚑?≠ ")[static_cast<int>(standing)];
}

Status statusOf(const Mutant& mutant)
{
    const Standing standing = mutant.standing();
    const bool matters =
        standing == Standing::Contradicted || (standing != Standing::Unmarked && isUndetected(mutant.outcome.verdict));
    return matters ? Status(standing) : Status(mutant.outcome.verdict);
}

QString statusLabel(Status status)
{
    return status.index() == 0 ? standingLabel(std::get<Standing>(status)) : verdictLabel(std::get<Verdict>(status));
}

QString statusSymbol(Status status)
{
    return status.index() == 0 ? standingSymbol(std::get<Standing>(status)) : verdictSymbol(std::get<Verdict>(status));
}

QString markText(const Mark& mark)
{
    const QString signature = Tr::tr("%1 by %2, %3")
                                  .arg(standingLabel(standingOf(mark.kind)), mark.author,
                                       mark.date.toLocalTime().date().toString(Qt::ISODate));
    return mark.reason.isEmpty() ? signature : signature + ": " + mark.reason;
}

QString markAdvice(const RunState& state, const PlacedMark& placed)
{
    if (state.standingOf(placed) == Standing::Contradicted)
        return Tr::tr("A test detects this mutant, so it is not equivalent, and the kill counts. Remove the mark.");
    if (placed.isCertain)
        return {};
    if (placed.mutants.empty())
        return Tr::tr("Its mutant is not in the code of the last run.");
    if (placed.mutants.size() > 1)
        return Tr::tr("It could be meant for any of %Ln mutant(s). It counts again once it is confirmed on one.",
                      nullptr, static_cast<int>(placed.mutants.size()));
    const MutantRef ref = placed.mutants.front();
    if (state.mutant(ref).anchor.code != placed.mark->anchor.code)
        return Tr::tr("The code has changed since. The mark counts again once it is confirmed.");
    return state.mutant(ref).symbol != placed.mark->symbol || state.files[ref.file].path != placed.mark->path
               ? Tr::tr("This is the same code in another place, but it may be another method. The mark counts again "
                        "once it is confirmed.")
               : Tr::tr("The same code is there more than once, or has a second mark. The mark counts again once it is "
                        "confirmed.");
}

QString marksText(const RunState& state)
{
    QStringList parts;
    for (const Standing standing : kStandings) {
        if (const int count = countMarks(state, standing); count > 0)
            parts << standingLabel(standing) + u' ' + QLocale().toString(count);
    }
    return parts.join(" · ");
}

QString pointsText(Ratio ratio)
{
    if (!ratio)
        return kDash.toString();
    const int points = qRound(*ratio * 100);
    return QLocale().toString(*ratio > 0 && *ratio < 1 ? std::clamp(points, 1, 99) : points);
}

QString percentText(Ratio ratio)
{
    return ratio ? Tr::tr("%1%").arg(pointsText(ratio)) : kDash.toString();
}

QString eqsText(const Counts& counts)
{
    if (!counts.isEqsApplicable())
        return Tr::tr("not applicable");
    return counts.eqs() || !counts.eqsCeiling() ? pointsText(counts.eqs())
                                                : Tr::tr("at most %1").arg(pointsText(counts.eqsCeiling()));
}

QString eqsFigure(const Counts& counts)
{
    const bool isCeiling = !counts.eqs() && counts.foreignFiles > 0 && counts.isEqsApplicable() && counts.eqsCeiling();
    return isCeiling ? "≤" + pointsText(counts.eqsCeiling()) : pointsText(counts.eqs());
}

QString runDurationText(const RunInfo& info)
{
    if (!info.seconds)
        return Tr::tr("not finished");
    return *info.seconds == 0 && !info.tool.isEmpty() ? QString() : Tr::tr("took %1").arg(durationText(*info.seconds));
}

QString eqsDetail(const Counts& counts)
{
    if (!counts.isComplete())
        return incompletenessText(counts);
    const QString open = Tr::tr("%Ln open mutant(s)", nullptr, counts.open());
    return counts.equivalent > 0 && counts.eqs()
               ? Tr::tr("%1, %2 without marks").arg(open, pointsText(counts.eqsWithoutMarks()))
               : open;
}

QString trendText(Ratio change)
{
    const int tenths = qRound(change.value_or(0) * 1000);
    return tenths == 0 ? QString() : (tenths > 0 ? "▲ " : "▼ ") + QLocale().toString(std::abs(tenths) / 10.0, 'f', 1);
}

QString gainText(double change)
{
    const double points = std::abs(change) * 100;
    return (change < 0 ? "−" : "+") + QLocale().toString(points, 'f', points < 0.01 ? 3 : points < 0.1 ? 2 : 1);
}

QString gateText(bool hasPassed, const QString& finding)
{
    return (hasPassed ? Tr::tr("✓ Gate passed: %1") : Tr::tr("✕ Gate failed: %1")).arg(finding);
}

QString hotSpotText(const HotSpot& spot)
{
    const QString open = Tr::tr("%L1 open").arg(spot.open);
    return spot.commits == 0 ? open : open + " · " + Tr::tr("%Ln commit(s)", nullptr, spot.commits);
}

QString visibilityText(const Method& method)
{
    return QStringList{Tr::tr("public"), Tr::tr("private"), Tr::tr("constructor"), Tr::tr("stub"), Tr::tr("unknown")}
        .value(static_cast<int>(method.kind));
}

QString runRemark(const TrendPoint& point)
{
    if (point.isGap())
        return Tr::tr("could not be measured: %1").arg(point.run.failure.section(u'\n', 0, 0).section(". ", 0, 0));
    if (!point.run.seconds)
        return Tr::tr("not finished");
    if (!point.counts.isComplete())
        return incompletenessText(point.counts);
    return QStringList{QString(), Tr::tr("partial"), Tr::tr("backfilled")}.value(static_cast<int>(point.run.kind));
}

QString durationText(double seconds)
{
    const int whole = std::max(1, qRound(seconds));
    if (whole < 100)
        return Tr::tr("%L1 s").arg(whole);
    const int minutes = qRound(seconds / 60);
    return minutes < 100 ? Tr::tr("%L1 min").arg(minutes) : Tr::tr("%L1 h %L2 min").arg(minutes / 60).arg(minutes % 60);
}

QString progressText(const Progress& progress)
{
    const QString count =
        (progress.heading.isEmpty() ? QString() : progress.heading + ": ")
        + (progress.activity.isEmpty()
               ? Tr::tr("Testing %L1 of %L2").arg(progress.done).arg(progress.total)
               : progress.activity + u' ' + percentText(static_cast<double>(progress.done) / progress.total));
    return progress.secondsLeft ? Tr::tr("%1 · %2 left").arg(count, durationText(*progress.secondsLeft)) : count;
}

std::array<Factor, 3> factorsOf(const Counts& counts)
{
    const bool isForeign = counts.foreignFiles > 0;
    const QString untraced = isForeign ? Tr::tr("not measured: needs our own trace")
                                       : Tr::tr("not measured: needs a test framework that Mutalens can trace");
    const QString uncovered = isForeign ? Tr::tr("not measured: import a coverage file") : untraced;
    return {
        Factor{Tr::tr("Line coverage"), counts.coverage(),
               counts.filesWithoutCoverage > 0
                   ? uncovered
                   : Tr::tr("%L1 of %Ln line(s)", nullptr, counts.lines).arg(counts.coveredLines),
               &Counts::coverage},
        Factor{Tr::tr("Mutation score"), counts.mutationScore(), describeDetection(counts), &Counts::mutationScore},
        Factor{Tr::tr("Scope coverage"), counts.scopeCoverage(),
               counts.untracedFiles > 0
                   ? untraced
                   : Tr::tr("%L1 of %Ln public method(s)", nullptr, counts.publicMethods).arg(counts.methodsInScope),
               &Counts::scopeCoverage}};
}

QString productText(const Counts& counts)
{
    return Tr::tr("coverage %1 × mutation %2 × scope %3 =")
        .arg(pointsText(counts.coverage()), pointsText(counts.mutationScore()), pointsText(counts.scopeCoverage()));
}

QString incompletenessText(const Counts& counts)
{
    QStringList parts;
    if (counts[Verdict::Pending] > 0)
        parts << Tr::tr("%Ln mutant(s) pending", nullptr, counts[Verdict::Pending]);
    if (counts.outOfDate > 0)
        parts << Tr::tr("%Ln verdict(s) out of date", nullptr, counts.outOfDate);
    if (counts.harnessErrors() > 0)
        parts << Tr::tr("%Ln harness error(s)", nullptr, counts.harnessErrors());
    return parts.join(", ");
}

QString headText(const RunInfo& info)
{
    constexpr int kShortCommit = 7;
    return info.branch + (info.branch.isEmpty() || info.commit.isEmpty() ? "" : " · ") + info.commit.left(kShortCommit);
}

QString runText(const RunInfo& info)
{
    QStringList parts{Tr::tr("Run %1").arg(info.id), info.tool, info.started.toString("yyyy-MM-dd HH:mm"),
                      headText(info), info.label};
    parts.removeAll(QString());
    return parts.join(" · ");
}

QString rawStatusText(const Outcome& outcome)
{
    return outcome.verdict != Verdict::Unknown && parseVerdict(outcome.rawStatus) == outcome.verdict
               ? QString()
               : outcome.rawStatus;
}

std::array<Factor, 3> factorsOf(const RunInfo& info, const Counts& counts)
{
    std::array<Factor, 3> factors = factorsOf(counts);
    if (const QString theirs = toolScoreText(info, counts); !theirs.isEmpty())
        factors[1].detail += ", " + theirs;
    return factors;
}

QString leftOutReason(const TestCase& test)
{
    return test.state == TestCase::State::Flaky ? Tr::tr("flaky") : Tr::tr("already fails");
}

QString leftOutText(const TestCase& test)
{
    return QString("%1 (%2): %3").arg(test.name, leftOutReason(test), test.message.section(u'\n', 0, 0));
}

QString scopeText(const Method& method, const MethodScore& score)
{
    switch (score.scope) {
    case MethodScore::Scope::InScope:
        return Tr::tr("in scope");
    case MethodScore::Scope::LinesMissed:
        return Tr::tr("unit tests miss line(s) %1", nullptr, static_cast<int>(score.missedLines.size()))
            .arg(listLines(score.missedLines));
    case MethodScore::Scope::OnlyIndirectly:
        return Tr::tr("only reached indirectly");
    case MethodScore::Scope::NeverRun:
        return Tr::tr("never run");
    case MethodScore::Scope::NotMeasured:
        return Tr::tr("not measured");
    case MethodScore::Scope::NotPublic:
        break;
    }
    return method.kind == Method::Kind::Private || method.kind == Method::Kind::Constructor
               ? visibilityText(method)
               : Tr::tr("no code to cover");
}

} // namespace mutalens
