#include "app/cli/arguments.h"

#include "core/base/spelling.h"
#include "core/project/history.h"
#include "core/project/launching.h"
#include "core/project/reporting.h"

#include <CLI/CLI.hpp>

namespace mutalens {
namespace {

constexpr int kMostJobs = 256;

class Parser
{
public:
    Parser()
        : m_app(Tr::tr("Mutation testing: breaks the code on purpose and shows what the tests miss.").toStdString(),
                "mutalens")
    {
        m_app.set_version_flag("--version", "Mutalens " MUTALENS_VERSION);
        m_app.require_subcommand(0, 1);
        m_app.fallthrough();
        addText(m_app, "-C", "DIR", m_arguments.folder, Tr::tr("The project's folder. The current one by default."));
        addRun();
        addImport();
        addReport();
        addList();
        addVerify();
        addHistory();
        addShow();
        addMark();
        addCommand(Arguments::Command::Marks, "marks", Tr::tr("List all marks with their author, date and reason."));
        addCommand(Arguments::Command::Init, "init",
                   Tr::tr("Write what was detected to mutalens.toml, and say what is missing."));
    }

    std::expected<Arguments, ExitCode> parse(int argc, char** argv)
    {
        try {
            m_app.parse(argc, argv);
        } catch (const CLI::ParseError& error) {
            const bool lacksCommand =
                m_app.get_subcommands().empty() && dynamic_cast<const CLI::ExtrasError*>(&error) != nullptr;
            if (!lacksCommand)
                return std::unexpected(m_app.exit(error) == 0 ? ExitCode::Done : ExitCode::BadInput);
            const QString word = QString::fromStdString(m_app.remaining().front());
            std::cerr
                << Tr::tr("There is no command “%1”. %2").arg(word, suggestInstead(word, m_commandNames)).toStdString()
                << '\n';
            return std::unexpected(ExitCode::BadInput);
        }
        if (!m_app.get_subcommands().empty())
            return m_arguments;
        std::cerr << m_app.help();
        return std::unexpected(ExitCode::BadInput);
    }

private:
    CLI::App& addCommand(Arguments::Command command, const char* name, const QString& help)
    {
        m_commandNames << name;
        return *m_app.add_subcommand(name, help.toStdString())->callback([this, command] {
            m_arguments.command = command;
        });
    }

    static CLI::Option* addText(CLI::App& app, const char* name, const char* type, QString& target, const QString& help)
    {
        return app
            .add_option_function<std::string>(
                name, [&target](const std::string& text) { target = QString::fromStdString(text); }, help.toStdString())
            ->type_name(type);
    }

    static CLI::Option* addTexts(CLI::App& app, const char* name, const char* type, QStringList& target,
                                 const QString& help)
    {
        const auto take = [&target](const std::vector<std::string>& texts) {
            std::ranges::transform(texts, std::back_inserter(target), QString::fromStdString);
        };
        return app.add_option_function<std::vector<std::string>>(name, take, help.toStdString())->type_name(type);
    }

    void addConditions(CLI::App& command)
    {
        RunConditions& conditions = m_arguments.conditions;
        command
            .add_option("-j,--jobs", conditions.jobs, Tr::tr("Workers. One for each core by default.").toStdString())
            ->check(CLI::Range(1, kMostJobs).description(""))
            ->type_name("N");
        command.add_flag("--allow-network", conditions.sandbox.allowNetwork,
                         Tr::tr("Let the tests, and so the mutants, use the network.").toStdString());
        command.add_flag_callback(
            "--no-sandbox", [&conditions] { conditions.sandbox.confinement = Confinement::None; },
            Tr::tr("Let mutants run with your own rights, still on a copy of the project.").toStdString());
    }

    static void addMinimum(CLI::App& command, const char* name, std::optional<double>& target, const QString& help)
    {
        const auto take = [name, &target](const std::string& text) {
            bool isNumber = false;
            target = QString::fromStdString(text).remove(u'%').toDouble(&isNumber);
            if (!isNumber || !isPercentage(*target))
                throw CLI::ValidationError(name,
                                           Tr::tr("give a percentage, such as 80: 0, or from 1 to 100.").toStdString());
        };
        command.add_option_function<std::string>(name, take, help.toStdString())->type_name("N");
    }

    void addAgainst(CLI::App& command)
    {
        addText(command, "--against", "ID|FILE", m_arguments.gates.against,
                Tr::tr("Compare with a run, or with a report."));
    }

    void addHistory()
    {
        CLI::App& history =
            addCommand(Arguments::Command::History, "history", Tr::tr("List the runs with their scores."));
        history
            .add_option("--backfill", m_arguments.backfill, Tr::tr("First measure the last N commits.").toStdString())
            ->check(CLI::Range(1, kMostBackfilledCommits).description(""))
            ->type_name("N");
        addTexts(history, "--label", "ID TEXT", m_arguments.label,
                 Tr::tr("Give a run a label. An empty text removes it."))
            ->expected(2);
        history.add_option("--delete", m_arguments.deleted, Tr::tr("Delete these runs for good.").toStdString())
            ->type_name("ID");
        addConditions(history);
    }

    void addRun()
    {
        CLI::App& run = addCommand(Arguments::Command::Run, "run", Tr::tr("Judge the project's mutants."));
        addTexts(run, "--only", "PATH[:FROM-TO]", m_arguments.places,
                 Tr::tr("Judge only this file, folder or range of lines. Can be repeated."));
        addTexts(run, "--id", "ID", m_arguments.ids, Tr::tr("Judge only this mutant. Can be repeated."));
        run.add_flag("--fresh", m_arguments.fresh, Tr::tr("Use nothing that earlier runs found out.").toStdString());
        run.add_flag(
            "--full-matrix", m_arguments.isFullMatrix,
            Tr::tr("Run every covering test for each mutant, and name the tests that add nothing.").toStdString());
        addConditions(run);
        QStringList names;
        std::ranges::transform(tools(), std::back_inserter(names), &Tool::name);
        CLI::Option* with = addText(
            run, "--with", "TOOL", m_arguments.tool,
            Tr::tr("Start the project's own tool, with no sandbox, and import its report: %1.").arg(names.join(", ")));
        CLI::Option* measure =
            run.add_flag("--measure-only", m_arguments.measuresOnly,
                         Tr::tr("Judge no mutant, and add line and scope coverage to the imported run.").toStdString());
        for (const char* other : {"--only", "--id", "--fresh", "--full-matrix"})
            run.get_option(other)->excludes(with, measure);
        addGates(run);
    }

    void addGates(CLI::App& command)
    {
        addMinimum(command, "--min-eqs", m_arguments.gates.minEqs, Tr::tr("Exit with 1 if EQS is below this."));
        addMinimum(command, "--min-score", m_arguments.gates.minScore,
                   Tr::tr("Exit with 1 if the mutation score is below this percentage."));
        command.add_flag("--fail-on-new", m_arguments.gates.failsOnNew,
                         Tr::tr("Exit with 1 if an undecided survivor is not in --against.").toStdString());
        addAgainst(command);
    }

    void addImport()
    {
        CLI::App& import = addCommand(Arguments::Command::Import, "import",
                                      Tr::tr("Store other tools' reports and coverage as a run."));
        addTexts(import, "file", "FILE", m_arguments.files,
                 Tr::tr("Reports, coverage files, or folders of them. They are recognised by content."))
            ->required();
        addGates(import);
    }

    void addReport()
    {
        CLI::App& report =
            addCommand(Arguments::Command::Report, "report", Tr::tr("Show or export the project's current state."));
        std::vector<std::string> formats;
        std::ranges::transform(reportFormatNames(), std::back_inserter(formats), &QString::toStdString);
        addText(report, "--format", "", m_arguments.format, Tr::tr("text by default."))
            ->transform(CLI::IsMember(formats, CLI::ignore_case));
        addAgainst(report);
        addText(report, "-o,--output", "FILE", m_arguments.output,
                Tr::tr("Write to this file and not to standard output."));
        report
            .add_option("--run", m_arguments.run,
                        Tr::tr("The state after an earlier run, by its number.").toStdString())
            ->type_name("ID");
    }

    void addList()
    {
        CLI::App& list =
            addCommand(Arguments::Command::List, "list", Tr::tr("List mutants as file:line:column lines."));
        addTexts(list, "--status", "STATUS", m_arguments.statuses,
                 Tr::tr("A verdict, a mark, or “all”. The open mutants by default. Can be repeated."))
            ->delimiter(',')
            ->allow_extra_args(false);
        addTexts(list, "path", "PATH[:FROM-TO]", m_arguments.places,
                 Tr::tr("Only in this file, folder or range of lines."));
    }

    void addOneId(CLI::App& command)
    {
        addTexts(command, "id", "ID", m_arguments.ids, Tr::tr("The mutant's id, or the start of it."))
            ->required()
            ->expected(1)
            ->allow_extra_args(false);
    }

    void addShow()
    {
        CLI::App& show = addCommand(Arguments::Command::Show, "show",
                                    Tr::tr("Explain one mutant: its diff, its verdict and its tests."));
        addOneId(show);
        addText(show, "--format", "", m_arguments.format, Tr::tr("text by default; markdown is a note for a ticket."))
            ->transform(CLI::IsMember({"text", "patch", "markdown"}, CLI::ignore_case));
    }

    void addMark()
    {
        CLI::App& mark =
            addCommand(Arguments::Command::Mark, "mark", Tr::tr("Decide on a mutant, for the whole team."));
        addOneId(mark);
        addText(mark, "mark", "equivalent|accepted|needs-test|open", m_arguments.mark,
                Tr::tr("open takes the mark away."))
            ->required();
        addText(mark, "--reason", "TEXT", m_arguments.reason,
                Tr::tr("Needed for equivalent and accepted, unless the mutant has that mark already."));
    }

    void addVerify()
    {
        CLI::App& verify = addCommand(Arguments::Command::Verify, "verify",
                                      Tr::tr("Check verdicts by really editing the source in the sandbox."));
        addTexts(verify, "id", "ID", m_arguments.ids, Tr::tr("The mutants to check. All by default."));
        verify.add_option("--sample", m_arguments.sample, Tr::tr("Check this many, picked at random.").toStdString())
            ->check(CLI::Range(1, std::numeric_limits<int>::max()).description(""))
            ->type_name("N");
        addConditions(verify);
    }

    CLI::App m_app;
    Arguments m_arguments;
    QStringList m_commandNames;
};

} // namespace

std::expected<Arguments, ExitCode> parseArguments(int argc, char** argv)
{
    return Parser().parse(argc, argv);
}

} // namespace mutalens
