#include "core/sandbox/watchdog.h"

#include "core/base/result.h"
#include "core/base/tr.h"

namespace mutalens {
namespace {

constexpr std::chrono::milliseconds kInspectionInterval(40);
constexpr int kHeadroom = 4;
constexpr double kSecondsToDie = 10;

} // namespace

ResourceLimits ResourceLimits::above(const Usage& baseline)
{
    const ResourceLimits least;
    return {std::max(least.processes, kHeadroom * baseline.processes),
            std::max(least.memoryBytes, kHeadroom * baseline.memoryBytes),
            std::max(least.writtenBytes, kHeadroom * baseline.writtenBytes)};
}

ResourceLimits ResourceLimits::none()
{
    return {std::numeric_limits<int>::max(), std::numeric_limits<qint64>::max(), std::numeric_limits<qint64>::max()};
}

Watchdog::Watchdog(Process& process, ResourceLimits limits, std::stop_token stop)
    : m_process(process), m_limits(limits), m_stop(std::move(stop))
{
    m_sinceInspected.start();
}

void Watchdog::allow(double seconds)
{
    m_secondsLeft = seconds;
    m_sinceCharged.start();
}

std::optional<QByteArray> Watchdog::nextLine()
{
    for (;;) {
        throwIfStopped(m_stop);
        if (m_sinceInspected.hasExpired(kInspectionInterval.count() - 1))
            inspect();
        if (m_secondsLeft < -kSecondsToDie)
            return std::nullopt;
        if (std::optional<QByteArray> line = m_process.readLine(kInspectionInterval); line || m_process.exitCode())
            return line;
    }
}

void Watchdog::inspect()
{
    m_sinceInspected.start();
    const Usage usage = m_process.transientUsage();
    m_peak = highest(m_peak, usage);
    const double elapsed = static_cast<double>(m_sinceCharged.restart()) / 1000;
    const double starved = usage.starvedSeconds - std::exchange(m_starvedSeconds, usage.starvedSeconds);
    m_secondsLeft -= elapsed - std::clamp(starved, 0.0, elapsed);
    if (m_breach != Breach::None)
        return;

    if (usage.processes > m_limits.processes)
        m_breach = Breach::Processes;
    else if (usage.memoryBytes > m_limits.memoryBytes)
        m_breach = Breach::Memory;
    else if (usage.writtenBytes > m_limits.writtenBytes)
        m_breach = Breach::Output;
    else if (m_secondsLeft < 0)
        m_breach = Breach::Time;
    if (m_breach != Breach::None) {
        m_process.killTransientProcesses();
        allow(0);
    }
}

QString describeBreach(Watchdog::Breach breach)
{
    switch (breach) {
    case Watchdog::Breach::Time:
        return Tr::tr("It ran out of time.");
    case Watchdog::Breach::Processes:
        return Tr::tr("It started more processes than the limit.");
    case Watchdog::Breach::Memory:
        return Tr::tr("It used more memory than the limit.");
    case Watchdog::Breach::Output:
        return Tr::tr("It wrote more data than the limit.");
    case Watchdog::Breach::None:
        break;
    }
    return {};
}

Usage highest(const Usage& left, const Usage& right)
{
    return {std::max(left.processes, right.processes), std::max(left.memoryBytes, right.memoryBytes),
            std::max(left.writtenBytes, right.writtenBytes)};
}

} // namespace mutalens
