#include "core/languages/javascript/packagefile.h"

#include "core/base/files.h"
#include "core/base/result.h"

#include <QDir>
#include <QRegularExpression>

namespace mutalens {
namespace {

constexpr int kDeepestWorkspace = 4;
constexpr int kDeepestJson = 200;

QRegularExpression expressionOfGlob(QString glob)
{
    static const QRegularExpression piece(R"(\*\*/|\*\*|[?*+@!]\(|\[[^\]]+\]|.)");
    glob = QDir::cleanPath(glob.replace(u'\\', u'/'));
    QString expression;
    QStringList closers;
    for (const QRegularExpressionMatch& found : piece.globalMatch(glob)) {
        static const QHash<QString, QString> wildcards{
            {"**/", "(?:.+/)?"}, {"**", ".*"}, {"*", "[^/]*"}, {"?", "[^/]"}};
        static const QHash<QString, QString> groups{{"{", ")"},   {"@(", ")"},  {"?(", ")?"},
                                                    {"*(", ")*"}, {"+(", ")+"}, {"!(", ")(?:[./]|$))[^/]*"}};
        const QString text = found.captured();
        if (groups.contains(text)) {
            expression += text == "!(" ? "(?![^/]*?(?<![^/*.])(?:" : "(?:";
            closers << groups[text];
        } else if (!closers.isEmpty() && (text == "}" || text == ")")) {
            expression += closers.takeLast();
        } else if (!closers.isEmpty() && (text == "," || text == "|")) {
            expression += u'|';
        } else {
            expression += text.size() > 2 && text.startsWith(u'[')
                              ? text
                              : wildcards.value(text, QRegularExpression::escape(text));
        }
    }
    return QRegularExpression("^" + expression + "(?:/|$)");
}

void addPackagesBelow(const QString& root, const QString& folder, int depth, QStringList& packages)
{
    for (const QString& name :
         QDir(root + u'/' + folder).entryList(QDir::Dirs | QDir::NoDotAndDotDot | QDir::NoSymLinks)) {
        if (name == "node_modules")
            continue;
        if (QFile::exists(root + u'/' + folder + name + "/package.json"))
            packages << folder + name;
        else if (depth < kDeepestWorkspace)
            addPackagesBelow(root, folder + name + u'/', depth + 1, packages);
    }
}

} // namespace

Json readJsonSettings(const QString& root, const QString& path)
{
    if (!QFileInfo(root + u'/' + path).isFile())
        return Json::object();
    const QByteArray text = readFile(root + u'/' + path);
    const auto limitDepth = [&](int depth, Json::parse_event_t, const Json&) {
        if (depth > kDeepestJson)
            failInput(Tr::tr("%1 is nested more than %2 levels deep.").arg(path).arg(kDeepestJson));
        return true;
    };
    try {
        const Json json = Json::parse(text.begin(), text.end(), limitDepth, true, true);
        if (!json.is_object())
            failInput(Tr::tr("%1 must hold a JSON object.").arg(path));
        return json;
    } catch (const Json::exception& error) {
        failInput(Tr::tr("%1 is not valid JSON: %2").arg(path, QString::fromUtf8(error.what()).section("] ", 1)));
    }
}

QStringList textsOf(const Json& value)
{
    QStringList texts;
    for (const Json& item : value) {
        if (item.is_string())
            texts << item.get<QString>();
    }
    return texts;
}

QStringList filterByGlobs(const QStringList& paths, const QStringList& globs)
{
    std::vector<std::pair<QRegularExpression, bool>> rules;
    for (const QString& glob : globs) {
        const bool takesAway = glob.startsWith(u'!') && !glob.startsWith("!(");
        rules.emplace_back(expressionOfGlob(glob.mid(takesAway ? 1 : 0)), !takesAway);
    }
    QStringList kept = paths;
    kept.removeIf([&](const QString& path) {
        const auto last =
            std::find_if(rules.rbegin(), rules.rend(), [&](const auto& rule) { return path.contains(rule.first); });
        return last == rules.rend() || !last->second;
    });
    return kept;
}

QStringList workspacesOf(const QString& root)
{
    const Json listed = readJsonSettings(root, "package.json")["workspaces"];
    QStringList globs = textsOf(listed.is_object() ? listed.value("packages", Json()) : listed);
    if (QFile::exists(root + "/pnpm-workspace.yaml")) {
        static const QRegularExpression list(R"((?:^\x{FEFF}?|\n)packages:((?:.*)(?:\r?\n(?:[\s#-].*)?)*))");
        static const QRegularExpression item(R"(#.*(*SKIP)(*FAIL)|[^\s'",\[\]-][^\s'",\[\]]*)");
        for (const QRegularExpressionMatch& found :
             item.globalMatch(list.match(QString::fromUtf8(readFile(root + "/pnpm-workspace.yaml"))).captured(1)))
            globs << found.captured();
    }
    QStringList packages;
    if (!globs.isEmpty())
        addPackagesBelow(root, {}, 1, packages);
    return filterByGlobs(packages, globs);
}

} // namespace mutalens
