#pragma once

#include <stop_token>

namespace mutalens {

/// Turns Ctrl+C, a hang-up or a request to terminate into a stop request. A second one ends the program at once.
/// It must be made before any other thread, so that they all leave those signals to it.
class InterruptWatcher
{
public:
    InterruptWatcher();

    std::stop_token token() const { return m_stop.get_token(); }

private:
    std::stop_source m_stop;
};

} // namespace mutalens
