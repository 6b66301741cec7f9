#pragma once

#include "core/sandbox/descriptor.h"

#include <QProcessEnvironment>

#include <chrono>
#include <functional>
#include <optional>
#include <set>

namespace mutalens {

struct Launch {
    /// The first word is an absolute path.
    QStringList command;
    QProcessEnvironment environment;
    QString workingFolder;
    int landlockRuleSet = -1;
    /// Gets standard output and error as they are read.
    std::function<void(QByteArrayView)> onOutput;
};

/// What the transient processes use now.
struct Usage {
    int processes = 0;
    qint64 memoryBytes = 0;
    qint64 writtenBytes = 0;
    /// The longest that one of them has been ready to run but without a core.
    double starvedSeconds = 0;
};

/// A command and all that it starts. None of it outlives this object, or Mutalens.
/// The command exchanges lines with us on its descriptor 3.
class Process
{
public:
    explicit Process(const Launch& launch);
    ~Process();

    void sendLine(const QByteArray& line);
    /// Nothing if no line came in time, or the command has ended.
    std::optional<QByteArray> readLine(std::chrono::milliseconds patience);
    /// Set once the command has ended and all its lines are read.
    std::optional<int> exitCode() const { return m_exitCode; }
    /// The end of what it wrote to standard output and error since the last call.
    QString takeOutput();

    /// As Ctrl+C in a terminal.
    void interrupt();
    /// The processes that exist now are servers. All later ones are transient.
    void keepCurrentProcesses();
    void killTransientProcesses();
    Usage transientUsage() const;

private:
    std::vector<pid_t> transientProcesses() const;
    void readOutput();

    pid_t m_supervisor = -1;
    Descriptor m_channel;
    Descriptor m_output;
    Descriptor m_lifeline;
    QByteArray m_received;
    qsizetype m_consumed = 0;
    QByteArray m_outputTail;
    std::function<void(QByteArrayView)> m_onOutput;
    std::optional<int> m_exitCode;
    std::set<pid_t> m_servers;
};

} // namespace mutalens
