#include "core/sandbox/supervisor.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <string_view>
#include <utility>

namespace mutalens {
namespace {

constexpr int kChannelFd = 3;
constexpr int kLifelineFd = 4;
constexpr int kRuleSetFd = 5;
constexpr int kCannotStart = 127;
constexpr rlim_t kLargestFile = 4ULL << 30;

void arrangeDescriptors(const SupervisedCommand& command)
{
    std::array sources{open("/dev/null", O_RDONLY),
                       command.output,
                       command.output,
                       command.channel,
                       command.lifeline,
                       command.ruleSet};
    // Out of the way first, since a source can have the number of a target.
    for (int& source : sources)
        source = fcntl(source, F_DUPFD, static_cast<int>(sources.size()));
    for (int target = 0; target < std::ssize(sources); ++target) {
        if (dup2(sources[target], target) < 0)
            close(target);
    }
    closefrom(static_cast<int>(sources.size()));
}

[[noreturn]] void abandon(std::string_view reason)
{
    [[maybe_unused]] const auto written = write(STDERR_FILENO, reason.data(), reason.size());
    _exit(kCannotStart);
}

[[noreturn]] void execute(const SupervisedCommand& command)
{
    setsid();
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    const rlimit noCoreDumps{0, 0};
    const rlimit fileSize{kLargestFile, kLargestFile};
    setrlimit(RLIMIT_CORE, &noCoreDumps);
    setrlimit(RLIMIT_FSIZE, &fileSize);
    if (command.ruleSet >= 0
        && (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0 || syscall(SYS_landlock_restrict_self, kRuleSetFd, 0) != 0))
        abandon("Landlock could not be enforced\n");
    closefrom(kLifelineFd);
    sigset_t none;
    sigemptyset(&none);
    for (int number = 1; number < NSIG; ++number)
        signal(number, SIG_DFL);
    pthread_sigmask(SIG_SETMASK, &none, nullptr);
    if (chdir(command.workingFolder) == 0)
        execve(command.arguments[0], command.arguments, command.environment);
    abandon("the program could not be started\n");
}

/// Each death hands the victim's children to us, so this goes on until none is left.
void killAllDescendants()
{
    std::array<pid_t, 512> children{};
    do {
        for (const pid_t child : std::span(children).first(readChildren("/proc/thread-self/children", children))) {
            kill(-child, SIGKILL);
            kill(child, SIGKILL);
        }
    } while (wait(nullptr) > 0);
}

[[noreturn]] void supervise(const SupervisedCommand& command)
{
    setsid();
    prctl(PR_SET_NAME, "test-supervisor");
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, nullptr);
    signal(SIGCHLD, [](int) {});
    arrangeDescriptors(command);

    const pid_t child = _Fork();
    if (child == 0)
        execute(command);
    close(kChannelFd);

    int code = kCannotStart;
    sigdelset(&all, SIGCHLD);
    pollfd lifeline{kLifelineFd, POLLIN, 0};
    for (bool isRunning = child > 0; isRunning && ppoll(&lifeline, 1, nullptr, &all) <= 0;) {
        int status = 0;
        for (pid_t ended = 0; (ended = waitpid(-1, &status, WNOHANG)) > 0;) {
            if (ended == child) {
                code = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
                isRunning = false;
            }
        }
    }
    killAllDescendants();
    _exit(code);
}

} // namespace

pid_t startSupervisor(const SupervisedCommand& command)
{
    const pid_t supervisor = fork();
    if (supervisor == 0)
        supervise(command);
    return supervisor;
}

size_t readChildren(const char* path, std::span<pid_t> children)
{
    const int file = open(path, O_RDONLY | O_CLOEXEC);
    std::array<char, 4096> buffer{};
    size_t count = 0;
    pid_t number = 0;
    for (ssize_t size = 0; count < children.size() && (size = read(file, buffer.data(), buffer.size())) > 0;) {
        for (const char character : std::span(buffer).first(size)) {
            if (character != ' ')
                number = number * 10 + (character - '0');
            else if (count < children.size())
                children[count++] = std::exchange(number, 0);
        }
    }
    close(file);
    return count;
}

} // namespace mutalens
