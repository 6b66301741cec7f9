#include "core/formats/mutantnote.h"

#include "core/base/result.h"
#include "core/formats/markdown.h"
#include "core/formats/patch.h"
#include "core/triage/mutantview.h"
#include "core/triage/wording.h"

namespace mutalens {
namespace {

constexpr int kMostQuotedLines = 80;
constexpr int kMostNamedTests = 10;

QString heading(const QString& title)
{
    return "\n### " + title + "\n\n";
}

/// The whole lines of `extent`, or of a long one those around `line`.
QString quoted(const SourceFile& file, Span extent, int line, const QString& language)
{
    const LineIndex lines(file.text);
    const int first = std::max(lines.lineAt(extent.begin), line - kMostQuotedLines / 2);
    const int last = std::min(lines.lineAt(extent.end - 1), first + kMostQuotedLines);
    return markdown::block(QString::fromUtf8(slice(file.text, {lines.lineSpan(first).begin, lines.lineSpan(last).end})),
                           language);
}

QString placesPart(const QString& title, const std::vector<Excerpt>& places)
{
    QString text;
    for (const Excerpt& place : places)
        text += "- " + markdown::code(place.file->path + u':' + QString::number(place.line)) + u' '
                + markdown::code(place.text()) + u'\n';
    return places.empty() ? text : heading(title) + text;
}

QString reachingPart(const RunState& state, MutantRef ref, const CodeIndex& index)
{
    const std::vector<ReachingTest> tests = testsReaching(state, ref);
    if (tests.empty())
        return {};
    QString text = heading(Tr::tr("Tests that reach it"));
    for (const ReachingTest& test : std::span(tests).first(std::min<size_t>(tests.size(), kMostNamedTests)))
        text += "- " + (test.isUnitTest ? Tr::tr("%1 (unit test)") : "%1").arg(markdown::code(test.name)) + u'\n';
    if (const int more = static_cast<int>(tests.size()) - kMostNamedTests; more > 0)
        text += "- " + Tr::tr("and %Ln more", nullptr, more) + u'\n';
    if (const auto first = attempt([&] { return index.findTest(tests.front().name); });
        first && first->extent.size() > 0 && state.fileIndex(first->file->path) < 0)
        text += u'\n' + quoted(*first->file, first->extent, first->line, state.files[ref.file].language);
    return text;
}

} // namespace

QString writeMutantNote(const RunState& state, MutantRef ref, const CodeIndex& index)
{
    const SourceFile& file = state.files[ref.file];
    const Mutant& mutant = state.mutant(ref);
    QString note = "## "
                   + Tr::tr("%1: %2 in %3")
                         .arg(verdictLabel(mutant.outcome.verdict), markdown::code(changeText(file, mutant)),
                              markdown::code(file.path + u':' + QString::number(mutant.line)))
                   + "\n\n";
    if (isUndetected(mutant.outcome.verdict))
        note += Tr::tr("The tests still pass with this change. Write one that fails with it and passes without it.")
                + "\n\n";
    if (mutant.precision == Mutant::Precision::Edit)
        note += markdown::block(QString::fromUtf8(writePatch(file, mutant)), "diff");

    const Explanation explanation = explain(file, mutant);
    note += heading(explanation.heading);
    for (const Explanation::Step& step : explanation.steps)
        note += "- " + step.symbol() + u' ' + step.text + u'\n';
    note += (explanation.steps.empty() ? "" : "\n") + markdown::text(explanation.advice) + u'\n';
    if (!explanation.output.isEmpty())
        note += u'\n' + markdown::block(explanation.output);
    if (mutant.marking.mark)
        note += heading(standingLabel(mutant.standing())) + markdown::text(markText(*mutant.marking.mark)) + u'\n';
    if (mutant.method >= 0 && !file.lacksSource())
        note +=
            heading(Tr::tr("The method")) + quoted(file, file.methods[mutant.method].span, mutant.line, file.language);

    const References references = index.referencesOf(ref.file, mutant.span);
    return note + reachingPart(state, ref, index) + placesPart(Tr::tr("Callers, by name"), references.callers)
           + placesPart(Tr::tr("Other uses of %1").arg(markdown::code(references.name)), references.uses) + u'\n'
           + (file.isForeign ? Tr::tr("To check, run %1 again.").arg(markdown::text(state.info.tool))
                             : Tr::tr("To check: %1").arg(markdown::code("mutalens run --id " + mutant.id)))
           + u'\n';
}

} // namespace mutalens
