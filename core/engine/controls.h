#pragma once

#include "core/engine/suite.h"

namespace mutalens {

/// A failure is a kill only if the same tests pass without the mutant. This keeps those control runs few, and finds
/// flaky tests by asking for one more control each time that a test's kills double. Any thread may use it.
class Controls
{
public:
    explicit Controls(Suite& suite) : m_suite(suite) {}

    /// `setting` stands for all that the control depends on, such as its tests; `killer` is the test that failed.
    /// Where a control that once passed fails, its failing test is left out as flaky.
    bool clears(const QString& setting, const QString& killer, const std::function<TestRun()>& runControl);
    /// For a setting that the baseline has run.
    void trust(const QString& setting);

private:
    struct Record {
        unsigned kills = 0;
        int controls = 0;
    };

    Suite& m_suite;
    std::mutex m_mutex;
    QHash<QString, bool> m_passed;
    QHash<QString, Record> m_records;
};

/// The setting of a run of woven code.
QString settingOf(const Stage& stage, const Selection& selection);

/// The verdict that a run which did not pass would give.
Outcome outcomeOfFailure(const TestRun& run);

} // namespace mutalens
