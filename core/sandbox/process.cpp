#include "core/sandbox/process.h"

#include "core/base/result.h"
#include "core/base/tr.h"
#include "core/sandbox/supervisor.h"

#include <QDeadlineTimer>

#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <filesystem>
#include <fstream>
#include <thread>

namespace mutalens {
namespace {

constexpr qsizetype kKeptOutput = 4000;
constexpr size_t kReadSize = 65536;

class CStrings
{
public:
    explicit CStrings(const QStringList& strings)
    {
        for (const QString& string : strings)
            m_bytes << string.toLocal8Bit();
        for (QByteArray& bytes : m_bytes)
            m_pointers.push_back(bytes.data());
        m_pointers.push_back(nullptr);
    }

    char* const* get() const { return m_pointers.data(); }

private:
    QByteArrayList m_bytes;
    std::vector<char*> m_pointers;
};

[[noreturn]] void failToStart()
{
    failTests(Tr::tr("Cannot start a process: %1.").arg(qt_error_string()));
}

std::pair<Descriptor, Descriptor> makePipe()
{
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0)
        failToStart();
    return {Descriptor(ends[0]), Descriptor(ends[1])};
}

std::pair<Descriptor, Descriptor> makeSocketPair()
{
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
        failToStart();
    return {Descriptor(ends[0]), Descriptor(ends[1])};
}

std::string procPath(pid_t process, const char* file)
{
    return "/proc/" + std::to_string(process) + '/' + file;
}

std::vector<pid_t> descendantsOf(pid_t root)
{
    std::vector<pid_t> found{root};
    std::array<pid_t, 4096> children;
    for (size_t next = 0; next < found.size(); ++next) {
        std::error_code gone;
        for (std::filesystem::directory_iterator thread(procPath(found[next], "task"), gone), end; thread != end;
             thread.increment(gone)) {
            const auto count = static_cast<ptrdiff_t>(readChildren((thread->path() / "children").c_str(), children));
            found.insert(found.end(), children.begin(), children.begin() + count);
        }
    }
    found.erase(found.begin());
    return found;
}

/// The number at a 0-based position among the words of a file, or 0.
qint64 procNumber(pid_t process, const char* file, int position)
{
    std::ifstream stream(procPath(process, file));
    std::string skipped;
    for (int index = 0; index < position; ++index)
        stream >> skipped;
    qint64 number = 0;
    stream >> number;
    return number;
}

} // namespace

Process::Process(const Launch& launch) : m_onOutput(launch.onOutput)
{
    auto [channel, theirChannel] = makeSocketPair();
    auto [output, theirOutput] = makePipe();
    auto [theirLifeline, lifeline] = makePipe();
    const CStrings arguments(launch.command);
    const CStrings environment(launch.environment.toStringList());
    const QByteArray folder = launch.workingFolder.toLocal8Bit();
    m_supervisor = startSupervisor({arguments.get(), environment.get(), folder.constData(), theirOutput.get(),
                                    theirChannel.get(), theirLifeline.get(), launch.landlockRuleSet});
    if (m_supervisor < 0)
        failToStart();
    m_channel = std::move(channel);
    m_output = std::move(output);
    m_lifeline = std::move(lifeline);
    fcntl(m_output.get(), F_SETFL, O_NONBLOCK);
}

Process::~Process()
{
    m_lifeline = Descriptor();
    while (!m_exitCode && waitpid(m_supervisor, nullptr, 0) < 0 && errno == EINTR) {
    }
}

void Process::sendLine(const QByteArray& line)
{
    const QByteArray data = line + '\n';
    for (qsizetype sent = 0; sent < data.size();) {
        const ssize_t count = send(m_channel.get(), data.constData() + sent, data.size() - sent, MSG_NOSIGNAL);
        if (count < 0 && errno != EINTR)
            return; // The reader finds out that the command has ended.
        sent += std::max<ssize_t>(count, 0);
    }
}

std::optional<QByteArray> Process::readLine(std::chrono::milliseconds patience)
{
    const QDeadlineTimer deadline(patience);
    for (qsizetype searched = m_consumed;;) {
        if (const qsizetype end = m_received.indexOf('\n', searched); end >= 0) {
            const qsizetype begin = std::exchange(m_consumed, end + 1);
            return m_received.mid(begin, end - begin);
        }
        m_received.remove(0, std::exchange(m_consumed, 0));
        searched = m_received.size();
        if (m_exitCode || deadline.hasExpired())
            return std::nullopt;

        std::array waited{pollfd{m_channel.get(), POLLIN, 0}, pollfd{m_output.get(), POLLIN, 0}};
        poll(waited.data(), waited.size(), static_cast<int>(deadline.remainingTime()));
        if (waited[1].revents != 0)
            readOutput();
        if (waited[0].revents != 0) {
            std::array<char, kReadSize> buffer;
            const ssize_t count = read(m_channel.get(), buffer.data(), buffer.size());
            if (count > 0)
                m_received.append(buffer.data(), count);
            else if (count == 0 || errno != EINTR)
                m_channel = Descriptor();
        }
        // The supervisor holds the output open to its last moment.
        int status = 0;
        if (!m_channel.isOpen() && !m_output.isOpen() && waitpid(m_supervisor, &status, 0) == m_supervisor)
            m_exitCode = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    }
}

void Process::readOutput()
{
    std::array<char, kReadSize> buffer;
    const ssize_t count = read(m_output.get(), buffer.data(), buffer.size());
    if (count == 0)
        m_output = Descriptor();
    if (count > 0 && m_onOutput)
        m_onOutput({buffer.data(), count});
    if (count > 0)
        m_outputTail = m_outputTail.append(buffer.data(), count).right(kKeptOutput);
}

QString Process::takeOutput()
{
    readOutput();
    return QString::fromUtf8(std::exchange(m_outputTail, {})).trimmed();
}

void Process::interrupt()
{
    for (const pid_t process : transientProcesses())
        kill(process, SIGINT);
}

void Process::keepCurrentProcesses()
{
    const std::vector<pid_t> all = descendantsOf(m_supervisor);
    m_servers = {all.begin(), all.end()};
}

std::vector<pid_t> Process::transientProcesses() const
{
    std::vector<pid_t> processes = m_exitCode ? std::vector<pid_t>() : descendantsOf(m_supervisor);
    std::erase_if(processes, [&](pid_t process) { return m_servers.contains(process); });
    return processes;
}

void Process::killTransientProcesses()
{
    // The dead stay listed until their parent collects them, which a stuck server never does.
    const QDeadlineTimer deadline(std::chrono::seconds(5));
    for (auto victims = transientProcesses(); !victims.empty() && !deadline.hasExpired();
         victims = transientProcesses()) {
        for (const pid_t victim : victims)
            kill(victim, SIGKILL);
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
}

Usage Process::transientUsage() const
{
    Usage usage;
    for (const pid_t process : transientProcesses()) {
        ++usage.processes;
        usage.memoryBytes += procNumber(process, "statm", 1) * sysconf(_SC_PAGESIZE);
        usage.writtenBytes += procNumber(process, "io", 3);
        usage.starvedSeconds =
            std::max(usage.starvedSeconds, static_cast<double>(procNumber(process, "schedstat", 1)) / 1e9);
    }
    return usage;
}

} // namespace mutalens
