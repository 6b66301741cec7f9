#pragma once

#include "core/model/folderrules.h"
#include "core/model/settings.h"
#include "core/mutation/ignorerules.h"

#include <QRegularExpression>

#include <map>

namespace mutalens {

/// Which of a project's files are mutated, and why.
struct Sources {
    /// Sorted. All are of one language pack.
    QStringList paths;
    /// The file that says what is shipped, or empty if that went by names.
    QString accordingTo;
    /// The other files in a supported language, each with the reason.
    std::map<QString, QString> leftOut;
    QList<QRegularExpression> coverageExclusions;
    /// For the files of which only some lines are to be mutated.
    std::map<QString, LineRanges> mutatedLines;
    /// The patterns by which the project's other settings leave code out.
    QStringList omissions;

    QStringList leftOutPaths() const;
};

/// `files` are all that `root` holds. Throws if the settings name something that is not there.
Sources selectSources(const QString& root, const QStringList& files, const Settings& settings);

/// Settings that select exactly `wanted`, with whole folders where possible so that new files are taken too.
Settings settingsSelecting(const QStringList& wanted, const QString& root, const QStringList& files, Settings settings);

/// "12 source files, according to setup.py".
QString describeSources(const Sources& sources);
/// By reason. A folder that holds no source file stands for all that is in it.
std::map<QString, QStringList> leftOutPlaces(const Sources& sources);
/// Why there are none, and the next step.
QString describeLackOfSources(const Sources& sources);

FolderRules folderRulesFor(const Settings& settings);

} // namespace mutalens
