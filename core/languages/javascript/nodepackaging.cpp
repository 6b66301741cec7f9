#include "core/languages/javascript/nodepackaging.h"

#include "core/base/files.h"
#include "core/base/result.h"
#include "core/languages/javascript/packagefile.h"

namespace mutalens {
namespace {

QStringList filesWithin(const QStringList& paths, const QString& folder)
{
    QStringList files = paths;
    files.removeIf([&](const QString& path) { return !isWithin(path, folder); });
    return files;
}

bool takeStrykerPatterns(const QString& root, const QStringList& paths, SourceConventions& conventions)
{
    static const QRegularExpression lines(R"(:(\d+)(?::\d+)?-(\d+)(?::\d+)?$)");
    for (const QString name :
         {"stryker.conf.json", "stryker.config.json", ".stryker.conf.json", ".stryker.config.json"}) {
        QStringList globs = textsOf(readJsonSettings(root, name)["mutate"]);
        if (globs.isEmpty())
            continue;
        for (const QString& glob : globs.filter(lines)) {
            const QRegularExpressionMatch range = lines.match(glob);
            for (const QString& path : filterByGlobs(paths, {glob.left(range.capturedStart())}))
                conventions.mutatedLines[path].emplace_back(range.captured(1).toInt(), range.captured(2).toInt());
        }
        conventions.shipped = filterByGlobs(paths, globs.replaceInStrings(lines, {}));
        conventions.shippedAccordingTo = name;
        // With nothing shipped, all would go by names.
        conventions.shipped << name;
        return true;
    }
    return false;
}

/// `src` if there is one, or else what is published, without the folders that hold builds.
QStringList shippedBy(const QString& root, const QString& package, const QStringList& paths)
{
    static const QRegularExpression built(R"((^|/)(dist|build|out|coverage)([.-][^/]*)?/)");
    const QString prefix = package.isEmpty() ? QString() : package + u'/';
    static const QRegularExpression typeScript(R"(\.[cm]?tsx?$)");
    QStringList folders;
    for (const char* folder : {"src", "source"}) {
        if (!filesWithin(paths, prefix + folder).isEmpty())
            folders << prefix + folder;
    }
    // Beside those, `lib` holds a build, unless it holds TypeScript.
    if (!filesWithin(paths, prefix + "lib").filter(typeScript).isEmpty())
        folders << prefix + "lib";
    if (!folders.isEmpty())
        return folders;
    Json manifest = readJsonSettings(root, prefix + "package.json");
    QStringList globs = textsOf(manifest["files"]);
    if (globs.isEmpty())
        return package.isEmpty() ? QStringList() : QStringList{package};
    globs << textsOf(manifest["main"]) << textsOf(manifest["bin"]);
    for (QString& glob : globs)
        glob.insert(glob.startsWith(u'!') ? 1 : 0, "./" + prefix);
    QStringList files = filterByGlobs(paths, globs);
    files.removeIf([](const QString& path) { return path.contains(built); });
    return files;
}

void takeCoverageSettings(const QString& root, const QStringList& paths, SourceConventions& conventions)
{
    Json manifest = readJsonSettings(root, "package.json");
    const auto omit = [&](const QString& file, Json settings, const char* included) {
        if (!settings.is_object())
            return;
        QStringList globs = textsOf(settings[included]);
        if (globs.isEmpty() || globs.front().startsWith(u'!'))
            globs.prepend("**");
        for (const QString& glob : textsOf(settings["exclude"]))
            globs << u'!' + glob << "!**/" + glob;
        // Jest's globs start at its own root, which may be deeper.
        const QStringList kept = filterByGlobs(paths, globs.replaceInStrings("<rootDir>/", ""));
        if (kept.size() == paths.size() || kept.isEmpty() || settings.contains("rootDir"))
            return;
        const QSet<QString> isKept(kept.begin(), kept.end());
        std::ranges::copy_if(paths, std::back_inserter(conventions.omitted),
                             [&](const QString& path) { return !isKept.contains(path); });
        conventions.omittedAccordingTo = file;
    };
    omit("package.json", manifest["jest"], "collectCoverageFrom");
    omit("jest.config.json", readJsonSettings(root, "jest.config.json"), "collectCoverageFrom");
    for (const char* tool : {"nyc", "c8"}) {
        omit("package.json", manifest[tool], "include");
        const QString file = QString(".%1rc.json").arg(tool);
        omit(file, readJsonSettings(root, file), "include");
    }
}

} // namespace

SourceConventions readNodePackaging(const QString& root, const QStringList& paths)
{
    SourceConventions conventions;
    if (paths.isEmpty())
        return conventions;
    conventions.coverageExclusions << QRegularExpression(
        R"((?s)/[/*]\s*(?:[cv]8\s+ignore\s+start|node:coverage\s+disable)\b.*?(?:[cv]8\s+ignore\s+stop|node:coverage\s+enable|\z))");
    if (takeStrykerPatterns(root, paths, conventions))
        return conventions;
    for (const QString& package : QStringList{QString()} + workspacesOf(root))
        conventions.shipped << shippedBy(root, package, paths);
    if (!conventions.shipped.isEmpty())
        conventions.shippedAccordingTo = "package.json";
    takeCoverageSettings(root, paths, conventions);
    return conventions;
}

} // namespace mutalens
