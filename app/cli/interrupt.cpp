#include "app/cli/interrupt.h"

#include "app/cli/arguments.h"

#include <csignal>
#include <thread>

namespace mutalens {

InterruptWatcher::InterruptWatcher()
{
    sigset_t signalsToStop;
    sigemptyset(&signalsToStop);
    for (const int number : {SIGINT, SIGTERM, SIGHUP})
        sigaddset(&signalsToStop, number);
    pthread_sigmask(SIG_BLOCK, &signalsToStop, nullptr);
    std::thread([signalsToStop, stop = m_stop]() mutable {
        int received = 0;
        sigwait(&signalsToStop, &received);
        stop.request_stop();
        sigwait(&signalsToStop, &received);
        std::_Exit(static_cast<int>(ExitCode::Interrupted));
    }).detach();
}

} // namespace mutalens
