#pragma once

#include "core/project/workspace.h"
#include "ui/common/theme.h"

/// What the window remembers for this user. None of it is kept in a project, where anyone could change it.
namespace mutalens::preferences {

QStringList recentProjects();
void noteOpened(const QString& root);

RunConditions conditionsFor(const QString& root);
void setConditions(const QString& root, const RunConditions& conditions);

Theme::Mode themeMode();
void setThemeMode(Theme::Mode mode);

QByteArray windowGeometry();
void setWindowGeometry(const QByteArray& geometry);

} // namespace mutalens::preferences
