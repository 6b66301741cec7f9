#pragma once

#include <sys/types.h>

#include <span>

namespace mutalens {

/// Everything that the supervisor needs, prepared before the fork: after it, nothing may allocate.
struct SupervisedCommand {
    char* const* arguments = nullptr;
    char* const* environment = nullptr;
    const char* workingFolder = nullptr;
    int output = -1;
    /// Becomes the command's descriptor 3.
    int channel = -1;
    /// A pipe that ends when Mutalens closes it or dies, even by SIGKILL.
    int lifeline = -1;
    /// A Landlock rule set to enforce, or -1.
    int ruleSet = -1;
};

/// Forks a process that starts the command and adopts its orphans. When the command or the lifeline ends, it
/// kills every descendant and exits with the command's code. Returns its id, or -1.
pid_t startSupervisor(const SupervisedCommand& command);

/// Fills `children` with those of one thread, given its `children` file in /proc. Safe after a fork.
size_t readChildren(const char* path, std::span<pid_t> children);

} // namespace mutalens
