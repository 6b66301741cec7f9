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
    const int judged = counts.detected() + counts.undetected();
    const QString text =
        judged == 0 ? Tr::tr("no mutant judged") : Tr::tr("%L1 of %L2 detected").arg(counts.detected()).arg(judged);
    return counts[Verdict::Pending] > 0 ? Tr::tr("%1, %L2 pending").arg(text).arg(counts[Verdict::Pending]) : text;
}

} // namespace

QString verdictLabel(Verdict verdict)
{
    const QStringList labels{Tr::tr("Pending"),       Tr::tr("Killed"),      Tr::tr("Timeout"),
                             Tr::tr("Survived"),      Tr::tr("Not covered"), Tr::tr("Compile error"),
                             Tr::tr("Harness error"), Tr::tr("Ignored")};
    return labels[static_cast<int>(verdict)];
}

QString verdictSymbol(Verdict verdict)
{
    return QStringView(u"·✓∞●○×!–")[static_cast<int>(verdict)];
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
    const QString count = Tr::tr("Testing %L1 of %L2").arg(progress.done).arg(progress.total);
    return progress.secondsLeft ? Tr::tr("%1 · %2 left").arg(count, durationText(*progress.secondsLeft)) : count;
}

std::array<Factor, 3> factorsOf(const Counts& counts)
{
    const QString untraced = Tr::tr("not measured: needs tests that run under pytest");
    return {
        Factor{Tr::tr("Line coverage"), counts.coverage(),
               counts.untracedFiles > 0 ? untraced
                                        : Tr::tr("%L1 of %Ln line(s)", nullptr, counts.lines).arg(counts.coveredLines)},
        Factor{Tr::tr("Mutation score"), counts.mutationScore(), describeDetection(counts)},
        Factor{Tr::tr("Scope coverage"), counts.scopeCoverage(),
               counts.untracedFiles > 0
                   ? untraced
                   : Tr::tr("%L1 of %Ln public method(s)", nullptr, counts.publicMethods).arg(counts.methodsInScope)}};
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
    if (counts[Verdict::RuntimeError] > 0)
        parts << Tr::tr("%Ln harness error(s)", nullptr, counts[Verdict::RuntimeError]);
    return parts.join(", ");
}

QString headText(const RunInfo& info)
{
    constexpr int kShortCommit = 7;
    return info.branch + (info.branch.isEmpty() || info.commit.isEmpty() ? "" : " · ") + info.commit.left(kShortCommit);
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
    if (method.kind == Method::Kind::Constructor)
        return Tr::tr("constructor");
    return method.kind == Method::Kind::Private ? Tr::tr("private") : Tr::tr("no code to cover");
}

} // namespace mutalens
