#include "ui/shell/preferences.h"

#include "core/base/files.h"

#include <QSettings>

namespace mutalens::preferences {
namespace {

constexpr int kFormatVersion = 1;
constexpr int kMostRecentProjects = 8;

QVariant read(const QString& key)
{
    return QSettings("mutalens", "mutalens").value(key);
}

void write(const QString& key, const QVariant& value)
{
    QSettings settings("mutalens", "mutalens");
    settings.setValue("format", kFormatVersion);
    settings.setValue(key, value);
}

QString projectKey(const QString& root, const char* name)
{
    return "project-" + contentHash(root.toUtf8()) + u'/' + name;
}

} // namespace

QStringList recentProjects()
{
    return read("recent").toStringList();
}

void noteOpened(const QString& root)
{
    QStringList recent = QStringList{root} + recentProjects();
    recent.removeDuplicates();
    write("recent", recent.mid(0, kMostRecentProjects));
}

RunConditions conditionsFor(const QString& root)
{
    RunConditions conditions{.interpreter = read(projectKey(root, "interpreter")).toString()};
    conditions.sandbox.allowNetwork = read(projectKey(root, "allowNetwork")).toBool();
    if (read(projectKey(root, "noSandbox")).toBool())
        conditions.sandbox.confinement = Confinement::None;
    return conditions;
}

void setConditions(const QString& root, const RunConditions& conditions)
{
    write(projectKey(root, "interpreter"), conditions.interpreter);
    write(projectKey(root, "allowNetwork"), conditions.sandbox.allowNetwork);
    write(projectKey(root, "noSandbox"), conditions.sandbox.confinement == Confinement::None);
}

QStringList approvedCommands(const QString& root)
{
    return read(projectKey(root, "approvedCommands")).toStringList();
}

void approveCommand(const QString& root, const QString& command)
{
    write(projectKey(root, "approvedCommands"), approvedCommands(root) << command);
}

Theme::Mode themeMode()
{
    return static_cast<Theme::Mode>(std::clamp(read("theme").toInt(), 0, static_cast<int>(Theme::Mode::Dark)));
}

void setThemeMode(Theme::Mode mode)
{
    write("theme", static_cast<int>(mode));
}

Place placeIn(const QString& root)
{
    const QVariantMap stored = read(projectKey(root, "place")).toMap();
    if (stored.isEmpty())
        return {};
    const QStringList statuses = stored["statuses"].toStringList();
    Place place{stored["page"].toString(),
                {{},
                 {},
                 stored["operators"].toStringList(),
                 stored["path"].toString(),
                 stored["text"].toString(),
                 stored["onlyNew"].toBool()},
                stored["shownPath"].toString(),
                stored["topLine"].toInt(),
                stored["mutant"].toString()};
    std::ranges::copy_if(kVerdicts, std::inserter(place.filter.verdicts, place.filter.verdicts.end()),
                         [&](Verdict verdict) { return statuses.contains(verdictName(verdict)); });
    std::ranges::copy_if(kStandings, std::inserter(place.filter.standings, place.filter.standings.end()),
                         [&](Standing standing) { return statuses.contains(standingName(standing)); });
    return place;
}

void setPlace(const QString& root, const Place& place)
{
    const MutantFilter& filter = place.filter;
    QStringList statuses;
    std::ranges::transform(filter.verdicts, std::back_inserter(statuses), verdictName);
    std::ranges::transform(filter.standings, std::back_inserter(statuses), standingName);
    write(projectKey(root, "place"), QVariantMap{{"page", place.page},
                                                 {"statuses", statuses},
                                                 {"operators", filter.operators},
                                                 {"path", filter.path},
                                                 {"text", filter.text},
                                                 {"onlyNew", filter.onlyNew},
                                                 {"shownPath", place.shownPath},
                                                 {"topLine", place.topLine},
                                                 {"mutant", place.mutantId}});
}

QByteArray layout(const QString& name)
{
    return read("layout/" + name).toByteArray();
}

void setLayout(const QString& name, const QByteArray& state)
{
    write("layout/" + name, state);
}

int zoom()
{
    return read("zoom").toInt();
}

void setZoom(int zoom)
{
    write("zoom", zoom);
}

QString editorCommand()
{
    return read("editor").toString();
}

void setEditorCommand(const QString& command)
{
    write("editor", command);
}

} // namespace mutalens::preferences
