#include "app/cli/commands.h"

#include "app/cli/progressbar.h"
#include "core/base/files.h"
#include "core/base/spelling.h"
#include "core/formats/mutantnote.h"
#include "core/formats/patch.h"
#include "core/formats/textreport.h"
#include "core/git/churn.h"
#include "core/project/history.h"
#include "core/project/launching.h"
#include "core/project/lookup.h"
#include "core/project/marking.h"
#include "core/project/measuring.h"
#include "core/project/project.h"
#include "core/project/reporting.h"
#include "core/triage/filter.h"
#include "core/triage/wording.h"

#include <iostream>

namespace mutalens {
namespace {

void print(const QByteArray& bytes)
{
    if (!std::cout.write(bytes.constData(), bytes.size()).flush())
        failInput(Tr::tr("Cannot write to standard output: %1.").arg(qt_error_string()));
}

void print(const QString& text)
{
    print(withoutControlCharacters(text).toUtf8());
}

void warn(const QString& text)
{
    std::cerr << withoutControlCharacters(text).toStdString() << '\n';
}

void warnOfTrouble(const RunState& state)
{
    std::ranges::for_each(warningsAbout(state), warn);
}

RunState tellOf(Imported imported)
{
    if (imported.added.empty())
        warn(Tr::tr("This was imported before, and adds nothing. The current run is run %1.")
                 .arg(imported.state.info.id));
    else if (imported.added != std::vector{imported.state.info.id})
        warn(Tr::tr("%Ln run(s) added to the history. The current one is run %1.", nullptr,
                    static_cast<int>(imported.added.size()))
                 .arg(imported.state.info.id));
    if (!imported.state.info.tool.isEmpty())
        std::ranges::for_each(imported.state.info.notices, warn);
    return std::move(imported.state);
}

/// Gates have to judge what is imported, even where the project has a newer run.
RunState produceState(const Arguments& arguments, bool hasGates, const std::stop_token& stop)
{
    std::optional<ProgressBar> progress(std::in_place);
    if (arguments.command == Arguments::Command::Import || !arguments.tool.isEmpty()) {
        Imported imported =
            orThrow(arguments.tool.isEmpty()
                        ? importReports(arguments.folder, {arguments.files, hasGates}, *progress, stop)
                        : runTool(arguments.folder, arguments.tool, arguments.conditions.jobs, *progress, stop));
        if (!arguments.measuresOnly) {
            progress.reset();
            return tellOf(std::move(imported));
        }
    }
    if (arguments.measuresOnly)
        return orThrow(measureProject(arguments.folder, arguments.conditions, *progress, stop));
    return orThrow(
        runProject(arguments.folder,
                   {arguments.conditions, arguments.places, arguments.fresh, arguments.ids, arguments.isFullMatrix},
                   *progress, stop));
}

/// And `import`, which ends in the same way.
ExitCode run(const Arguments& arguments, const std::stop_token& stop)
{
    // Trying one mutant again is no verdict on the project, whatever its settings say.
    const Gates& given = arguments.gates;
    const bool isGated = arguments.ids.isEmpty() || given.areSet();
    const std::optional<Gatekeeper> gatekeeper =
        isGated ? std::optional(Gatekeeper(arguments.folder, given)) : std::nullopt;
    RunState state = produceState(arguments, gatekeeper && gatekeeper->gates().areSet(), stop);
    const std::vector<GateResult> gates = gatekeeper ? gatekeeper->judge(state) : std::vector<GateResult>();
    state.churn = readChurn(arguments.folder);
    std::vector<MutantRef> named;
    for (const QString& id : arguments.ids)
        named.push_back(findMutant(state, id));
    print((named.empty() ? writeRunSummary(state) : writeMutantLines(state, named)) + writeGateResults(state, gates));
    warnOfTrouble(state);
    return std::ranges::all_of(gates, &GateResult::hasPassed) ? ExitCode::Done : ExitCode::CheckFailed;
}

ExitCode report(const Arguments& arguments)
{
    const auto format = static_cast<ReportFormat>(reportFormatNames().indexOf(arguments.format));
    const Report report = orThrow(makeReport(arguments.folder, {format, arguments.run, arguments.gates.against}));
    if (arguments.output.isEmpty())
        print(report.content);
    else
        writeFileAtomically(arguments.output, report.content);
    std::ranges::for_each(report.warnings, warn);
    return ExitCode::Done;
}

ExitCode history(const Arguments& arguments, const std::stop_token& stop)
{
    if (!arguments.label.isEmpty()) {
        bool isNumber = false;
        const qint64 run = arguments.label.front().toLongLong(&isNumber);
        if (!isNumber)
            failInput(Tr::tr("--label takes the number of a run, and then the text."));
        orThrow(labelRun(arguments.folder, run, arguments.label.back()));
    }
    if (!arguments.deleted.empty())
        orThrow(deleteRuns(arguments.folder, arguments.deleted));
    if (arguments.backfill) {
        ProgressBar progress;
        orThrow(backfill(arguments.folder, *arguments.backfill, arguments.conditions, progress, stop));
    }
    const std::vector<TrendPoint> runs = orThrow(loadHistory(arguments.folder));
    if (runs.empty())
        warn(Tr::tr("There is no run yet. Start with `mutalens run`, or measure earlier commits with `mutalens history "
                    "--backfill 10`."));
    else
        print(writeHistory(runs));
    const bool areAllGaps = arguments.backfill && std::ranges::all_of(runs, [](const TrendPoint& point) {
                                return point.isGap() || point.run.kind != RunInfo::Kind::Backfilled;
                            });
    return areAllGaps ? ExitCode::TestsCannotRun : ExitCode::Done;
}

/// Verdicts add up and so do marks. Where both are named, a mutant needs one of each.
MutantFilter parseStatuses(const QStringList& names)
{
    if (names.isEmpty())
        return {};
    QStringList known{"all"};
    std::ranges::transform(kVerdicts, std::back_inserter(known), verdictName);
    std::ranges::transform(kStandings, std::back_inserter(known), standingName);
    MutantFilter filter{.verdicts = {}, .standings = {}};
    for (const QString& name : names.contains("all", Qt::CaseInsensitive) ? QStringList() : names) {
        const auto* const standing = std::ranges::find(kStandings, name.trimmed().toLower(), standingName);
        if (const std::optional<Verdict> verdict = parseVerdict(name))
            filter.verdicts.insert(*verdict);
        else if (standing != kStandings.end())
            filter.standings.insert(*standing);
        else
            failInput(Tr::tr("There is no status “%1”. %2").arg(name, suggestInstead(name, known)));
    }
    if (filter.verdicts.empty())
        filter.verdicts = {kVerdicts.begin(), kVerdicts.end()};
    if (filter.standings.empty())
        filter.standings = {kStandings.begin(), kStandings.end()};
    return filter;
}

ExitCode list(const Arguments& arguments)
{
    const MutantFilter filter = parseStatuses(arguments.statuses);
    const RunState state = requireState(arguments.folder);
    std::vector<MutantRef> refs = findMutantsAt(state, resolveRoot(arguments.folder), arguments.places);
    std::erase_if(refs, [&](MutantRef ref) {
        const Mutant& mutant = state.mutant(ref);
        return !filter.verdicts.contains(mutant.outcome.verdict) || !filter.standings.contains(mutant.standing());
    });
    print(writeMutantLines(state, refs));
    warnOfTrouble(state);
    return ExitCode::Done;
}

ExitCode show(const Arguments& arguments)
{
    const RunState state = requireState(arguments.folder);
    const MutantRef ref = findMutant(state, arguments.ids.front());
    const CodeIndex index(resolveRoot(arguments.folder), state);
    if (arguments.format == "patch")
        print(writePatch(state.files[ref.file], state.mutant(ref)));
    else if (arguments.format == "markdown")
        print(writeMutantNote(state, ref, index));
    else
        print(writeMutantDetails(state, ref) + writeReferences(index.referencesOf(ref.file, state.mutant(ref).span)));
    warnOfTrouble(state);
    return ExitCode::Done;
}

ExitCode mark(const Arguments& arguments)
{
    const Decision decision{parseMarkKind(arguments.mark), arguments.reason};
    if (!decision.kind && arguments.mark.compare("open", Qt::CaseInsensitive) != 0) {
        QStringList known{"open"};
        std::ranges::transform(kMarkKinds, std::back_inserter(known), markName);
        failInput(Tr::tr("There is no mark “%1”. %2").arg(arguments.mark, suggestInstead(arguments.mark, known)));
    }
    const MarkChange change = orThrow(markMutant(arguments.folder, arguments.ids.front(), decision));
    for (const auto& [name, entry] : change.files) {
        const Mark& mark = entry.after ? *entry.after : *entry.before;
        print((entry.after ? Tr::tr("Wrote %1: %2") : Tr::tr("Deleted %1: %2"))
                  .arg(kMarksFolder + u'/' + name, markText(mark))
              + u'\n');
    }
    if (change.files.empty())
        print(Tr::tr("The mutant has no mark.") + u'\n');
    return ExitCode::Done;
}

ExitCode marks(const Arguments& arguments)
{
    const RunState state = requireState(arguments.folder);
    print(writeMarkList(state));
    warnOfTrouble(state);
    return ExitCode::Done;
}

ExitCode verify(const Arguments& arguments, const std::stop_token& stop)
{
    const Verification result = [&] {
        ProgressBar progress;
        return orThrow(
            verifyProject(arguments.folder, {arguments.conditions, arguments.ids, arguments.sample}, progress, stop));
    }();
    for (const auto& [ref, outcome] : result.disagreements) {
        const QString found =
            Tr::tr("With the source edited: %1 %2").arg(verdictName(outcome.verdict), outcome.killedBy);
        print(writeMutantLines(result.state, {ref}) + "  "
              + (found + u' ' + outcome.reason.section(u'\n', 0, 0)).trimmed() + u'\n');
    }
    for (const MutantRef ref : result.byChance) {
        print(writeMutantLines(result.state, {ref}) + "  "
              + Tr::tr("With the source edited, it is detected only now and then.") + u'\n');
    }
    const auto lucky = static_cast<int>(result.byChance.size());
    const auto differing = static_cast<int>(result.disagreements.size());
    print(Tr::tr("%Ln verdict(s) checked", nullptr, result.checked) + ", "
          + Tr::tr("%Ln disagreement(s)", nullptr, differing)
          + (lucky > 0 ? ", " + Tr::tr("%1 up to chance").arg(lucky) : QString()) + ".\n");
    return differing == 0 ? ExitCode::Done : ExitCode::CheckFailed;
}

ExitCode init(const Arguments& arguments)
{
    const Project project = orThrow(initProject(arguments.folder));
    QString text = Tr::tr("Wrote mutalens.toml.") + "\n\n" + describeSources(project.sources) + ":\n";
    for (const QString& path : project.sources.paths)
        text += "  " + path + u'\n';
    const std::map<QString, QStringList> byReason = leftOutPlaces(project.sources);
    if (!byReason.empty())
        text += u'\n' + Tr::tr("Left out:") + u'\n';
    for (const auto& [reason, places] : byReason)
        text += "  " + reason + ": " + places.join(", ") + u'\n';
    print(text + u'\n' + Tr::tr("Tests: %1").arg(project.testCommand) + u'\n'
          + (project.problem.isEmpty() ? Tr::tr("Next: mutalens run") : Tr::tr("Missing: %1").arg(project.problem))
          + u'\n');
    return ExitCode::Done;
}

ExitCode dispatch(const Arguments& arguments, const std::stop_token& stop)
{
    switch (arguments.command) {
    case Arguments::Command::Run:
    case Arguments::Command::Import:
        return run(arguments, stop);
    case Arguments::Command::Report:
        return report(arguments);
    case Arguments::Command::List:
        return list(arguments);
    case Arguments::Command::Show:
        return show(arguments);
    case Arguments::Command::Mark:
        return mark(arguments);
    case Arguments::Command::Marks:
        return marks(arguments);
    case Arguments::Command::Verify:
        return verify(arguments, stop);
    case Arguments::Command::History:
        return history(arguments, stop);
    case Arguments::Command::Init:
        break;
    }
    return init(arguments);
}

} // namespace

ExitCode execute(const Arguments& arguments, const std::stop_token& stop)
{
    const Result<ExitCode> result = attempt([&] { return dispatch(arguments, stop); });
    if (result)
        return *result;
    warn(result.error().message);
    const std::array codes{ExitCode::BadInput, ExitCode::TestsCannotRun, ExitCode::Interrupted};
    return codes.at(static_cast<size_t>(result.error().kind));
}

} // namespace mutalens
