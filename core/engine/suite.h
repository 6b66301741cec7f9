#pragma once

#include "core/frameworks/testframework.h"
#include "core/model/runstate.h"

#include <mutex>

namespace mutalens {

/// Indexes into a suite's tests.
using TestList = std::vector<int>;
/// Unset for the whole suite.
using Selection = std::optional<TestList>;

/// How long a test may go on before it counts as hanging.
enum class Patience {
    Short, ///< Enough to suspect a hang.
    Long,  ///< Enough to call it a Timeout.
    Unlimited
};

/// A project's tests in the order that they run, with what each costs without a mutant.
/// Once the baseline has filled it in, any thread may use it.
class Suite
{
public:
    /// Takes the order, times and steps from a run of the whole suite that passed.
    void learn(const TestRun& run);
    void leaveOut(const QString& name, TestCase::State state, const QString& message);
    /// For a test that passes on the user's code but not on woven code.
    void keepPlain(const QString& name) { m_plainOnly << name; }

    /// Returns whether they were allowed until now.
    bool forbidShortcuts() { return std::exchange(m_shortcuts, false); }

    int size() const { return static_cast<int>(m_tests.size()); }
    const TestResult& test(int index) const { return m_tests[index]; }
    /// -1 for a name that is no test of the baseline, such as that of a file which failed to load.
    int indexOf(const QString& name) const { return m_indexes.value(name, -1); }
    bool isLeftOut(const QString& name) const;
    const QStringList& plainOnly() const { return m_plainOnly; }
    /// The baseline's tests at their indexes, and after them those that it did not run.
    std::vector<TestCase> cases() const;

    TestList all() const;
    TestList inFiles(const std::set<QString>& paths) const;
    bool hasCompartments() const { return !m_compartments.empty(); }
    /// All the tests of these compartments, and of those that hold `tests`. The latter come first, in that order.
    TestList inCompartments(const TestList& tests, const std::set<QString>& names = {}) const;
    TestList withoutLeftOut(TestList tests) const;
    double seconds(const TestList& tests) const;
    bool startsAnew() const { return m_startsAnew; }
    bool leavesFiles() const { return m_leavesFiles; }
    double loadSeconds() const { return m_loadSeconds; }

    /// A run of woven code.
    TestRequest request(const Stage& stage, const Selection& selection, Patience patience) const;
    TestRequest plainRequest(Patience patience) const;
    /// For TestRequest::secondsAllowed.
    std::function<double(const QString&)> allowance(Patience patience, double loadSeconds) const;

private:
    std::vector<TestResult> m_tests;
    QHash<QString, int> m_indexes;
    std::map<QString, TestList> m_compartments;
    QStringList m_plainOnly;
    bool m_shortcuts = true;
    bool m_startsAnew = false;
    bool m_leavesFiles = false;
    double m_loadSeconds = 0;
    double m_slowestSeconds = 0;
    qint64 m_loadSteps = 0;
    ResourceLimits m_limits = ResourceLimits::none();

    mutable std::mutex m_mutex;
    std::map<QString, TestCase> m_leftOut;
};

} // namespace mutalens
