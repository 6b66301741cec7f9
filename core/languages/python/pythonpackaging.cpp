#include "core/languages/python/pythonpackaging.h"

#include "core/base/configfile.h"
#include "core/base/files.h"
#include "core/base/pathpattern.h"
#include "core/base/result.h"

#include <QDir>

namespace mutalens {
namespace {

/// Lists in INI files may be separated by commas as well as by lines.
QStringList splitAtCommas(const QStringList& entries)
{
    static const QRegularExpression separator(R"(\s*[,\n]\s*)");
    return entries.join(u'\n').split(separator, Qt::SkipEmptyParts);
}

/// coverage.py lets a `*` at either end of a pattern cross folders, and matches a bare name in any folder.
QString fromCoveragePattern(QString pattern)
{
    if (!pattern.contains(u'/') && pattern.contains(u'*'))
        return "**/" + pattern;
    if (pattern.startsWith("*/") || (pattern.startsWith(u'*') && !pattern.startsWith("**")))
        pattern.prepend(u'*');
    return pattern;
}

class PackagingReader
{
public:
    PackagingReader(const QString& root, QStringList paths)
        : m_root(root), m_paths(std::move(paths)), m_pyproject(ConfigFile::fromToml(m_root.filePath("pyproject.toml"))),
          m_setupCfg(ConfigFile::fromIni(m_root.filePath("setup.cfg")))
    {
    }

    SourceConventions read()
    {
        readCoverageSettings();
        declare("pyproject.toml", packagesOfPyproject());
        declare("setup.cfg",
                splitAtCommas(m_setupCfg.values("options.packages") + m_setupCfg.values("options.py_modules")));
        declare("setup.py", packagesOfSetupScript());
        // Most build back ends ship the package that has the project's name unless they are told otherwise.
        if (!m_pyproject.values("build-system.build-backend").join(u' ').contains("setuptools")
            && m_pyproject.hasTable("build-system")) {
            QString name = (m_pyproject.values("project.name") + m_pyproject.values("tool.poetry.name")).value(0);
            declare("pyproject.toml", {name.toLower().replace(u'-', u'_')});
        }
        return m_conventions;
    }

private:
    /// The first declaration that names any file counts.
    void declare(const QString& file, const QStringList& namesOrPaths)
    {
        if (!m_conventions.shipped.isEmpty())
            return;
        for (const QString& name : namesOrPaths) {
            const QString folder = QString(name).replace(u'.', u'/');
            for (const QString& form :
                 {name, folder, folder + ".py", "src/" + folder, "src/" + folder + ".py", "lib/" + folder}) {
                const PathPatterns pattern({form});
                if (!name.isEmpty()
                    && std::ranges::any_of(m_paths, [&](const QString& path) { return pattern.matches(path); })) {
                    m_conventions.shipped << cleanRelativePath(form);
                    m_conventions.shippedAccordingTo = file;
                    break;
                }
            }
        }
        m_conventions.shipped.removeDuplicates();
    }

    void readCoverageSettings()
    {
        // coverage.py reads only the first of these that has settings for it.
        const std::array<std::tuple<QString, QString, ConfigFile>, 4> places{
            {{".coveragerc", "", ConfigFile::fromIni(m_root.filePath(".coveragerc"))},
             {"setup.cfg", "coverage:", m_setupCfg},
             {"tox.ini", "coverage:", ConfigFile::fromIni(m_root.filePath("tox.ini"))},
             {"pyproject.toml", "tool.coverage.", m_pyproject}}};
        const auto* found = std::ranges::find_if(places, [](const auto& place) {
            const auto& [name, prefix, config] = place;
            return config.hasTable(prefix + "run") || config.hasTable(prefix + "report");
        });
        const auto& place = found == places.end() ? places.front() : *found;
        const QString& file = std::get<0>(place);
        const auto values = [&](const char* key) { return std::get<2>(place).values(std::get<1>(place) + key); };
        const auto patterns = [](const QStringList& entries) {
            QStringList converted;
            std::ranges::transform(splitAtCommas(entries), std::back_inserter(converted), fromCoveragePattern);
            return converted;
        };

        declare(file, splitAtCommas(values("run.source") + values("run.source_pkgs") + values("run.source_dirs")));
        declare(file, patterns(values("run.include") + values("report.include")));
        // `source = .` says nothing about what is shipped.
        if (m_conventions.shipped.contains(QString()))
            m_conventions.shipped.clear();
        m_conventions.omitted = patterns(values("run.omit") + values("report.omit"));
        m_conventions.omittedAccordingTo = file;

        QStringList exclusions = values("report.exclude_lines");
        if (exclusions.isEmpty())
            exclusions = {R"((?i)#\s*pragma[:\s]?\s*no\s*cover)", R"((^|:)[ \t]*\.\.\.[ \t]*(#.*)?$)"};
        for (const QString& pattern : exclusions + values("report.exclude_also")) {
            const QRegularExpression expression(pattern, QRegularExpression::MultilineOption);
            if (!expression.isValid())
                failInput(Tr::tr("%1: the coverage exclusion “%2” is no regular expression: %3.")
                              .arg(file, pattern, expression.errorString()));
            m_conventions.coverageExclusions << expression;
        }
    }

    QStringList packagesOfPyproject() const
    {
        QStringList names;
        for (const char* key : {"setuptools.packages", "setuptools.py-modules", "setuptools.packages.find.include",
                                "hatch.build.targets.wheel.packages", "poetry.packages.include", "flit.module.name",
                                "pdm.build.includes", "uv.build-backend.module-name"})
            names << m_pyproject.values(QString("tool.") + key);
        return names.replaceInStrings(QRegularExpression(R"(\.\*$)"), {});
    }

    /// Only lists of plain strings can be understood without running the script.
    QStringList packagesOfSetupScript() const
    {
        static const QRegularExpression argument(R"(\b(?:packages|py_modules)\s*=\s*(\[[\w\s.,'"]*\](?=\s*[,)])|))");
        static const QRegularExpression literal(R"(['"]([\w.]+)['"])");
        if (!m_paths.contains("setup.py"))
            return {};
        QStringList names;
        for (const QRegularExpressionMatch& match :
             argument.globalMatch(QString::fromUtf8(readFile(m_root.filePath("setup.py"))))) {
            if (!match.captured(1).contains(literal))
                return {};
            for (const QRegularExpressionMatch& name : literal.globalMatch(match.captured(1)))
                names << name.captured(1);
        }
        return names;
    }

    QDir m_root;
    QStringList m_paths;
    ConfigFile m_pyproject;
    ConfigFile m_setupCfg;
    SourceConventions m_conventions;
};

} // namespace

SourceConventions readPythonPackaging(const QString& root, const QStringList& paths)
{
    return PackagingReader(root, paths).read();
}

} // namespace mutalens
