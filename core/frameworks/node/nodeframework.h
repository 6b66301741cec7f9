#pragma once

#include "core/frameworks/node/testplan.h"
#include "core/frameworks/testframework.h"
#include "core/languages/javascript/nodeenvironment.h"

#include <QHash>

#include <mutex>

namespace mutalens {

/// Where each test has been seen, by any of a run's sessions.
class TestCatalogue
{
public:
    struct Entry {
        int suite = 0;
        QString compartment;
    };

    void add(int suite, const std::vector<TestResult>& results);
    std::optional<Entry> find(const QString& test) const;
    /// The place of a test that is left out, by which it is known if a mutant renames it. The first one told counts.
    void addPlace(const QString& test, const QString& place);
    QString placeOf(const QString& test) const;

private:
    mutable std::mutex m_mutex;
    QHash<QString, Entry> m_entries;
    std::map<QString, QString> m_places;
};

/// Jest, Vitest, Mocha and node:test, in one package or several.
class NodeFramework final : public TestFramework
{
public:
    NodeFramework(QString root, NodeEnvironment node, NodeTestPlan plan)
        : m_root(std::move(root)), m_node(std::move(node)), m_plan(std::move(plan))
    {
    }

    QString commandLine() const override;
    const Toolchain& toolchain() const override { return m_node; }
    QString problem() const override;
    bool canTrace() const override { return true; }
    bool runsOwnCommands() const override { return !m_plan.builds.isEmpty(); }
    std::unique_ptr<TestSession> open(Sandbox& sandbox, std::stop_token stop) const override;

private:
    QString m_root;
    NodeEnvironment m_node;
    NodeTestPlan m_plan;
    mutable TestCatalogue m_catalogue;
};

} // namespace mutalens
