#include "app/cli/commands.h"

#include "app/cli/progressbar.h"
#include "core/base/files.h"
#include "core/base/spelling.h"
#include "core/formats/elementsreport.h"
#include "core/formats/summaryreport.h"
#include "core/formats/textreport.h"
#include "core/project/lookup.h"
#include "core/project/project.h"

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

QStringList changedOnDisk(const Arguments& arguments, const RunState& state)
{
    QStringList paths;
    for (const SourceFile& file : state.files) {
        if (hasChangedOnDisk(arguments.folder, file))
            paths << file.path;
    }
    return paths;
}

void warnOfChanges(const Arguments& arguments, const RunState& state)
{
    if (const QStringList paths = changedOnDisk(arguments, state); !paths.isEmpty())
        warn(Tr::tr("Changed since the last run, so lines may have moved: %1").arg(paths.join(", ")));
}

ExitCode run(const Arguments& arguments, const std::stop_token& stop)
{
    const RunState state = [&] {
        ProgressBar progress;
        return orThrow(
            runProject(arguments.folder, {arguments.conditions, arguments.places, arguments.fresh}, progress, stop));
    }();
    print(writeRunSummary(state));
    return ExitCode::Done;
}

ExitCode report(const Arguments& arguments)
{
    const RunState state = requireState(arguments.folder, arguments.run);
    const QByteArray content = arguments.format == "summary" ? writeSummaryReport(state)
                               : arguments.format == "elements"
                                   ? writeElementsReport(state)
                                   : writeTextReport(state, changedOnDisk(arguments, state)).toUtf8();
    if (arguments.output.isEmpty())
        print(content);
    else
        writeFileAtomically(arguments.output, content);
    return ExitCode::Done;
}

std::set<Verdict> parseStatuses(const QStringList& names)
{
    if (names.contains("all", Qt::CaseInsensitive))
        return {kVerdicts.begin(), kVerdicts.end()};
    QStringList known{"all"};
    std::ranges::transform(kVerdicts, std::back_inserter(known), verdictName);
    std::set<Verdict> verdicts;
    for (const QString& name : names) {
        const std::optional<Verdict> verdict = parseVerdict(name);
        if (!verdict)
            failInput(Tr::tr("There is no status “%1”. %2").arg(name, suggestInstead(name, known)));
        verdicts.insert(*verdict);
    }
    return verdicts.empty() ? std::set{Verdict::Survived, Verdict::NoCoverage} : verdicts;
}

ExitCode list(const Arguments& arguments)
{
    const std::set<Verdict> wanted = parseStatuses(arguments.statuses);
    const RunState state = requireState(arguments.folder);
    std::vector<MutantRef> refs = findMutantsAt(state, resolveRoot(arguments.folder), arguments.places);
    std::erase_if(refs, [&](MutantRef ref) { return !wanted.contains(state.mutant(ref).outcome.verdict); });
    print(writeMutantLines(state, refs));
    warnOfChanges(arguments, state);
    return ExitCode::Done;
}

ExitCode show(const Arguments& arguments)
{
    const RunState state = requireState(arguments.folder);
    print(writeMutantDetails(state, findMutant(state, arguments.ids.front())));
    warnOfChanges(arguments, state);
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
    const auto differing = static_cast<int>(result.disagreements.size());
    print(Tr::tr("%Ln verdict(s) checked", nullptr, result.checked) + ", "
          + Tr::tr("%Ln disagreement(s)", nullptr, differing) + ".\n");
    return differing == 0 ? ExitCode::Done : ExitCode::CheckFailed;
}

ExitCode init(const Arguments& arguments)
{
    const Project project = orThrow(initProject(arguments.folder));
    QString text = Tr::tr("Wrote mutalens.toml.") + "\n\n" + describeSources(project.sources) + ":\n";
    for (const QString& path : project.sources.paths)
        text += "  " + path + u'\n';
    std::map<QString, QStringList> byReason;
    for (const auto& [path, reason] : project.sources.leftOut)
        byReason[reason] << path.section(u'/', 0, path.contains(u'/') ? -2 : -1, QString::SectionIncludeTrailingSep);
    if (!byReason.empty())
        text += u'\n' + Tr::tr("Left out:") + u'\n';
    for (auto& [reason, places] : byReason) {
        places.removeDuplicates();
        text += "  " + reason + ": " + places.join(", ") + u'\n';
    }
    print(text + u'\n' + Tr::tr("Tests: %1").arg(project.testCommand) + u'\n'
          + (project.problem.isEmpty() ? Tr::tr("Next: mutalens run") : Tr::tr("Missing: %1").arg(project.problem))
          + u'\n');
    return ExitCode::Done;
}

ExitCode dispatch(const Arguments& arguments, const std::stop_token& stop)
{
    switch (arguments.command) {
    case Arguments::Command::Run:
        return run(arguments, stop);
    case Arguments::Command::Report:
        return report(arguments);
    case Arguments::Command::List:
        return list(arguments);
    case Arguments::Command::Show:
        return show(arguments);
    case Arguments::Command::Verify:
        return verify(arguments, stop);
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
