// A Node addon that gives the JavaScript shim fork(). It uses only Node-API and libuv, whose binary interfaces are
// stable, so one build serves every Node. The few declarations that it needs stand here in place of their headers.

#include <dirent.h>
#include <fcntl.h>
#include <pthread.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <cstdio>
#include <cstdlib>

// NOLINTBEGIN(readability-identifier-naming)
extern "C" {
using Environment = struct napi_env__*;
using Value = struct napi_value__*;
using Call = struct napi_callback_info__*;
/// Its public beginning.
struct uv_loop_s {
    void* data;
    unsigned activeHandles;
    std::array<void*, 2> handles;
    unsigned activeRequests;
};
using Loop = uv_loop_s*;

int napi_create_function(Environment, const char*, size_t, Value (*)(Environment, Call), void*, Value*);
int napi_set_named_property(Environment, Value, const char*, Value);
int napi_get_cb_info(Environment, Call, size_t*, Value*, Value*, void**);
int napi_get_value_int32(Environment, Value, int*);
int napi_create_int32(Environment, int, Value*);
int napi_get_uv_event_loop(Environment, Loop*);
int uv_loop_fork(Loop);
int uv_loop_alive(Loop);
Loop uv_loop_new();
void uv_loop_delete(Loop);
int uv_run(Loop, int);
size_t uv_req_size(int);
int uv_queue_work(Loop, void*, void (*)(void*), void (*)(void*, int));
void uv_update_time(Loop);
}
// NOLINTEND(readability-identifier-naming)

namespace {

constexpr int kAttempts = 200;
constexpr int kMicrosecondsBetweenAttempts = 250;

/// What V8's idle threads wait on. Compiling WebAssembly signals it whatever the flags say, and glibc then waits for
/// those threads to wake, which a fork does not have. So a fork resets it.
pthread_cond_t* poolCondition = nullptr;

/// The aligned address that a thread of this process sleeps on, or 0.
size_t sleepingPlaceOf(long thread)
{
    std::array<char, 64> text{};
    std::snprintf(text.data(), text.size(), "/proc/self/task/%ld/syscall", thread);
    const int file = open(text.data(), O_RDONLY | O_CLOEXEC);
    const bool isRead = read(file, text.data(), text.size() - 1) > 0;
    close(file);
    char* rest = nullptr;
    return isRead && std::strtol(text.data(), &rest, 10) == SYS_futex ? std::strtoul(rest, nullptr, 16) & ~size_t(7)
                                                                      : 0;
}

/// How far into a condition variable that address lies, found by trying it out. Negative if it cannot be.
long offsetOfSleepingPlace()
{
    static pthread_cond_t condition = PTHREAD_COND_INITIALIZER;
    static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
    static std::atomic<long> sleeper = 0;
    const auto sleep = [](void*) -> void* {
        pthread_mutex_lock(&mutex);
        for (sleeper = gettid();;)
            pthread_cond_wait(&condition, &mutex);
    };
    pthread_t thread{};
    if (pthread_create(&thread, nullptr, sleep, nullptr) != 0)
        return -1;
    for (int attempt = 0; attempt < kAttempts; ++attempt, usleep(kMicrosecondsBetweenAttempts)) {
        if (const size_t offset = sleepingPlaceOf(sleeper) - reinterpret_cast<size_t>(&condition);
            offset < sizeof condition)
            return static_cast<long>(offset);
    }
    return -1;
}

/// The first address that two threads sleep on. V8's threads are the oldest that share one.
size_t sharedSleepingPlace()
{
    DIR* threads = opendir("/proc/self/task");
    size_t last = 0;
    size_t shared = 0;
    for (const dirent* entry = nullptr; threads != nullptr && shared == 0 && (entry = readdir(threads)) != nullptr;) {
        const size_t place = sleepingPlaceOf(std::strtol(entry->d_name, nullptr, 10));
        shared = place == last ? place : 0;
        last = place;
    }
    if (threads != nullptr)
        closedir(threads);
    return shared;
}

/// 1 if this process can be forked.
int prepare(Environment /*environment*/, int /*argument*/)
{
    const long offset = offsetOfSleepingPlace();
    const size_t place = offset < 0 ? 0 : sharedSleepingPlace();
    if (place != 0)
        poolCondition = reinterpret_cast<pthread_cond_t*>(place - offset); // NOLINT(performance-no-int-to-ptr)
    return place != 0 ? 1 : 0;
}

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
        pthread_cond_init(poolCondition, nullptr);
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

/// On a loop of its own, since a fork would wait for ever for a request that its parent had left open.
int startThreadPool(Environment /*environment*/, int /*argument*/)
{
    constexpr int kWorkRequest = 7;
    Loop loop = uv_loop_new();
    void* request = std::calloc(1, uv_req_size(kWorkRequest));
    uv_queue_work(loop, request, [](void*) {}, nullptr);
    uv_run(loop, 0);
    uv_loop_delete(loop);
    std::free(request);
    return 0;
}

int hasPendingWork(Environment environment, int /*argument*/)
{
    Loop loop = nullptr;
    return napi_get_uv_event_loop(environment, &loop) == 0 ? uv_loop_alive(loop) : 1;
}

int countRequests(Environment environment, int /*argument*/)
{
    Loop loop = nullptr;
    return napi_get_uv_event_loop(environment, &loop) == 0 ? static_cast<int>(loop->activeRequests) : 1;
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
    expose<prepare>(environment, exports, "prepare");
    expose<forkProcess>(environment, exports, "fork");
    expose<awaitProcess>(environment, exports, "wait");
    expose<exitProcess>(environment, exports, "exit");
    expose<hasPendingWork>(environment, exports, "hasPendingWork");
    expose<startThreadPool>(environment, exports, "startThreadPool");
    expose<countRequests>(environment, exports, "countRequests");
    expose<makePipe>(environment, exports, "pipe");
    return exports;
}
