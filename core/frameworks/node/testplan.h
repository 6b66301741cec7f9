#pragma once

#include "core/model/settings.h"

namespace mutalens {

/// One call of a test framework. The words are as a shell would get them, quotes and all.
struct NodeSuite {
    /// Relative to the project.
    QString folder;
    /// "jest", "vitest", "mocha" or "nodetest".
    QString framework;
    QStringList variables;
    QStringList nodeFlags;
    QStringList arguments;
};

struct NodeTestPlan {
    /// Shell commands, run from the project's folder.
    QStringList builds;
    std::vector<NodeSuite> suites;
    /// Set instead of the rest where only the project's own command can run its tests.
    QString command;
};

/// From the `test` scripts in package.json, or else from the dependencies. Linters and type checks are left out.
NodeTestPlan planNodeTests(const QString& root, const Settings& settings, const QStringList& sources,
                           const QStringList& otherCode);

QString shellQuoted(QString word);
/// The start of a shell command that is to run in a package's folder, with the package's tools on the path.
QString shellPrefixFor(const QString& folder);

} // namespace mutalens
