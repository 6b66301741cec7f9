#include "core/project/sources.h"

#include "core/base/pathpattern.h"
#include "core/base/result.h"
#include "core/languages/languagepack.h"
#include "core/project/settingsfile.h"

#include <QFile>

#include <ranges>

namespace mutalens {
namespace {

/// Inside shipped code, folders such as `build` or `examples` are often real code. These never are.
QString kindByFolderAnywhere(const QString& folder)
{
    static const QHash<QString, QString> kinds{
        {"tests", "tests"},     {"test", "tests"},       {"__tests__", "tests"},   {"migrations", "migrations"},
        {"vendor", "vendored"}, {"_vendor", "vendored"}, {"vendored", "vendored"}, {"third_party", "vendored"}};
    return kinds.value(folder.toLower());
}

QString kindByTopFolder(const QString& folder)
{
    static const std::map<QString, QRegularExpression> kinds{
        {"tests", QRegularExpression("^(testing|specs?|e2e|features|.*[-_]tests?|tests?[-_].*)$")},
        {"docs", QRegularExpression("^(docs?|documentation)$")},
        {"examples", QRegularExpression("^(examples?|samples?|demos?|notebooks)$")},
        {"benchmarks", QRegularExpression("^(bench|benches|benchmarks?|asv_bench|perf)$")},
        {"build", QRegularExpression(R"(^(build|dist|debian|packaging|scripts|tools|ci|mutants|\..*)$)")},
        {"migrations", QRegularExpression("^alembic$")}};
    const auto found =
        std::ranges::find_if(kinds, [&](const auto& kind) { return folder.toLower().contains(kind.second); });
    return found == kinds.end() ? QString() : found->first;
}

bool saysItIsGenerated(const QString& path)
{
    constexpr int kHeaderBytes = 600;
    static const QRegularExpression marker(R"(^\W*(.*@generated\b|.*generated\b.*\bdo not (edit|modify)))",
                                           QRegularExpression::CaseInsensitiveOption
                                               | QRegularExpression::MultilineOption);
    QFile file(path);
    return file.open(QIODevice::ReadOnly) && QString::fromUtf8(file.read(kHeaderBytes)).contains(marker);
}

QString describeKind(const QString& kind)
{
    const QHash<QString, QString> names{{"tests", Tr::tr("tests")},
                                        {"docs", Tr::tr("documentation")},
                                        {"examples", Tr::tr("examples")},
                                        {"benchmarks", Tr::tr("benchmarks")},
                                        {"build", Tr::tr("build scripts")},
                                        {"migrations", Tr::tr("migrations")},
                                        {"vendored", Tr::tr("vendored code")},
                                        {"generated", Tr::tr("generated code")}};
    return names.value(kind);
}

class Selector
{
public:
    Selector(QString root, const LanguagePack& language, const SourceConventions& conventions, const Settings& settings)
        : m_root(std::move(root)), m_language(language), m_named(settings.include),
          m_shippedPatterns(settings.include.isEmpty() ? conventions.shipped : settings.include),
          m_shipped(m_shippedPatterns),
          m_accordingTo(settings.include.isEmpty() ? conventions.shippedAccordingTo : kSettingsFileName),
          m_omitted(conventions.omitted), m_omittedAccordingTo(conventions.omittedAccordingTo),
          m_excluded(settings.exclude)
    {
    }

    QString accordingTo() const { return m_shippedPatterns.isEmpty() ? QString() : m_accordingTo; }

    /// Empty for a source file.
    QString reasonToLeaveOut(const QString& path) const
    {
        if (m_excluded.matches(path))
            return Tr::tr("excluded in %1").arg(kSettingsFileName);
        if (m_named.contains(path))
            return {};
        const bool isDeclared = m_shipped.matches(path);
        if (const QString kind = kindOf(path, isDeclared); !kind.isEmpty())
            return describeKind(kind);
        if (!isDeclared && !m_shippedPatterns.isEmpty())
            return Tr::tr("not listed in %1").arg(m_accordingTo);
        if (m_omitted.matches(path))
            return Tr::tr("omitted in %1").arg(m_omittedAccordingTo);
        return saysItIsGenerated(m_root + u'/' + path) ? describeKind("generated") : QString();
    }

private:
    QString kindOf(const QString& path, bool isDeclared) const
    {
        const QStringList folders = path.section(u'/', 0, -2).split(u'/', Qt::SkipEmptyParts);
        QStringList kinds{m_language.kindByName(path)};
        for (qsizetype depth = 0; depth < folders.size(); ++depth) {
            if (!m_named.contains(folders.first(depth + 1).join(u'/')))
                kinds << kindByFolderAnywhere(folders[depth]);
        }
        if (!isDeclared || m_named.contains(QString()))
            kinds << kindByTopFolder(folders.value(0));
        else
            kinds.removeAll("build");
        kinds.removeAll(QString());
        return kinds.value(0);
    }

    QString m_root;
    const LanguagePack& m_language;
    QStringList m_named;
    QStringList m_shippedPatterns;
    PathPatterns m_shipped;
    QString m_accordingTo;
    PathPatterns m_omitted;
    QString m_omittedAccordingTo;
    PathPatterns m_excluded;
};

bool matchesAny(const QString& pattern, const QStringList& paths, Qt::CaseSensitivity sensitivity = Qt::CaseSensitive)
{
    const PathPatterns matcher({pattern}, sensitivity);
    return std::ranges::any_of(paths, [&](const QString& path) { return matcher.matches(path); });
}

/// An exclusion may name what is not there yet, but one that is only wrong in its letter case is a mistake.
void checkPatterns(const Settings& settings, const QStringList& files)
{
    for (const QString& pattern : settings.include + settings.exclude) {
        if (matchesAny(pattern, files))
            continue;
        if (matchesAny(pattern, files, Qt::CaseInsensitive))
            failInput(Tr::tr("%1: “%2” differs in letter case from the files that it means. Correct it.")
                          .arg(kSettingsFileName, pattern));
        if (settings.include.contains(pattern))
            failInput(Tr::tr("%1: `include` names “%2”, which matches no file. Paths are relative to the project.")
                          .arg(kSettingsFileName, pattern));
    }
}

Sources selectSourcesIn(const LanguagePack& language, const QString& root, QStringList paths, const Settings& settings)
{
    paths.removeIf([&](const QString& path) { return !language.handles(path); });
    const SourceConventions conventions = language.conventions(root, paths);
    const Selector selector(root, language, conventions, settings);
    Sources sources{.accordingTo = selector.accordingTo(),
                    .coverageExclusions = conventions.coverageExclusions,
                    .omissions = conventions.omitted};
    for (const QString& path : paths) {
        if (const QString reason = selector.reasonToLeaveOut(path); reason.isEmpty())
            sources.paths << path;
        else
            sources.leftOut[path] = reason;
    }
    std::ranges::transform(conventions.coverageExclusions, std::back_inserter(sources.omissions),
                           &QRegularExpression::pattern);
    if (settings.include.isEmpty())
        sources.mutatedLines = conventions.mutatedLines;
    for (const auto& [path, ranges] : sources.mutatedLines) {
        for (const auto& [first, last] : ranges)
            sources.omissions << QString("%1:%2-%3").arg(path).arg(first).arg(last);
    }
    sources.paths.sort();
    return sources;
}

/// How likely the project is one of this language: by its settings, by having tests, and by having any code.
int claimOf(const LanguagePack& language, const QStringList& files, const Sources& sources, const Settings& settings)
{
    const auto isTest = [&](const QString& path) {
        return language.handles(path) && language.kindByName(path) == "tests";
    };
    const auto isInTestFolder = [](const auto& file) { return file.second == describeKind("tests"); };
    if (sources.paths.isEmpty())
        return sources.leftOut.empty() ? 0 : 1;
    if (language.isRunBy(settings.interpreter + u' ' + settings.testCommand))
        return 5;
    if (std::ranges::any_of(files, isTest))
        return 4;
    return std::ranges::any_of(sources.leftOut, isInTestFolder) ? 3 : 2;
}

} // namespace

QStringList Sources::leftOutPaths() const
{
    const auto keys = std::views::keys(leftOut);
    return {keys.begin(), keys.end()};
}

Sources selectSources(const QString& root, const QStringList& files, const Settings& settings)
{
    checkPatterns(settings, files);
    Result<Sources> best;
    int bestClaim = 0;
    for (const LanguagePack* language : languagePacks()) {
        // A flaw in one language's settings only matters if that is the project's language.
        Result<Sources> sources = attempt([&] { return selectSourcesIn(*language, root, files, settings); });
        const Sources assumed{.paths = {QString()}};
        if (const int claim = claimOf(*language, files, sources ? *sources : assumed, settings); claim > bestClaim) {
            best = std::move(sources);
            bestClaim = claim;
        }
    }
    return orThrow(std::move(best));
}

Settings settingsSelecting(const QStringList& wanted, const QString& root, const QStringList& files, Settings settings)
{
    if (settings.include.isEmpty()) {
        for (const QString& path : wanted)
            settings.include << path.section(u'/', 0, 0);
        settings.include.removeDuplicates();
    }
    settings.exclude.removeIf([&](const QString& pattern) { return matchesAny(pattern, wanted); });
    const QStringList taken = selectSources(root, files, settings).paths;
    for (const QString& path : wanted) {
        if (!std::ranges::binary_search(taken, path))
            settings.include << path;
    }
    const QSet<QString> isWanted(wanted.begin(), wanted.end());
    std::ranges::copy_if(taken, std::back_inserter(settings.exclude),
                         [&](const QString& path) { return !isWanted.contains(path); });
    return settings;
}

QString describeLackOfSources(const Sources& sources)
{
    if (sources.leftOut.empty())
        return Tr::tr("This folder holds no Python, JavaScript or TypeScript file, and only those run on our own "
                      "engine. For other languages, "
                      "run the project's mutation tool or import its report.");
    const auto& [path, reason] = *sources.leftOut.begin();
    return Tr::tr(
               "No file was taken for source code. For one, %1 was left out: %2. List the code to mutate in `include` "
               "under [source] in mutalens.toml.")
        .arg(path, reason);
}

QString describeSources(const Sources& sources)
{
    const QString files = Tr::tr("%Ln source file(s)", nullptr, static_cast<int>(sources.paths.size()));
    return sources.accordingTo.isEmpty() ? Tr::tr("%1, going by names").arg(files)
                                         : Tr::tr("%1, according to %2").arg(files, sources.accordingTo);
}

std::map<QString, QStringList> leftOutPlaces(const Sources& sources)
{
    const auto holdsSource = [&](const QString& folder) {
        const auto first = std::ranges::lower_bound(sources.paths, folder);
        return first != sources.paths.end() && first->startsWith(folder);
    };
    std::map<QString, QStringList> byReason;
    for (const auto& [path, reason] : sources.leftOut) {
        qsizetype slash = path.indexOf(u'/');
        while (slash >= 0 && holdsSource(path.left(slash + 1)))
            slash = path.indexOf(u'/', slash + 1);
        const QString place = slash < 0 ? path : path.left(slash + 1);
        if (!byReason[reason].endsWith(place))
            byReason[reason] << place;
    }
    return byReason;
}

FolderRules folderRulesFor(const Settings& settings)
{
    FolderRules rules{.cacheNames = {".mutalens"},
                      .dependencyNames = {".git", ".hg", ".svn", "node_modules"},
                      .sharedPaths = settings.sharedFolders};
    for (const LanguagePack* language : languagePacks()) {
        const FolderRules own = language->folderRules();
        rules.cacheNames << own.cacheNames;
        rules.cacheMarkers << own.cacheMarkers;
        rules.dependencyNames << own.dependencyNames;
        rules.dependencyMarkers << own.dependencyMarkers;
    }
    return rules;
}

} // namespace mutalens
