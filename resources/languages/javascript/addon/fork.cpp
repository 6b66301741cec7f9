// A Node addon that gives the JavaScript shim fork(). It uses only Node-API and libuv, whose binary interfaces are
// stable, so one build serves every Node. The few declarations that it needs stand here in place of their headers.

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>

// NOLINTBEGIN(readability-identifier-naming)
extern "C" {
using Environment = struct napi_env__*;
using Value = struct napi_value__*;
using Call = struct napi_callback_info__*;
using Loop = struct uv_loop_s*;

int napi_create_function(Environment, const char*, size_t, Value (*)(Environment, Call), void*, Value*);
int napi_set_named_property(Environment, Value, const char*, Value);
int napi_get_cb_info(Environment, Call, size_t*, Value*, Value*, void**);
int napi_get_value_int32(Environment, Value, int*);
int napi_create_int32(Environment, int, Value*);
int napi_get_uv_event_loop(Environment, Loop*);
int uv_loop_fork(Loop);
int uv_loop_alive(Loop);
void uv_update_time(Loop);
}
// NOLINTEND(readability-identifier-naming)

namespace {

/// V8 keeps its heap out of child processes, to make spawning faster.
int shareHeap()
{
    FILE* maps = std::fopen("/proc/self/maps", "re");
    if (maps == nullptr)
        return -1;
    char* line = nullptr;
    for (size_t size = 0; getline(&line, &size, maps) > 0;) {
        char* dash = nullptr;
        const size_t begin = std::strtoul(line, &dash, 16);
        const size_t end = std::strtoul(dash + 1, nullptr, 16);
        madvise(reinterpret_cast<void*>(begin), end - begin, MADV_DOFORK); // NOLINT(performance-no-int-to-ptr)
    }
    std::free(line);
    return std::fclose(maps);
}

int forkProcess(Environment environment, int /*argument*/)
{
    Loop loop = nullptr;
    if (napi_get_uv_event_loop(environment, &loop) != 0 || shareHeap() != 0)
        return -1;
    const pid_t child = fork();
    if (child == 0) {
        uv_loop_fork(loop);
        uv_update_time(loop);
    }
    return child;
}

/// The exit code, or minus the signal.
int awaitProcess(Environment /*environment*/, int child)
{
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
    }
    return WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
}

/// Node's own exit waits for threads that a fork does not have.
int exitProcess(Environment /*environment*/, int code)
{
    _exit(code);
}

int hasPendingWork(Environment environment, int /*argument*/)
{
    Loop loop = nullptr;
    return napi_get_uv_event_loop(environment, &loop) == 0 ? uv_loop_alive(loop) : 1;
}

/// The reading end in the low half, and the writing end in the high one.
int makePipe(Environment /*environment*/, int /*argument*/)
{
    int ends[2]; // NOLINT(modernize-avoid-c-arrays)
    return pipe2(ends, O_CLOEXEC) == 0 ? ends[0] | (ends[1] << 16) : -1;
}

template <int (*function)(Environment, int)>
void expose(Environment environment, Value exports, const char* name)
{
    const auto call = [](Environment caller, Call info) {
        size_t count = 1;
        Value value = nullptr;
        int argument = 0;
        napi_get_cb_info(caller, info, &count, &value, nullptr, nullptr);
        napi_get_value_int32(caller, value, &argument);
        napi_create_int32(caller, function(caller, argument), &value);
        return value;
    };
    Value value = nullptr;
    napi_create_function(environment, "", 0, call, nullptr, &value);
    napi_set_named_property(environment, exports, name, value);
}

} // namespace

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" Value napi_register_module_v1(Environment environment, Value exports)
{
    expose<forkProcess>(environment, exports, "fork");
    expose<awaitProcess>(environment, exports, "wait");
    expose<exitProcess>(environment, exports, "exit");
    expose<hasPendingWork>(environment, exports, "hasPendingWork");
    expose<makePipe>(environment, exports, "pipe");
    return exports;
}
