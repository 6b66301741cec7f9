#include "ui/triage/detailpane.h"

#include "core/base/tr.h"
#include "core/triage/wording.h"
#include "ui/common/theme.h"

#include <QEvent>

#include <span>

namespace mutalens {
namespace {

constexpr size_t kMostDiffLines = 8;
constexpr size_t kMostTests = 30;

/// The only way that text gets into the page, so none of it can become markup.
QString element(const char* tag, const char* style, const QString& text)
{
    return QString("<%1 class='%2'>%3</%1>").arg(tag, style, text.toHtmlEscaped());
}

QString section(const QString& title)
{
    return element("p", "section", QLocale().toUpper(title));
}

QString diffRows(const std::vector<MutantDiff::Line>& lines, const char* sign, const char* style, qsizetype indent)
{
    QString rows;
    for (const MutantDiff::Line& line : std::span(lines).first(std::min(lines.size(), kMostDiffLines))) {
        const qsizetype start = QStringView(line.text).left(indent).trimmed().isEmpty() ? indent : 0;
        const qsizetype begin = std::max<qsizetype>(start, line.changeBegin);
        const qsizetype end = std::max<qsizetype>(begin, line.changeEnd);
        rows += QString("<tr><td class='%1' width='18'>%2</td><td class='%1'>").arg(style, sign)
                + element("span", "", line.text.mid(start, begin - start))
                + element("b", "", line.text.mid(begin, end - begin)) + element("span", "", line.text.mid(end))
                + "</td></tr>";
    }
    if (const auto more = static_cast<int>(lines.size() - kMostDiffLines); more > 0)
        rows += "<tr>" + element("td", style, {}) + element("td", style, Tr::tr("and %Ln more line(s)", nullptr, more))
                + "</tr>";
    return rows;
}

QString diffTable(const SourceFile& file, const Mutant& mutant)
{
    const MutantDiff diff = diffOf(file, LineIndex(file.text), mutant);
    const QString& first = diff.before.front().text;
    const qsizetype indent = first.indexOf(first.trimmed());
    return "<table width='100%' cellspacing='0' cellpadding='4' style='margin-top: 12px'>"
           + diffRows(diff.before, "−", "before", indent)
           + diffRows(diff.after, "+", isUndetected(mutant.outcome.verdict) ? "after" : "harmless", indent)
           + "</table>";
}

QString explanationPart(const Explanation& explanation)
{
    QString html = section(explanation.heading);
    for (const Explanation::Step& step : explanation.steps) {
        const auto answer = static_cast<size_t>(step.answer);
        html += "<p class='step'>" + element("span", std::array{"good", "Survived", "muted"}.at(answer), step.symbol())
                + "&nbsp;&nbsp;" + element("span", std::array{"", "strong", "muted"}.at(answer), step.text) + "</p>";
    }
    if (!explanation.advice.isEmpty())
        html += element("p", "advice", explanation.advice);
    if (!explanation.output.isEmpty())
        html += "<table width='100%' cellspacing='0' cellpadding='6'><tr>" + element("td", "before", explanation.output)
                + "</tr></table>";
    return html;
}

QString samplesPart(const QStringList& samples)
{
    QStringList chips;
    for (const QString& sample : samples)
        chips << element("span", "sample", u' ' + sample + u' ');
    return samples.isEmpty()
               ? QString()
               : section(Tr::tr("Values seen · left, right")) + "<p class='samples'>" + chips.join("&nbsp; ") + "</p>";
}

QString testsPart(const std::vector<ReachingTest>& tests)
{
    QString rows;
    QString file;
    for (const ReachingTest& test : std::span(tests).first(std::min(tests.size(), kMostTests))) {
        if (const QString path = test.name.section("::", 0, 0); std::exchange(file, path) != path && path != test.name)
            rows += "<tr>" + element("td", "file", path) + "</tr>";
        rows += "<tr>" + element("td", "test", test.name.section("::", test.name.contains("::") ? 1 : 0))
                + "<td align='right'>" + element("span", "kind", test.isUnitTest ? Tr::tr("unit") : Tr::tr("indirect"))
                + "</td></tr>";
    }
    if (const auto more = static_cast<int>(tests.size() - kMostTests); more > 0)
        rows += "<tr>" + element("td", "muted", Tr::tr("and %Ln more", nullptr, more)) + "</tr>";
    return tests.empty() ? QString()
                         : section(Tr::tr("Tests that reach it"))
                               + "<table width='100%' cellspacing='0' style='margin-top: 6px'>" + rows + "</table>";
}

QString pageStyle()
{
    const Theme& colours = theme();
    QString style = QString(R"(
        p { margin: 0; }
        .headline { font-size: 15px; }
        .section { color: %1; font-size: 11px; font-weight: 700; margin-top: 22px; margin-bottom: 8px; }
        .step { margin-bottom: 7px; }
        .advice { margin-top: 4px; margin-bottom: 8px; line-height: 125%; }
        .samples { line-height: 150%; }
        .muted, .kind { color: %1; }
        .test { padding-bottom: 7px; padding-right: 10px; }
        .file { color: %1; font-size: 11px; padding-bottom: 3px; }
        .kind { font-size: 12px; white-space: pre; }
        .strong { font-weight: 700; }
        .good { color: %2; }
        .before, .after, .harmless, .sample { font-family: "%3"; font-size: 12px; white-space: pre-wrap; background-color: %4; }
        .sample { white-space: pre; }
        .after { background-color: %5; }
        .harmless { background-color: %6; })")
                        .arg(colours.muted.name(), colours.good.name(), QFontInfo(codeFont()).family(),
                             colours.chip.name(), colours.dangerTint.name(), colours.accentTint.name());
    for (const Verdict verdict : kVerdicts)
        style +=
            QString(".%1 { color: %2; font-weight: 700; }").arg(verdictName(verdict), colours.colourOf(verdict).name());
    return style;
}

} // namespace

DetailPane::DetailPane()
{
    setAccessibleName(Tr::tr("Selected mutant"));
    setFrameShape(QFrame::NoFrame);
    setWordWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    document()->setDocumentMargin(13);
}

void DetailPane::showMutant(const RunState& state, MutantRef ref)
{
    const SourceFile& file = state.files[ref.file];
    const Mutant& mutant = state.mutant(ref);
    const Verdict verdict = mutant.outcome.verdict;
    const QString remarks =
        " · " + mutant.operatorName + (mutant.outcome.outOfDate ? " · " + Tr::tr("out of date") : QString());
    present("<p class='headline'>"
            + element("span", qPrintable(verdictName(verdict)), verdictSymbol(verdict) + u' ' + verdictLabel(verdict))
            + element("span", "muted", remarks) + "</p>" + diffTable(file, mutant)
            + explanationPart(explain(file, mutant)) + samplesPart(mutant.evidence.samples)
            + testsPart(testsReaching(state, ref)) + section(Tr::tr("Id")) + element("p", "muted", mutant.id));
}

void DetailPane::showHint(const QString& hint)
{
    present(element("p", "muted", hint));
}

void DetailPane::changeEvent(QEvent* event)
{
    QTextBrowser::changeEvent(event);
    if (event->type() == QEvent::StyleChange)
        present(std::exchange(m_html, {}));
}

void DetailPane::present(const QString& html)
{
    if (std::exchange(m_html, html) == html)
        return;
    document()->setDefaultStyleSheet(pageStyle());
    setHtml(html);
    // A style sheet cannot switch ligatures off.
    QTextCharFormat unjoined;
    unjoined.setFontStyleStrategy(codeFont().styleStrategy());
    QTextCursor all(document());
    all.select(QTextCursor::Document);
    all.mergeCharFormat(unjoined);
}

} // namespace mutalens
