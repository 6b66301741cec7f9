#include "core/sandbox/confinement.h"

#include "core/base/result.h"

#include <QFile>
#include <QProcess>
#include <QStandardPaths>

#include <fcntl.h>
#include <sys/syscall.h>

#include <set>

namespace mutalens {
namespace {

// From linux/landlock.h, whose copy in Debian 12 predates network rules and scopes.
constexpr quint64 kWriteFile = 1U << 1;
constexpr quint64 kRemoveAndMake = 0x1FF0;
constexpr quint64 kRefer = 1U << 13;
constexpr quint64 kTruncate = 1U << 14;
constexpr quint64 kConnectTcp = 1U << 1;
constexpr quint64 kScopeSocketsAndSignals = 3;
constexpr int kRulePathBeneath = 1;
constexpr int kRuleNetPort = 2;
constexpr long kAbiWithTruncate = 3;
constexpr long kAbiWithNetwork = 4;
constexpr long kAbiWithScopes = 6;

struct RuleSetAttributes {
    quint64 files = 0;
    quint64 network = 0;
    quint64 scopes = 0;
};

struct __attribute__((packed)) PathRule {
    quint64 access = 0;
    int folder = -1;
};

struct PortRule {
    quint64 access = 0;
    quint64 port = 0;
};

long landlockAbi()
{
    return syscall(SYS_landlock_create_ruleset, nullptr, 0, 1);
}

bool doesBubblewrapWork()
{
    QStringList command = bubblewrapCommand({}, "/", false) << "/bin/sh" << "-c" << "exit 0";
    const QString program = command.takeFirst();
    QProcess probe;
    probe.start(program, command);
    return !program.isEmpty() && probe.waitForFinished() && probe.exitStatus() == QProcess::NormalExit
           && probe.exitCode() == 0;
}

/// Landlock goes by port alone, so it cannot tell a test's own server from a real one. These are the ports that
/// something already listens on here, and those of well-known databases and brokers elsewhere.
std::set<int> portsOfRealServices()
{
    std::set<int> ports{1433, 1521, 2379, 3306, 5432, 5672,  5984,  6379,
                        7687, 8086, 9042, 9092, 9200, 11211, 26257, 27017};
    for (const char* table : {"/proc/net/tcp", "/proc/net/tcp6"}) {
        QFile file(table);
        if (!file.open(QIODevice::ReadOnly))
            continue;
        for (const QByteArray& line : file.readAll().split('\n')) {
            const QByteArrayList fields = line.simplified().split(' ');
            if (const bool isListening = fields.value(3) == "0A"; isListening)
                ports.insert(fields[1].right(4).toInt(nullptr, 16));
        }
    }
    return ports;
}

void allowUnusedPorts(const Descriptor& ruleSet)
{
    const std::set<int> denied = portsOfRealServices();
    for (int port = 1024; port <= std::numeric_limits<quint16>::max(); ++port) {
        const PortRule rule{kConnectTcp, static_cast<quint64>(port)};
        if (!denied.contains(port))
            syscall(SYS_landlock_add_rule, ruleSet.get(), kRuleNetPort, &rule, 0);
    }
}

} // namespace

Confinement chooseConfinement(const SandboxPolicy& policy)
{
    const auto isAllowed = [&](Confinement kind) { return policy.confinement.value_or(kind) == kind; };
    if (policy.confinement == Confinement::None)
        return Confinement::None;
    if (isAllowed(Confinement::Bubblewrap) && doesBubblewrapWork())
        return Confinement::Bubblewrap;
    // Earlier versions cannot keep a file from being truncated.
    if (isAllowed(Confinement::Landlock) && landlockAbi() >= kAbiWithTruncate)
        return Confinement::Landlock;
    failTests(
        Tr::tr("Mutated code cannot be confined here: bubblewrap is missing or may not create namespaces, and the "
               "kernel has no Landlock (Linux 6.2 or later). Install bubblewrap, or pass --no-sandbox to let mutants "
               "run with your own rights."));
}

QString confinementName(Confinement confinement)
{
    static const QStringList names{"bubblewrap", "landlock", "none"};
    return names[static_cast<int>(confinement)];
}

QStringList bubblewrapCommand(const std::vector<Mount>& mounts, const QString& workingFolder, bool allowNetwork)
{
    QStringList command{QStandardPaths::findExecutable("bwrap")};
    command << QString(
                   "--ro-bind / / --dev /dev --proc /proc --unshare-pid --unshare-ipc --die-with-parent --cap-drop ALL")
                   .split(u' ');
    // Sockets in /run reach databases and the desktop session, read-only mount or not.
    if (!allowNetwork)
        command << "--unshare-net" << "--tmpfs" << "/run";
    for (const Mount& mount : mounts)
        command << (mount.isWritable ? "--bind" : "--ro-bind") << mount.source << mount.target;
    return command << "--chdir" << workingFolder << "--";
}

Descriptor landlockRuleSet(const QStringList& writableFolders, bool allowNetwork)
{
    const long abi = landlockAbi();
    const RuleSetAttributes handled{.files = kWriteFile | kRemoveAndMake | kRefer | kTruncate,
                                    .network = abi >= kAbiWithNetwork && !allowNetwork ? kConnectTcp : 0,
                                    .scopes = abi >= kAbiWithScopes ? kScopeSocketsAndSignals : 0};
    Descriptor ruleSet(static_cast<int>(syscall(SYS_landlock_create_ruleset, &handled, sizeof handled, 0)));
    if (!ruleSet.isOpen())
        failTests(Tr::tr("Landlock refused to confine the tests: %1.").arg(qt_error_string()));

    const auto allow = [&](const QString& path, quint64 access) {
        const Descriptor target(open(QFile::encodeName(path).constData(), O_PATH | O_CLOEXEC));
        const PathRule rule{access, target.get()};
        syscall(SYS_landlock_add_rule, ruleSet.get(), kRulePathBeneath, &rule, 0);
    };
    for (const QString& folder : writableFolders)
        allow(folder, handled.files);
    // Semaphores and shared memory can live nowhere else.
    allow("/dev/shm", handled.files);
    for (const char* device : {"/dev/null", "/dev/zero", "/dev/full", "/dev/tty", "/dev/ptmx", "/dev/pts"})
        allow(device, kWriteFile | kTruncate);
    if (handled.network != 0)
        allowUnusedPorts(ruleSet);
    return ruleSet;
}

} // namespace mutalens
