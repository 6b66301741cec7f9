#pragma once

#include "core/base/json.h"
#include "core/frameworks/testframework.h"

// What all shims say and are told, which docs/architecture.md describes.
namespace mutalens {

inline constexpr double kSecondsToStart = 300;

Json runMessage(const TestRequest& request);

/// Reads up to an event named "ready" or "exit". False for anything but "ready". `last` gets the last other than
/// "exit".
bool awaitReady(Process& process, double seconds, const std::stop_token& stop, Json* last = nullptr);

struct CollectedRun {
    TestRun run;
    bool isServerSound = false;
};

using OwnEventReader = std::function<void(const Json&, TestRun&)>;

/// Reads the events of one run. A process that `isStarting` was made for this run, and has yet to start its framework.
CollectedRun collectRun(Process& process, const TestRequest& request, const std::stop_token& stop,
                        const OwnEventReader& readOwnEvent, bool isStarting = false);

} // namespace mutalens
