#include "core/project/settingsfile.h"

#include "core/base/configfile.h"
#include "core/base/files.h"
#include "core/base/pathpattern.h"
#include "core/base/result.h"
#include "core/base/spelling.h"
#include "core/languages/languagepack.h"

#include <QFile>

namespace mutalens {
namespace {

constexpr QLatin1String kFormatKey("format");
constexpr QLatin1String kFormat("1");
constexpr int kFingerprintLength = 12;

struct Key {
    const char* table = nullptr;
    const char* name = nullptr;
    QString Settings::* text = nullptr;
    QStringList Settings::* list = nullptr;
    const char* help = nullptr;

    QString dotted() const { return QString(table) + u'.' + name; }
    QByteArray valueIn(const Settings& settings) const
    {
        return text ? tomlString(settings.*text) : tomlList(settings.*list);
    }
};

constexpr std::array kKeys{
    Key{"source", "include", nullptr, &Settings::include,
        QT_TRANSLATE_NOOP("mutalens::Tr", "Files, folders or globs to mutate.")},
    Key{"source", "exclude", nullptr, &Settings::exclude,
        QT_TRANSLATE_NOOP("mutalens::Tr", "Files, folders or globs to leave out.")},
    Key{"tests", "interpreter", &Settings::interpreter, nullptr,
        QT_TRANSLATE_NOOP("mutalens::Tr",
                          "The program that runs the tests. Unset, the project's own environment is found.")},
    Key{"tests", "arguments", nullptr, &Settings::testArguments,
        QT_TRANSLATE_NOOP("mutalens::Tr", "Passed on to the test framework.")},
    Key{"tests", "build", &Settings::buildCommand, nullptr,
        QT_TRANSLATE_NOOP("mutalens::Tr",
                          "A shell command that builds what JavaScript tests load. Unset, package.json tells.")},
    Key{"tests", "command", &Settings::testCommand, nullptr,
        QT_TRANSLATE_NOOP("mutalens::Tr",
                          "Any shell command, in place of the framework. Much slower, and without coverage.")},
    Key{"tests", "non-unit-folders", nullptr, &Settings::nonUnitFolders,
        QT_TRANSLATE_NOOP("mutalens::Tr", "Tests below folders of these names earn no scope coverage.")},
    Key{"operators", "disable", nullptr, &Settings::disabledOperators,
        QT_TRANSLATE_NOOP("mutalens::Tr", "Operators whose mutants are ignored.")},
    Key{"ignore", "paths", nullptr, &Settings::ignoredPaths,
        QT_TRANSLATE_NOOP("mutalens::Tr",
                          "Files, folders or globs whose mutants are ignored. Their coverage still counts.")},
    Key{"ignore", "calls", nullptr, &Settings::ignoredCalls,
        QT_TRANSLATE_NOOP(
            "mutalens::Tr",
            "Called names, such as \"print\" or \"metrics.*\". These calls and their arguments are left alone.")},
    Key{"sandbox", "share", nullptr, &Settings::sharedFolders,
        QT_TRANSLATE_NOOP("mutalens::Tr", "Large folders that tests only read. They are not copied.")}};

constexpr std::array kGateKeys{"gates.min-eqs", "gates.min-score", "gates.fail-on-new", "gates.against"};

QString pathIn(const QString& root)
{
    return root + u'/' + kSettingsFileName;
}

[[noreturn]] void refuse(const ConfigFile::Entry& entry, const QString& cause)
{
    failInput(QString("%1:%2: %3").arg(kSettingsFileName, QString::number(entry.line), cause));
}

const Key& keyNamed(const QString& name, const ConfigFile::Entry& entry)
{
    QStringList known;
    for (const Key& key : kKeys) {
        if (key.dotted() == name)
            return key;
        known << key.dotted();
    }
    std::ranges::copy(kGateKeys, std::back_inserter(known));
    // A right name under the wrong table is as near as a name can be.
    const QString guess = known.filter(u'.' + name.section(u'.', -1)).value(0, name);
    refuse(entry, Tr::tr("there is no setting “%1”. %2").arg(name, suggestInstead(guess, known)));
}

void checkOperators(const ConfigFile::Entry& entry)
{
    QStringList known;
    for (const LanguagePack* language : languagePacks())
        known << language->operators().operatorNames();
    for (const QString& name : entry.values) {
        if (!known.contains(name))
            refuse(entry, Tr::tr("there is no operator “%1”. %2").arg(name, suggestInstead(name, known)));
    }
}

/// Takes them out of the entries.
Gates takeGates(std::map<QString, ConfigFile::Entry>& entries)
{
    using enum ConfigFile::Entry::Type;
    const auto& [minEqs, minScore, failOnNew, against] = kGateKeys;
    const auto percentage = [&](const char* name) -> std::optional<double> {
        const auto entry = entries.extract(name);
        if (entry && (entry.mapped().type != Number || !isPercentage(entry.mapped().number)))
            refuse(entry.mapped(),
                   Tr::tr("“%1” must be a percentage without quotes, such as 80: 0, or from 1 to 100.").arg(name));
        return entry ? std::optional(entry.mapped().number) : std::nullopt;
    };
    Gates gates{percentage(minEqs), percentage(minScore)};
    if (const auto entry = entries.extract(failOnNew)) {
        if (entry.mapped().type != Boolean)
            refuse(entry.mapped(), Tr::tr("“%1” must be true or false, without quotes.").arg(failOnNew));
        gates.failsOnNew = entry.mapped().number != 0;
    }
    if (const auto entry = entries.extract(against)) {
        if (entry.mapped().type != Text)
            refuse(entry.mapped(), Tr::tr("“%1” must be a text in quotes.").arg(against));
        gates.against = entry.mapped().values.front();
    }
    return gates;
}

QByteArray explainedFile(const Settings& settings)
{
    QByteArray text = QString(kFormatKey + " = " + tomlString(kFormat) + u'\n').toUtf8();
    QByteArray table;
    for (const Key& key : kKeys) {
        if (std::exchange(table, key.table) != key.table)
            text += "\n[" + table + "]\n";
        const bool isDefault = key.valueIn(settings) == key.valueIn({});
        text += "# " + Tr::tr(key.help).toUtf8() + (isDefault ? "\n# " : "\n") + key.name + " = "
                + key.valueIn(settings) + '\n';
    }
    return text + "\n[gates]\n# " + Tr::tr("A run that stays below these percentages exits with 1.").toUtf8()
           + "\n# min-eqs = 50\n# min-score = 80\n";
}

} // namespace

Settings readSettings(const QString& root, const QString& interpreter)
{
    using enum ConfigFile::Entry::Type;
    const ConfigFile file = ConfigFile::fromToml(pathIn(root));
    std::map<QString, ConfigFile::Entry> entries = file.entries();
    if (const auto format = entries.extract(kFormatKey); format && format.mapped().values != QStringList{kFormat})
        refuse(format.mapped(), Tr::tr("this Mutalens reads only `format = \"%1\"`. Upgrade Mutalens.").arg(kFormat));

    Settings settings{.gates = takeGates(entries)};
    for (const auto& [name, entry] : entries) {
        const Key& key = keyNamed(name, entry);
        if (key.text && entry.type != Text)
            refuse(entry, Tr::tr("“%1” must be a text in quotes.").arg(name));
        if (entry.type != List && (entry.type != Text || key.list == &Settings::testArguments))
            refuse(entry, Tr::tr("“%1” must be a list of texts, such as [\"a\", \"b\"].").arg(name));
        if (key.list == &Settings::disabledOperators)
            checkOperators(entry);
        if (key.text)
            settings.*key.text = entry.values.front();
        else
            settings.*key.list = entry.values;
    }
    for (QStringList* paths : {&settings.include, &settings.exclude, &settings.ignoredPaths, &settings.sharedFolders})
        std::ranges::transform(*paths, paths->begin(), cleanRelativePath);
    if (!interpreter.isEmpty())
        settings.interpreter = interpreter;
    return settings;
}

QByteArray fingerprintOf(const Settings& settings)
{
    QByteArray text;
    for (const Key& key : kKeys) {
        if (key.text != &Settings::interpreter && key.list != &Settings::sharedFolders
            && key.table != QLatin1String("source") && key.valueIn(settings) != key.valueIn({}))
            text += key.dotted().toUtf8() + key.valueIn(settings);
    }
    return contentHash(text).left(kFingerprintLength);
}

void writeSettings(const QString& root, const Settings& settings)
{
    if (!QFile::exists(pathIn(root))) {
        writeFileAtomically(pathIn(root), explainedFile(settings));
        return;
    }
    const Settings old = readSettings(root);
    QByteArray text = readFile(pathIn(root));
    for (const Key& key : kKeys) {
        if (key.valueIn(old) != key.valueIn(settings))
            text = withTomlValue(text, key.table, key.name, key.valueIn(settings));
    }
    writeFileAtomically(pathIn(root), text);
}

} // namespace mutalens
