#include "core/formats/htmlreport.h"

#include "core/base/files.h"
#include "core/base/tr.h"
#include "core/formats/svgcharts.h"
#include "core/git/churn.h"
#include "core/scoring/testscores.h"
#include "core/triage/mutantview.h"
#include "core/triage/wording.h"

#include <QLocale>

#include <ranges>

namespace mutalens {
namespace {

constexpr int kMostInCard = 8;
constexpr size_t kMostOnPage = 2000;
constexpr size_t kMostLinesOfDiff = 6;

/// The only way that text gets into the page, so none of it can become markup.
QString tag(const char* name, const char* style, const QString& text)
{
    return QString("<%1 class='%2'>%3</%1>").arg(name, style, text.toHtmlEscaped());
}

QString card(const QString& title, const QString& html, const char* style = "")
{
    return QString("<section class='card %1'>").arg(style) + tag("h2", "", title) + html + "</section>";
}

QString fileLink(int file, const QString& text)
{
    return QString("<a href='#file%1'>").arg(file) + text.toHtmlEscaped() + "</a>";
}

/// Each pair is markup and a remark.
QString listCard(const QString& title, const QList<std::pair<QString, QString>>& rows, const QString& note = {})
{
    QString html;
    for (const auto& [subject, remark] : rows.mid(0, kMostInCard))
        html += "<li>" + subject + tag("span", "muted", remark) + "</li>";
    return card(title,
                (rows.isEmpty() && note.isEmpty() ? tag("p", "muted", Tr::tr("None found")) : "<ul>" + html + "</ul>")
                    + (note.isEmpty() ? QString() : tag("p", "muted", note)));
}

QString figureCards(const Digest& digest)
{
    QString html;
    for (const auto& [name, figure, change, detail] : digest.figures())
        html += card(name, "<p>" + tag("b", "figure", figure)
                               + tag("span", change.startsWith(u'▲') ? "good" : "bad", change) + "</p>"
                               + tag("p", "muted", detail));
    QString notes;
    if (const Counts counts = countPath(digest.state); !counts.isComplete())
        notes += tag("p", "bad", Tr::tr("Not complete: %1. A full run settles them.").arg(incompletenessText(counts)));
    for (const GateResult& gate : digest.gateResults)
        notes += tag("p", gate.hasPassed ? "good" : "bad", gateText(gate.hasPassed, gate.text));
    return "<div class='row'>" + html + "</div>" + notes;
}

QString chartCards(const Digest& digest)
{
    const std::vector<HotSpot> spots = hotSpots(digest.state);
    const bool hasChurn = digest.state.churn.source != Churn::Source::None;
    QString ranked;
    for (const HotSpot& spot : spots | std::views::take(hasChurn ? 3 : kMostInCard))
        ranked += "<li>" + fileLink(spot.file, digest.state.files[spot.file].path)
                  + tag("span", "muted", hotSpotText(spot)) + "</li>";
    return "<div class='row'>"
           + card(Tr::tr("Trend"),
                  trendSvg(digest.trend, digest.gates.minEqs)
                      + (digest.trend.size() < 2 ? tag("p", "muted", Tr::tr("Each complete run adds a point here."))
                                                 : QString()),
                  "wide")
           + card(Tr::tr("Hot spots · open mutants against commits, %L1 days").arg(kChurnDays),
                  (hasChurn ? hotSpotSvg(digest.state, spots) : QString()) + "<ul>" + ranked + "</ul>"
                      + tag("p", "muted", churnCaveat(digest.state.churn)))
           + "</div>";
}

QString listCards(const Digest& digest)
{
    const RunState& state = digest.state;
    QList<std::pair<QString, QString>> steps;
    for (const NextStep& step : nextSteps(state))
        steps.append({fileLink(step.file, step.title), step.action + " · " + gainText(step.gain)});
    QList<std::pair<QString, QString>> changes;
    for (const QString& change : digest.comparison ? describeChanges(*digest.comparison) : QStringList())
        changes.append({tag("span", "", change), {}});
    for (const auto& [title, names] :
         digest.comparison ? scopeChanges(state, *digest.comparison) : QList<std::pair<QString, QStringList>>())
        changes.append({tag("span", "", title), names.join(", ")});
    QList<std::pair<QString, QString>> weak;
    for (const auto& [file, method] : pseudoTestedMethods(state))
        weak.append({fileLink(file, state.files[file].methods[method].qualifiedName()), Tr::tr("pseudo-tested")});
    const std::vector<TestScore> scores = scoreTests(state);
    for (size_t test = 0; test < scores.size(); ++test) {
        if (state.tests[test].isLeftOut() || scores[test].worth == TestScore::Worth::KillsNothing)
            weak.append({tag("span", "", state.tests[test].name), testRemark(state.tests[test], scores[test])});
    }
    return "<div class='row'>" + listCard(Tr::tr("Best next steps · EQS gained"), steps)
           + (digest.comparison
                  ? listCard(Tr::tr("Since %1").arg(runText(digest.comparison->earlier)), changes)
                  : listCard(Tr::tr("Since the last run"), {}, Tr::tr("There is no earlier run to compare with.")))
           + listCard(Tr::tr("Tests that prove little"), weak,
                      weak.size() > kMostInCard
                          ? Tr::tr("and %Ln more", nullptr, static_cast<int>(weak.size()) - kMostInCard)
                          : QString())
           + "</div>";
}

QString diffLines(const std::vector<MutantDiff::Line>& lines, const char* name, const char* sign)
{
    constexpr int kLongestLine = 300;
    QString html;
    for (const MutantDiff::Line& line : lines | std::views::take(kMostLinesOfDiff)) {
        html += QString("<%1>%2 ").arg(name, sign)
                + line.text.left(line.changeBegin).right(kLongestLine).toHtmlEscaped()
                + tag("b", "", line.text.mid(line.changeBegin, line.changeEnd - line.changeBegin).left(kLongestLine))
                + line.text.mid(line.changeEnd, kLongestLine).toHtmlEscaped() + QString("</%1>").arg(name);
    }
    return html + (lines.size() > kMostLinesOfDiff ? QString("<%1>  …</%1>").arg(name) : QString());
}

QString mutantBlock(const SourceFile& file, const LineIndex& lines, const Mutant& mutant)
{
    const MutantDiff diff = diffOf(file, lines, mutant);
    QStringList heading{
        Tr::tr("line %1").arg(mutant.line),         mutant.symbol, mutant.operatorName, mutant.description,
        mutant.isNew() ? Tr::tr("new") : QString(), mutant.id};
    heading.removeAll(QString());
    return "<article><p>"
           + tag("b", "bad", statusSymbol(statusOf(mutant)) + u' ' + statusLabel(statusOf(mutant)) + u' ')
           + tag("span", "muted", heading.join(" · ")) + "</p><pre>" + diffLines(diff.before, "del", "−")
           + diffLines(diff.after, "ins", "+") + "</pre>"
           + tag("p", "", mutant.marking.mark ? markText(*mutant.marking.mark) : explain(file, mutant).advice)
           + "</article>";
}

QString fileCards(const Digest& digest)
{
    const RunState& state = digest.state;
    std::vector<MutantRef> shown = digest.openMutants();
    const int left = static_cast<int>(shown.size()) - static_cast<int>(kMostOnPage);
    shown.resize(std::min(shown.size(), kMostOnPage));
    std::ranges::sort(shown);
    const auto cells = [](const QStringList& texts) {
        QString html;
        for (const QString& text : texts)
            html += tag("span", "", text);
        return html;
    };
    QString html = "<div class='columns muted'>"
                   + cells({Tr::tr("File"), Tr::tr("Open"), Tr::tr("Coverage"), Tr::tr("Mutation"), Tr::tr("Scope"),
                            Tr::tr("EQS")})
                   + "</div>";
    for (int index = 0; index < std::ssize(state.files); ++index) {
        const SourceFile& file = state.files[index];
        const Counts counts = countFile(file);
        const LineIndex lines(file.text);
        html += "<details><summary class='columns'>"
                + cells({file.path, QLocale().toString(counts.open()), percentText(counts.coverage()),
                         percentText(counts.mutationScore()), percentText(counts.scopeCoverage()),
                         pointsText(counts.eqs())})
                + QString("</summary><div id='file%1'>").arg(index)
                + (counts.open() == 0 ? tag("p", "muted", Tr::tr("Nothing is open here.")) : QString());
        for (const MutantRef ref : std::ranges::equal_range(shown, index, {}, &MutantRef::file))
            html += mutantBlock(file, lines, state.mutant(ref));
        html += "</div></details>";
    }
    if (left > 0)
        html += tag(
            "p", "muted",
            Tr::tr("The page has the %L1 most useful open mutants, and leaves out %L2.").arg(kMostOnPage).arg(left));
    QString marks;
    for (const PlacedMark& placed : state.marks | std::views::reverse | std::views::take(kMostOnPage))
        marks += "<li>" + tag("span", "", markText(*placed.mark) + u' ' + markAdvice(state, placed))
                 + tag("span", "muted", placed.mark->path + " · " + placed.mark->change) + "</li>";
    return card(Tr::tr("Files and their open mutants"), html)
           + (marks.isEmpty() ? QString() : card(Tr::tr("Marks"), "<ul>" + marks + "</ul>"));
}

} // namespace

QString writeHtmlReport(const Digest& digest)
{
    return "<!doctype html>\n<html lang='" + QLocale().bcp47Name()
           + "'><head><meta charset='utf-8'><meta name='viewport' content='width=device-width'>"
             "<meta http-equiv='Content-Security-Policy' content=\"default-src 'none'; style-src "
             "'unsafe-inline'\"><title>"
           + digest.projectName.toHtmlEscaped() + " – Mutalens</title><style>"
           + QString::fromUtf8(readFile(":/reports/page.css")) + "</style></head><body><header>"
           + tag("h1", "", digest.projectName) + tag("span", "muted", runText(digest.state.info)) + "</header>"
           + figureCards(digest) + chartCards(digest) + listCards(digest) + fileCards(digest)
           + tag("footer", "muted",
                 Tr::tr("EQS is line coverage × mutation score × scope coverage. Made by Mutalens %1.")
                     .arg(MUTALENS_VERSION))
           + "</body></html>\n";
}

} // namespace mutalens
