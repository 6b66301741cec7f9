#pragma once

#include "core/project/workspace.h"
#include "core/triage/filter.h"
#include "ui/common/theme.h"

/// What the window remembers for this user. None of it is kept in a project, where anyone could change it.
namespace mutalens::preferences {

QStringList recentProjects();
void noteOpened(const QString& root);

RunConditions conditionsFor(const QString& root);
void setConditions(const QString& root, const RunConditions& conditions);

/// Other tools' commands that the user has seen and started in a project.
QStringList approvedCommands(const QString& root);
void approveCommand(const QString& root, const QString& command);

Theme::Mode themeMode();
void setThemeMode(Theme::Mode mode);

/// Where the user was in a project.
struct Place {
    QString page;
    MutantFilter filter;
    QString shownPath;
    int topLine = 1;
    QString mutantId;
};

Place placeIn(const QString& root);
void setPlace(const QString& root, const Place& place);

/// The window's geometry or a splitter's state.
QByteArray layout(const QString& name);
void setLayout(const QString& name, const QByteArray& state);

/// Pixels added to the source's font.
int zoom();
void setZoom(int zoom);

/// Empty unless the user has chosen one.
QString editorCommand();
void setEditorCommand(const QString& command);

} // namespace mutalens::preferences
