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

Theme::Mode themeMode()
{
    return static_cast<Theme::Mode>(std::clamp(read("theme").toInt(), 0, static_cast<int>(Theme::Mode::Dark)));
}

void setThemeMode(Theme::Mode mode)
{
    write("theme", static_cast<int>(mode));
}

QByteArray windowGeometry()
{
    return read("geometry").toByteArray();
}

void setWindowGeometry(const QByteArray& geometry)
{
    write("geometry", geometry);
}

} // namespace mutalens::preferences
