#include "core/formats/markdownreport.h"

#include "core/base/tr.h"
#include "core/formats/markdown.h"
#include "core/scoring/priorities.h"
#include "core/triage/mutantview.h"
#include "core/triage/wording.h"

#include <ranges>

namespace mutalens {
namespace {

constexpr int kMostInComment = 25;
constexpr int kMostStepsInComment = 5;

QString mutantItems(const RunState& state, const QString& title, const std::vector<MutantRef>& refs)
{
    QString text;
    for (const MutantRef ref : refs | std::views::take(kMostInComment)) {
        const SourceFile& file = state.files[ref.file];
        const Mutant& mutant = state.mutant(ref);
        text += QString("- %1 %2: %3. %4\n")
                    .arg(markdown::code(file.path + u':' + QString::number(mutant.line)),
                         markdown::code(changeText(file, mutant)), statusLabel(statusOf(mutant)),
                         explain(file, mutant).advice);
    }
    if (const int more = static_cast<int>(refs.size()) - kMostInComment; more > 0)
        text += "- " + Tr::tr("and %Ln more", nullptr, more) + u'\n';
    return refs.empty() ? text : "\n### " + title + "\n\n" + text;
}

} // namespace

QString writeMarkdownReport(const Digest& digest)
{
    const RunState& state = digest.state;
    const Counts counts = countPath(state);
    QString text = "## " + Tr::tr("Mutation testing: EQS %1").arg(eqsText(counts)) + "\n\n"
                   + markdown::text(runText(state.info)) + "\n\n"
                   + QString("| | %1 | %2 | |\n|---|--:|--:|---|\n")
                         .arg(Tr::tr("Now"), digest.comparison ? Tr::tr("Change") : QString());
    for (const auto& [name, figure, change, detail] : digest.figures())
        text += QString("| %1 | **%2** | %3 | %4 |\n").arg(name, figure, change, detail);
    if (!counts.isComplete())
        text += u'\n' + Tr::tr("Not complete: %1. A full run settles them.").arg(incompletenessText(counts)) + u'\n';
    for (const GateResult& gate : digest.gateResults)
        text += u'\n' + gateText(gate.hasPassed, markdown::text(gate.text)) + u'\n';
    if (!state.marks.empty())
        text += u'\n' + Tr::tr("Marks: %1").arg(marksText(state)) + u'\n';

    if (digest.comparison) {
        QStringList changes = describeChanges(*digest.comparison);
        for (const auto& [title, names] : scopeChanges(state, *digest.comparison))
            changes << title + ": " + markdown::code(names.join(", "));
        return text + "\n### " + Tr::tr("Since %1").arg(markdown::text(runText(digest.comparison->earlier))) + "\n\n- "
               + changes.join("\n- ") + u'\n'
               + mutantItems(state, Tr::tr("New survivors"), digest.comparison->newSurvivors);
    }
    const std::vector<NextStep> steps = nextSteps(state);
    text += steps.empty() ? QString() : "\n### " + Tr::tr("Best next steps · EQS gained") + "\n\n";
    for (const NextStep& step : steps | std::views::take(kMostStepsInComment))
        text += QString("- %1: %2 · %3\n").arg(markdown::code(step.title), step.action, gainText(step.gain));
    return text + mutantItems(state, Tr::tr("Open mutants"), digest.openMutants());
}

} // namespace mutalens
