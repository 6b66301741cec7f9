#pragma once

#include "core/sandbox/process.h"

#include <QElapsedTimer>

#include <stop_token>

namespace mutalens {

/// Caps for one run of the tests. The baseline sets them higher where it needs more.
struct ResourceLimits {
    int processes = 256;
    qint64 memoryBytes = 2LL << 30;
    qint64 writtenBytes = 2LL << 30;

    static ResourceLimits above(const Usage& baseline);
    static ResourceLimits none();
};

/// Reads a process's lines while it holds its transient processes to their limits.
class Watchdog
{
public:
    enum class Breach { None, Time, Processes, Memory, Output };

    Watchdog(Process& process, ResourceLimits limits, std::stop_token stop);

    /// Restarts the clock. Time spent waiting for a core does not count, so load on the machine causes no timeout.
    void allow(double seconds);
    /// Nothing once the command has ended. On a breach the transient processes are killed and reading goes on.
    /// Throws when the run is cancelled.
    std::optional<QByteArray> nextLine();

    Breach breach() const { return m_breach; }
    Usage peak() const { return m_peak; }

private:
    void inspect();

    Process& m_process;
    ResourceLimits m_limits;
    std::stop_token m_stop;
    double m_secondsLeft = 0;
    QElapsedTimer m_sinceCharged;
    QElapsedTimer m_sinceInspected;
    Usage m_peak;
    double m_starvedSeconds = 0;
    Breach m_breach = Breach::None;
};

QString describeBreach(Watchdog::Breach breach);

/// The larger of each figure.
Usage highest(const Usage& left, const Usage& right);

} // namespace mutalens
