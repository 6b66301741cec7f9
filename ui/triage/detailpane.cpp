#include "ui/triage/detailpane.h"

#include "core/base/tr.h"
#include "core/triage/mutantview.h"
#include "ui/common/theme.h"
#include "ui/triage/relatedcode.h"

#include <QEvent>
#include <QScrollBar>

#include <span>

namespace mutalens {
namespace {

constexpr size_t kMostDiffLines = 8;
constexpr int kFewPlaces = 4;
constexpr int kMostPlaces = 200;

/// The only way that text gets into the page, so none of it can become markup.
QString element(const char* tag, const char* style, const QString& text)
{
    return QString("<%1 class='%2'>%3</%1>").arg(tag, style, text.toHtmlEscaped());
}

/// What stands between backticks is set as code.
QString prose(const QString& text)
{
    QString html;
    for (bool isCode = false; const QString& part : text.split(u'`'))
        html += element("span", std::exchange(isCode, !isCode) ? "code" : "", part);
    return "<p class='advice'>" + html + "</p>";
}

QString box(const char* style, const QString& html)
{
    return QString("<table width='100%' cellspacing='0' cellpadding='7' style='margin-top: 10px'><tr><td "
                   "class='%1'>%2</td></tr></table>")
        .arg(style, html);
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
    const QString words =
        mutant.description.isEmpty() ? QString() : box("mark", element("span", "", mutant.description));
    const QString open = precisionText(file, mutant);
    QString remarks = words + (open.isEmpty() ? open : element("p", "caveat", open));
    if (diff.before.empty())
        return remarks;
    const QString& first = diff.before.front().text;
    const qsizetype indent = first.indexOf(first.trimmed());
    return "<table width='100%' cellspacing='0' cellpadding='4' style='margin-top: 12px'>"
           + diffRows(diff.before, diff.after.empty() ? "" : "−", "before", indent)
           + diffRows(diff.after, "+", isUndetected(mutant.outcome.verdict) ? "after" : "harmless", indent) + "</table>"
           + remarks;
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
    if (!explanation.hint.isEmpty())
        html += prose(explanation.hint);
    return explanation.output.isEmpty() ? html : html + box("before", element("span", "", explanation.output));
}

QString markPart(const RunState& state, MutantRef ref)
{
    const PlacedMark* placed = placedMarkOf(state, ref);
    if (!placed)
        return {};
    const Standing standing = state.mutant(ref).standing();
    const QString advice = markAdvice(state, *placed);
    QString html =
        element("span", qPrintable(standingName(standing)),
                standingSymbol(standing) + u' ' + (advice.isEmpty() ? QString() : standingLabel(standing) + ". "))
        + element("span", "", markText(*placed->mark));
    if (!advice.isEmpty())
        html += element("p", "advice", advice);
    if (standing == Standing::ToReview)
        html += element("p", "muted",
                        Tr::tr("It was made on “%1” in %2:")
                            .arg(placed->mark->change,
                                 placed->mark->symbol.isEmpty() ? placed->mark->path : placed->mark->symbol))
                + element("p", "code", placed->mark->line);
    return box(advice.isEmpty() ? "mark" : "doubt", html);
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

struct Link {
    QString text;
    QString remark;
    /// For a second line.
    QString code;
};

/// The links are numbered from `first` on. A long list shows its start and the one that is open.
QString linksPart(const QString& title, const std::vector<Link>& links, int first, int open, int most)
{
    QString rows;
    int hidden = 0;
    for (int place = first; const Link& link : links) {
        if (place - first < most || place == open) {
            const char* row = place == open ? "open" : "";
            rows += QString("<tr><td class='%1'><a href='#%2'>%3</a></td><td class='%1' align='right'>%4</td></tr>")
                        .arg(row, QString::number(place), element("span", "", link.text),
                             element("span", "kind", link.remark));
            if (!link.code.isEmpty())
                rows += QString("<tr><td class='%1' colspan='2' style='padding-top: 0'>%2</td></tr>")
                            .arg(row, element("span", "code", link.code));
        } else {
            ++hidden;
        }
        ++place;
    }
    if (hidden > 0)
        rows += "<tr><td><a href='#all'>" + element("span", "muted", Tr::tr("and %Ln more", nullptr, hidden))
                + "</a></td></tr>";
    return links.empty()
               ? QString()
               : section(title) + "<table width='100%' cellspacing='0' cellpadding='3' style='margin-top: 4px'>" + rows
                     + "</table>";
}

std::vector<Link> linksTo(const std::vector<Excerpt>& places, int width)
{
    const QFontMetrics code(codeFont(-1));
    const QFontMetrics small(smallFont());
    std::vector<Link> links;
    for (const Excerpt& place : places) {
        const QString file = place.file->path.section(u'/', -1);
        const QString line = u':' + QString::number(place.line);
        links.push_back({place.symbol.isEmpty() ? file : place.symbol,
                         small.elidedText(place.symbol.isEmpty() ? line : file + line, Qt::ElideLeft, width / 3),
                         code.elidedText(place.text(), Qt::ElideRight, width)});
    }
    return links;
}

QString pageStyle()
{
    const Theme& colours = theme();
    QString style = QString(R"(
        p { margin: 0; }
        .headline { font-size: 15px; }
        .section { color: %1; font-size: 11px; font-weight: 700; margin-top: 18px; margin-bottom: 8px; }
        .step { margin-bottom: 7px; }
        .advice { margin-top: 4px; margin-bottom: 8px; line-height: 125%; }
        .samples { line-height: 150%; }
        .muted, .kind, .caveat { color: %1; }
        .caveat { margin-top: 8px; }
        a { color: %7; text-decoration: none; }
        .code { font-family: "%3"; font-size: 12px; }
        .mark { background-color: %4; }
        .doubt { background-color: %8; }
        .kind { font-size: 12px; white-space: pre; }
        .strong { font-weight: 700; }
        .good { color: %2; }
        .before, .after, .harmless, .sample { font-family: "%3"; font-size: 12px; white-space: pre-wrap; background-color: %4; }
        .sample { white-space: pre; }
        .after { background-color: %5; }
        .harmless, .open { background-color: %6; })")
                        .arg(colours.muted.name(), colours.good.name(), QFontInfo(codeFont()).family(),
                             colours.chip.name(), colours.dangerTint.name(), colours.accentTint.name(),
                             colours.accent.name(), colours.warningTint.name());
    for (const Verdict verdict : kVerdicts)
        style +=
            QString(".%1 { color: %2; font-weight: 700; }").arg(verdictName(verdict), colours.colourOf(verdict).name());
    for (const Standing standing : kStandings)
        style += QString(".%1 { color: %2; font-weight: 700; }")
                     .arg(standingName(standing), colours.colourOf(standing).name());
    return style;
}

} // namespace

DetailPane::DetailPane(RelatedCode& related) : m_related(related)
{
    setObjectName("detail");
    setOpenLinks(false);
    setAccessibleName(Tr::tr("Selected mutant"));
    setFrameShape(QFrame::NoFrame);
    setWordWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    document()->setDocumentMargin(13);
    connect(this, &QTextBrowser::anchorClicked, this, [this](const QUrl& link) {
        m_listsAll |= link.fragment() == "all";
        if (link.fragment() == "all")
            present();
        else
            m_related.open(link.fragment().toInt());
    });
}

void DetailPane::showMutant(const RunState& state, MutantRef ref, int others)
{
    const SourceFile& file = state.files[ref.file];
    const Mutant& mutant = state.mutant(ref);
    const Verdict verdict = mutant.outcome.verdict;
    if (const QString id = mutant.id.isEmpty() ? "…" : mutant.id; std::exchange(m_id, id) != id) {
        m_listsAll = false;
        verticalScrollBar()->setValue(0);
    }
    QStringList remarks{QString(), mutant.operatorName};
    if (const QString raw = rawStatusText(mutant.outcome); !raw.isEmpty())
        remarks << Tr::tr("reported as %1").arg(raw);
    if (mutant.isNew())
        remarks << Tr::tr("new");
    if (mutant.outcome.outOfDate)
        remarks << Tr::tr("out of date");
    m_head = "<p class='headline'>"
             + element("span", qPrintable(verdictName(verdict)), verdictSymbol(verdict) + u' ' + verdictLabel(verdict))
             + element("span", "muted", remarks.join(" · ")) + "</p>" + diffTable(file, mutant) + markPart(state, ref)
             + explanationPart(explain(file, mutant));
    if (others > 0)
        m_head +=
            element("p", "muted", Tr::tr("%Ln more mutant(s) share this cause. X unfolds them.", nullptr, others));
    m_head += samplesPart(samplesText(mutant.evidence));
    present();
}

void DetailPane::showHint(const QString& hint)
{
    m_id.clear();
    m_head = element("p", "muted", hint);
    present();
}

void DetailPane::changeEvent(QEvent* event)
{
    QTextBrowser::changeEvent(event);
    if (event->type() == QEvent::StyleChange) {
        document()->setDefaultStyleSheet(pageStyle());
        m_html.clear();
        present();
    }
}

QString DetailPane::relatedPart() const
{
    std::vector<Link> tests;
    for (const RelatedCode::Test& test : m_related.tests())
        tests.push_back({test.name.contains("::") ? test.name.section("::", 1) : test.name, test.role});
    const References& references = m_related.references();
    const int open = m_related.openPlace();
    const int most = m_listsAll ? kMostPlaces : kFewPlaces;
    const int room = width() - 50;
    const auto firstCaller = static_cast<int>(tests.size());
    return linksPart(Tr::tr("Tests that reach it"), tests, 0, open, most)
           + linksPart(Tr::tr("Callers, by name"), linksTo(references.callers, room), firstCaller, open, most)
           + linksPart(Tr::tr("Other uses of %1").arg(references.name), linksTo(references.uses, room),
                       firstCaller + static_cast<int>(references.callers.size()), open, most);
}

void DetailPane::present()
{
    const QString html =
        m_id.isEmpty() ? m_head : m_head + relatedPart() + section(Tr::tr("Id")) + element("p", "muted", m_id);
    if (std::exchange(m_html, html) == html)
        return;
    if (document()->defaultStyleSheet().isEmpty())
        document()->setDefaultStyleSheet(pageStyle());
    const int scrolled = verticalScrollBar()->value();
    // A style sheet cannot switch ligatures off.
    QFont unjoined = font();
    unjoined.setStyleStrategy(codeFont().styleStrategy());
    if (document()->defaultFont() != unjoined)
        document()->setDefaultFont(unjoined);
    setHtml(html);
    verticalScrollBar()->setValue(scrolled);
}

} // namespace mutalens
