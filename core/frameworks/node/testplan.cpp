#include "core/frameworks/node/testplan.h"

#include "core/base/files.h"
#include "core/base/pathpattern.h"
#include "core/languages/javascript/packagefile.h"

#include <QFile>
#include <QRegularExpression>

#include <span>

namespace mutalens {
namespace {

constexpr int kDeepestScript = 8;

using Command = QStringList;

std::vector<Command> commandsOf(const QString& script)
{
    static const QRegularExpression token(R"(&&|;|(?:[^\s'";&]|&(?!&)|'[^']*'|"(?:\\.|[^"\\])*")+)");
    std::vector<Command> commands(1);
    for (const QRegularExpressionMatch& found : token.globalMatch(script)) {
        if (found.captured() == "&&" || found.captured() == ";")
            commands.emplace_back();
        else
            commands.back() << found.captured();
    }
    std::erase(commands, Command());
    return commands;
}

/// Takes the variables that a command sets off its front, with the tools that only pass it on.
QStringList takeVariables(Command& command)
{
    static const QRegularExpression variable(R"(^\w+=)");
    static const QRegularExpression passesOn("^(cross-env|env|npx|exec|--no-install|--yes)$");
    QStringList variables;
    while (!command.isEmpty()) {
        if (command.front().contains(variable))
            variables << command.front();
        else if (!command.front().contains(passesOn) && command.value(1) != "exec")
            break;
        command.removeFirst();
    }
    return variables;
}

class Package
{
public:
    Package(QString root, QString folder)
        : m_root(std::move(root)), m_folder(std::move(folder)),
          m_manifest(readJsonSettings(m_root, path("package.json")))
    {
    }

    const QString& folder() const { return m_folder; }
    QString path(const QString& file) const { return m_folder.isEmpty() ? file : m_folder + u'/' + file; }
    QString text(const char* key) const { return textsOf(m_manifest.value(key, Json())).value(0); }
    QString script(const QString& name) const
    {
        return textsOf(table("scripts").value(name.toStdString(), Json())).value(0);
    }

    bool dependsOn(const QString& name) const
    {
        return std::ranges::any_of(std::array{"dependencies", "devDependencies", "peerDependencies"},
                                   [&](const char* key) { return table(key).contains(name.toStdString()); });
    }

    /// What others get when they import it.
    QString entries() const { return text("main") + toText(m_manifest.value("exports", Json())); }

    /// The commands of a script and its `pre` script, with those of the scripts that they run.
    std::vector<Command> expand(const QString& name, const QStringList& extra = {}, int depth = 0) const
    {
        static const QRegularExpression checks(
            "^(test[:-])?(lint|format|prettier|type-?check|check-?types|types|typings)([:-]|$)");
        if (depth > kDeepestScript || name.contains(checks))
            return {};
        std::vector<Command> own = commandsOf(script(name));
        if (own.empty())
            return {};
        own.back() << extra;
        std::vector<Command> commands = expand("pre" + name, {}, depth + 1);
        for (Command command : own) {
            const Command whole = command;
            const QStringList variables = takeVariables(command);
            const auto [names, arguments] = scriptsRunBy(command);
            if (names.isEmpty() && !isCheck(command))
                commands.push_back(whole);
            for (const QString& inner : names) {
                for (const Command& each : expand(inner, arguments, depth + 1))
                    commands.push_back(variables + each);
            }
        }
        return commands;
    }

private:
    Json table(const char* key) const
    {
        const Json value = m_manifest.value(key, Json());
        return value.is_object() ? value : Json::object();
    }

    std::pair<QStringList, QStringList> scriptsRunBy(Command command) const
    {
        static const QRegularExpression spansWorkspaces(
            "^(-r|-w|-ws|--recursive|--workspaces?|--filter|--prefix)(=|$)");
        const QString tool = command.isEmpty() ? QString() : command.takeFirst();
        if (QStringList{"npm-run-all", "npm-run-all2", "run-s", "run-p"}.contains(tool)) {
            QStringList names;
            const Json scripts = table("scripts");
            for (QString pattern : command) {
                const auto expression = QRegularExpression::fromWildcard(pattern.remove(u'"').remove(u'\''));
                for (const auto& [name, unused] : scripts.items())
                    names << QStringList{QString::fromStdString(name)}.filter(expression);
            }
            return {names, {}};
        }
        if (!QStringList{"npm", "pnpm", "yarn"}.contains(tool) || !command.filter(spansWorkspaces).isEmpty())
            return {};
        for (const char* word : {"run", "run-script", "-s", "--silent", "--if-present", "--"})
            command.removeOne(word);
        if (script(command.value(0)).isEmpty())
            return {};
        return {{command.front()}, command.mid(1)};
    }

    bool isCheck(const Command& command) const
    {
        static const QRegularExpression checks(
            "^(eslint|tslint|oxlint|stylelint|jshint|prettier|dprint|biome|(semi|ts-)?standard|xo|tsd|attw|publint|"
            "knip|"
            "size-limit|flow|vue-tsc)( |$)| --noEmit\\b|^(npm|pnpm|yarn) .*\\b(lint|typecheck)\\b");
        static const QRegularExpression emitsNothing(R"(^\s*"noEmit"\s*:\s*true)", QRegularExpression::MultilineOption);
        const QString settings = m_root + u'/' + path("tsconfig.json");
        return command.join(u' ').contains(checks)
               || (command == Command{"tsc"} && QFile::exists(settings)
                   && QString::fromUtf8(readFile(settings)).contains(emitsNothing));
    }

    QString m_root;
    QString m_folder;
    Json m_manifest;
};

/// Moves Node's own flags from the front of the words, or from all of them.
QStringList takeNodeFlags(Command& words, bool isAnywhere)
{
    static const QRegularExpression takesValue(
        "^(-r|-C|--(require|import|loader|experimental-loader|conditions|env-file|test-(reporter(-destination)?|"
        "concurrency|timeout|(name|skip)-pattern)))$");
    static const QRegularExpression dropped("^--(test$|watch|test-(reporter|concurrency|coverage|update|shard)|"
                                            "experimental-test-coverage|(experimental-)?test-isolation)");
    QStringList flags;
    for (qsizetype index = 0; index < words.size() && (isAnywhere || words[index].startsWith(u'-'));) {
        if (!words[index].startsWith(u'-')) {
            ++index;
            continue;
        }
        const qsizetype count = std::min(words.size() - index, qsizetype(words[index].contains(takesValue) ? 2 : 1));
        if (!words[index].contains(dropped))
            flags << words.mid(index, count);
        words.remove(index, count);
    }
    return flags;
}

std::optional<NodeSuite> suiteOf(Command command, const QString& folder)
{
    static const QRegularExpression framework(R"((?:^|/)_?(jest|vitest|mocha)(?:\.[cm]?js)?["']?$)");
    static const QRegularExpression starter(R"((^|/)(_?(jest|vitest|mocha)|node|tsx)$)");
    static const QRegularExpression redirection(R"(^(\||\d?>))");
    NodeSuite suite{.folder = folder, .variables = takeVariables(command)};
    if (const qsizetype end = command.indexOf(QRegularExpression(redirection.pattern() + ".*")); end >= 0)
        command.resize(end);
    if (QStringList{"nyc", "c8", "yarn", "pnpm"}.contains(command.value(0))) {
        while (!command.isEmpty() && !command.front().contains(starter))
            command.removeFirst();
    }
    if (const QString program = command.value(0); program == "node" || program == "tsx") {
        command.removeFirst();
        const bool isOwnRunner = command.contains("--test");
        suite.nodeFlags =
            (program == "tsx" ? QStringList{"--import=tsx"} : QStringList()) + takeNodeFlags(command, isOwnRunner);
        if (isOwnRunner)
            command.prepend("nodetest");
    }
    const bool isNamed = command.value(0) == "nodetest" || command.mid(0, 2) == Command{"react-scripts", "test"};
    suite.framework = isNamed ? command.front() : framework.match(command.value(0)).captured(1);
    suite.arguments = command.mid(1);
    return suite.framework.isEmpty() ? std::nullopt : std::optional(suite);
}

bool setsUpShell(const Command& command)
{
    return command.front() == "export" || command.front() == "cd";
}

class Planner
{
public:
    Planner(const QString& root, const QStringList& sources, const QStringList& otherCode)
        : m_root(root), m_sources(sources), m_otherCode(otherCode), m_packages{{root, {}}}
    {
        for (const QString& folder : workspacesOf(root))
            m_packages.emplace_back(root, folder);
    }

    NodeTestPlan plan()
    {
        if (!addScript(m_packages.front())) {
            for (const Package& package : std::span(m_packages).subspan(1)) {
                if (!package.script("test").isEmpty() && !addScript(package))
                    addDependency(package);
            }
        }
        if (m_plan.suites.empty())
            addDependency(m_packages.front());
        if (m_plan.suites.empty() && isMentioned(QRegularExpression("['\"]node:test['\"]"), m_otherCode))
            m_plan.suites.push_back({.framework = "nodetest"});
        if (const QString script = m_packages.front().script("test");
            m_plan.suites.empty() && !script.isEmpty() && !script.contains("no test specified"))
            m_plan.command = "CI=true npm test"; // Many runners would otherwise wait for changes.
        const bool hasBuilds = !m_plan.builds.isEmpty();
        for (const Package& package : m_packages) {
            if (!hasBuilds)
                addBuildIfLoaded(package);
        }
        return m_plan;
    }

private:
    void addBuilds(const Package& package, const std::vector<Command>& commands)
    {
        QStringList lines;
        for (const Command& command : commands)
            lines << command.join(u' ');
        if (!std::ranges::all_of(commands, setsUpShell))
            m_plan.builds << shellPrefixFor(package.folder()) + lines.join(" && ");
    }

    bool addScript(const Package& package)
    {
        // After the last framework come reports and uploads, but also tests of other kinds.
        static const QRegularExpression runsTests(
            R"(^(\w+=\S* |npx )*(node|tsx|ts-node|ava|tape?|uvu|jasmine|(ba)?sh|\./\S+)( |$))");
        const size_t known = m_plan.suites.size();
        QString folder = package.folder();
        QStringList exported;
        std::vector<Command> steps;
        for (const Command& command : package.expand("test")) {
            if (std::optional<NodeSuite> suite = suiteOf(command, folder)) {
                suite->variables = exported + suite->variables;
                m_plan.suites.push_back(*suite);
                addBuilds(package, steps);
                std::erase_if(steps, std::not_fn(setsUpShell));
                continue;
            }
            steps.push_back(command);
            if (command.front() == "export")
                exported << command.mid(1);
            else if (command.front() == "cd")
                folder = cleanRelativePath("./" + folder + u'/' + command.value(1).remove(u'"').remove(u'\''));
        }
        if (m_plan.suites.size() == known)
            return false;
        // As steps of the build, they get each mutant that they reach edited in.
        std::erase_if(steps,
                      [](const Command& step) { return !setsUpShell(step) && !step.join(u' ').contains(runsTests); });
        addBuilds(package, steps);
        return true;
    }

    void addDependency(const Package& package)
    {
        for (const char* framework : {"vitest", "jest", "mocha"}) {
            if (package.dependsOn(framework)) {
                addBuilds(package, package.expand("pretest"));
                m_plan.suites.push_back({package.folder(), framework});
                return;
            }
        }
    }

    bool isMentioned(const QRegularExpression& expression, const QStringList& files) const
    {
        return std::ranges::any_of(files, [&](const QString& file) {
            return QString::fromUtf8(readFile(m_root + u'/' + file)).contains(expression);
        });
    }

    /// For tests that load what the `build` script makes, and count on its having been run.
    void addBuildIfLoaded(const Package& package)
    {
        static const QRegularExpression output(R"((?:^|"|\./)(dist|build|lib|out)/)");
        static const QRegularExpression test(R"((^|/)(tests?|specs?|__tests__)/|[._-](test|spec)\.)");
        const QString folder = output.match(package.entries()).captured(1);
        const auto isBuilt = [&](const QString& file) { return isWithin(file, package.path(folder)); };
        if (package.script("build").isEmpty() || folder.isEmpty() || std::ranges::any_of(m_sources, isBuilt)
            || std::ranges::contains(m_visited, &package))
            return;
        m_visited.push_back(&package);
        QStringList tests = m_otherCode.filter(test);
        tests.removeIf([&](const QString& file) { return !isWithin(file, package.folder()) || isBuilt(file); });
        const QString name = package.text("name");
        const QRegularExpression load(QString(R"((from|require\(|import\()\s*['"]((\.\./)+%1\b|%2['"]))")
                                          .arg(folder, QRegularExpression::escape(name)));
        const bool isUsed = std::ranges::any_of(m_packages, [&](const Package& other) {
            const auto isOthers = [&](const QString& file) { return isWithin(file, other.folder()); };
            const bool hasSuite = std::ranges::contains(m_plan.suites, other.folder(), &NodeSuite::folder);
            // A suite of the root also runs the workspaces' tests, but the root is not built for their sake.
            const bool isTested = hasSuite || (!package.folder().isEmpty() && std::ranges::any_of(m_sources, isOthers));
            return isTested && other.dependsOn(name);
        });
        if (!isUsed && !isMentioned(load, tests))
            return;
        for (const Package& other : m_packages) {
            if (package.dependsOn(other.text("name")))
                addBuildIfLoaded(other);
        }
        addBuilds(package, package.expand("build"));
    }

    QString m_root;
    const QStringList& m_sources;
    const QStringList& m_otherCode;
    std::vector<Package> m_packages;
    std::vector<const Package*> m_visited;
    NodeTestPlan m_plan;
};

} // namespace

QString shellQuoted(QString word)
{
    static const QRegularExpression plain(R"(^[\w@%+=:,./-]+$)");
    return word.contains(plain) ? word : u'\'' + word.replace("'", "'\\''") + u'\'';
}

QString shellPrefixFor(const QString& folder)
{
    return folder.isEmpty() ? QString() : "cd ./" + shellQuoted(folder) + " && PATH=$PWD/node_modules/.bin:$PATH && ";
}

NodeTestPlan planNodeTests(const QString& root, const Settings& settings, const QStringList& sources,
                           const QStringList& otherCode)
{
    NodeTestPlan plan = Planner(root, sources, otherCode).plan();
    if (!settings.buildCommand.isEmpty())
        plan.builds = {settings.buildCommand};
    for (NodeSuite& suite : plan.suites)
        std::ranges::transform(settings.testArguments, std::back_inserter(suite.arguments), shellQuoted);
    return plan;
}

} // namespace mutalens
