#include "core/frameworks/node/nodeframework.h"

#include "core/base/tr.h"
#include "core/frameworks/node/nodesession.h"

#include <QDir>

namespace mutalens {
namespace {

bool isInstalled(const QString& package, const QString& folder)
{
    for (QDir place(folder);;) {
        if (place.exists("node_modules/" + package + "/package.json"))
            return true;
        if (!place.cdUp())
            return false;
    }
}

} // namespace

void TestCatalogue::add(int suite, const std::vector<TestResult>& results)
{
    const std::scoped_lock lock(m_mutex);
    for (const TestResult& result : results)
        m_entries.insert(result.name, {suite, result.compartment});
}

std::optional<TestCatalogue::Entry> TestCatalogue::find(const QString& test) const
{
    const std::scoped_lock lock(m_mutex);
    return m_entries.contains(test) ? std::optional(m_entries[test]) : std::nullopt;
}

void TestCatalogue::addPlace(const QString& test, const QString& place)
{
    const std::scoped_lock lock(m_mutex);
    m_places.try_emplace(test, place);
}

QString TestCatalogue::placeOf(const QString& test) const
{
    const std::scoped_lock lock(m_mutex);
    return m_places.contains(test) ? m_places.at(test) : QString();
}

QString NodeFramework::commandLine() const
{
    QStringList lines = m_plan.builds;
    for (const NodeSuite& suite : m_plan.suites) {
        const QStringList program =
            suite.framework == "nodetest" ? QStringList{"node"} + suite.nodeFlags + QStringList{"--test"}
            : suite.nodeFlags.isEmpty()
                ? QStringList{"npx", suite.framework}
                : QStringList{"node"} + suite.nodeFlags + QStringList{"node_modules/.bin/" + suite.framework};
        lines << (suite.folder.isEmpty() ? "" : "cd ./" + shellQuoted(suite.folder) + " && ")
                     + (suite.variables + program + suite.arguments).join(u' ');
    }
    for (QString& line : lines)
        line = line.startsWith("cd ") ? u'(' + line + u')' : line;
    return lines.join(" && ");
}

QString NodeFramework::problem() const
{
    if (m_plan.suites.empty()) {
        return Tr::tr("package.json has no `test` script, and names none of Jest, Vitest and Mocha. Add one, or set "
                      "`command` under [tests] in mutalens.toml.");
    }
    for (const NodeSuite& suite : m_plan.suites) {
        if (suite.framework != "nodetest" && !isInstalled(suite.framework, m_root + u'/' + suite.folder))
            return Tr::
                tr("%1 is in no node_modules folder. Install the project's dependencies first, as with `npm install`.")
                    .arg(suite.framework);
    }
    return m_node.problem();
}

std::unique_ptr<TestSession> NodeFramework::open(Sandbox& sandbox, std::stop_token stop) const
{
    return std::make_unique<NodeSession>(m_node, m_plan, m_catalogue, sandbox, std::move(stop));
}

} // namespace mutalens
