#pragma once

#include "tests/support/sampleproject.h"

namespace mutalens::testing {

/// Where `./dev test` installs the "current" or "previous" versions of the frameworks, or the "tools".
inline QString nodeModules(const QString& versions)
{
    return MUTALENS_NODE_TOOLS "/" + versions + "/node_modules";
}

inline void linkNodeModules(const SampleProject& project, const QString& versions)
{
    if (!QFile::exists(nodeModules(versions)) || !QFile::link(nodeModules(versions), project.root() + "/node_modules"))
        throw std::runtime_error("Run `./dev test`, which installs Node's test frameworks.");
}

/// A project of tests/projects/node, set up for "jest", "vitest", "mocha" or "node".
inline SampleProject nodeFixture(const QString& name, const QString& framework, const QString& versions = "current")
{
    const QHash<QString, QByteArray> scripts{{"jest", "jest --transform={}"},
                                             {"vitest", "vitest --globals"},
                                             {"mocha", "mocha test/*.test.js"},
                                             {"node", "node --test test/*.test.js"}};
    SampleProject project = SampleProject::fixture("node/" + name);
    project.write("test/harness.js", SampleProject::fixture("node/common").read("test/harness.js"));
    project.write("package.json", R"({"scripts": {"test": ")" + scripts[framework] + R"("}})");
    linkNodeModules(project, versions);
    return project;
}

} // namespace mutalens::testing
