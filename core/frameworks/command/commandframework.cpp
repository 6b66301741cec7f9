#include "core/frameworks/command/commandframework.h"

#include "core/base/tr.h"

namespace mutalens {
namespace {

constexpr int kKeptMessageLength = 600;

class CommandSession final : public TestSession
{
public:
    CommandSession(const CommandFramework& framework, Sandbox& sandbox, std::stop_token stop)
        : m_framework(framework), m_sandbox(sandbox), m_stop(std::move(stop))
    {
    }

    TestRun run(const TestRequest& request) override
    {
        const QString command = m_framework.commandLine();
        QElapsedTimer timer;
        timer.start();
        auto process =
            m_sandbox.start({"/bin/sh", "-c", command}, m_framework.toolchain().environment(m_sandbox.visibleRoot()));
        Watchdog watchdog(*process, request.limits, m_stop);
        watchdog.allow(request.secondsAllowed(command));
        while (watchdog.nextLine()) {
        }

        TestRun run{.message = describeBreach(watchdog.breach()), .peakUsage = watchdog.peak()};
        if (watchdog.breach() != Watchdog::Breach::None) {
            run.end = watchdog.breach() == Watchdog::Breach::Time ? TestRun::End::OutOfTime : TestRun::End::Aborted;
            run.interruptedTest = command;
        } else {
            TestResult result{.name = command, .seconds = static_cast<double>(timer.elapsed()) / 1000};
            if (const int code = process->exitCode().value_or(-1); code != 0) {
                result.outcome = TestResult::Outcome::Failed;
                result.message =
                    Tr::tr("Exit code %1.").arg(code) + u'\n' + process->takeOutput().right(kKeptMessageLength);
            }
            run.results.push_back(result);
        }
        process.reset();
        m_sandbox.restore();
        return run;
    }

private:
    const CommandFramework& m_framework;
    Sandbox& m_sandbox;
    std::stop_token m_stop;
};

} // namespace

std::unique_ptr<TestSession> CommandFramework::open(Sandbox& sandbox, std::stop_token stop) const
{
    return std::make_unique<CommandSession>(*this, sandbox, std::move(stop));
}

} // namespace mutalens
