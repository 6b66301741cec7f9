#include "core/engine/controls.h"

#include <bit>

namespace mutalens {

bool Controls::clears(const QString& setting, const QString& killer, const std::function<TestRun()>& runControl)
{
    std::unique_lock lock(m_mutex);
    const bool isKnown = m_passed.contains(setting);
    if (isKnown && !m_passed.value(setting))
        return false;
    Record& record = m_records[killer];
    if (const bool isDue = record.controls < static_cast<int>(std::bit_width(++record.kills)); isKnown && !isDue)
        return true;
    ++record.controls;
    lock.unlock();
    const TestRun control = runControl();
    lock.lock();

    const Outcome failure = outcomeOfFailure(control);
    if (isKnown && !control.passed() && !failure.killedBy.isEmpty())
        m_suite.leaveOut(failure.killedBy, TestCase::State::Flaky, failure.reason);
    else if (!isKnown)
        m_passed.insert(setting, control.passed());
    return control.passed();
}

void Controls::trust(const QString& setting)
{
    const std::scoped_lock lock(m_mutex);
    m_passed.insert(setting, true);
}

QString settingOf(const Stage& stage, const Selection& selection)
{
    if (!selection)
        return "woven";
    // Without a mutant, it makes no difference how early loading was paused.
    QString setting = stage.kind == Stage::Kind::Loaded ? "loaded" : "loading";
    for (const QString& file : stage.testFiles)
        setting += u' ' + file;
    for (const int test : *selection)
        setting += u' ' + QString::number(test);
    return setting;
}

Outcome outcomeOfFailure(const TestRun& run)
{
    if (const TestResult* failure = run.firstFailure())
        return {Verdict::Killed, failure->name, failure->message};
    return {run.hung() ? Verdict::Timeout : Verdict::Killed, run.interruptedTest, run.message};
}

} // namespace mutalens
