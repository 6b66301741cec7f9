#include "core/languages/javascript/nodeenvironment.h"

#include "core/base/files.h"
#include "core/base/tr.h"

#include <QDir>
#include <QStandardPaths>
#include <QVersionNumber>

namespace mutalens {
namespace {

/// Those of nvm, fnm, Volta, asdf and mise whose version starts as given, newest first.
QStringList managedNodes(const QVersionNumber& wanted)
{
    const QString home = QDir::homePath();
    const QString data = QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation);
    std::multimap<QVersionNumber, QString, std::greater<>> found;
    for (const QString& folder :
         {qEnvironmentVariable("NVM_DIR", home + "/.nvm") + "/versions/node", data + "/fnm/node-versions",
          home + "/.volta/tools/image/node", home + "/.asdf/installs/nodejs", data + "/mise/installs/node"}) {
        for (const QFileInfo& entry : QDir(folder).entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot)) {
            const auto version = QVersionNumber::fromString(entry.fileName().remove(u'v'));
            for (const char* place : {"/bin/node", "/installation/bin/node"}) {
                if (wanted.isPrefixOf(version))
                    found.emplace(version, entry.filePath() + place);
            }
        }
    }
    QStringList programs;
    for (const auto& [version, program] : found)
        programs << program;
    return programs;
}

QVersionNumber pinnedVersion(const QString& root)
{
    static const QRegularExpression version(R"(^\W*v?(\d[\d.]*))");
    for (const char* name : {"/.nvmrc", "/.node-version"}) {
        if (QFileInfo(root + name).isFile())
            return QVersionNumber::fromString(version.match(QString::fromUtf8(readFile(root + name))).captured(1));
    }
    return {};
}

} // namespace

NodeEnvironment::NodeEnvironment(QString root, QString chosen)
    : m_root(std::move(root)), m_chosen(std::move(chosen)),
      m_program(m_chosen.isEmpty() ? candidates().value(0) : findChosenProgram(m_root, m_chosen, "node"))
{
}

QStringList NodeEnvironment::candidates() const
{
    QStringList programs{m_root + "/node_modules/.bin/node"};
    if (const QVersionNumber pinned = pinnedVersion(m_root); !pinned.isNull())
        programs << managedNodes(pinned);
    programs << QStandardPaths::findExecutable("node") << managedNodes({}) << "/usr/bin/node";
    programs.removeIf([](const QString& path) { return !QFileInfo(path).isExecutable(); });
    programs.removeDuplicates();
    return programs;
}

QString NodeEnvironment::problem() const
{
    if (!m_program.isEmpty())
        return {};
    if (m_chosen.isEmpty())
        return Tr::tr(
            "Node was not found. Install Node 20 or later, or set `interpreter` under [tests] in mutalens.toml.");
    return Tr::
        tr("The Node “%1” does not exist or cannot be run. Correct `interpreter` under [tests] in mutalens.toml, or "
           "choose another one.")
            .arg(m_chosen);
}

QProcessEnvironment NodeEnvironment::environment(const QString& root) const
{
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert("PATH",
                       QFileInfo(m_program).path() + u':' + root + "/node_modules/.bin:" + environment.value("PATH"));
    environment.insert("TS_NODE_TRANSPILE_ONLY", "true");
    environment.insert("npm_config_update_notifier", "false");
    for (const char* name :
         {"NODE_V8_COVERAGE", "NODE_TEST_CONTEXT", "UPDATE_SNAPSHOT", "UPDATE_SNAPSHOTS", "SNAPSHOT_UPDATE"})
        environment.remove(name);
    return environment;
}

} // namespace mutalens
