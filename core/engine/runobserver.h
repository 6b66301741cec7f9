#pragma once

#include "core/model/runstate.h"

namespace mutalens {

/// Follows a run. The calls come one at a time, from any thread.
class RunObserver
{
public:
    virtual ~RunObserver() = default;

    virtual void phaseStarted(const QString& /*description*/) {}
    virtual void noticed(const QString& /*notice*/) {}
    /// Whole lines of another tool's output.
    virtual void printed(const QString& /*lines*/) {}
    /// The tests have been traced. `state` has all but the verdicts that are still to come.
    virtual void measured(const RunState& /*state*/) {}
    /// Called several times a second, with the verdicts since the last call.
    virtual void judged(const std::vector<Judgement>& /*judgements*/, const Progress& /*progress*/) {}
};

} // namespace mutalens
