#pragma once

#include "core/engine/trace.h"
#include "core/engine/worker.h"

namespace mutalens {

using NoticeHandler = std::function<void(const QString&)>;

/// Runs the tests without a mutant until those that are left pass, fills in `suite`, and makes the pool serial if
/// workers would disturb each other. Throws if the tests cannot judge anything.
void measurePlainBaseline(WorkerPool& workers, Suite& suite, const NoticeHandler& notice);

/// The same on woven code. There is no trace if the framework cannot run woven code, or the project does not work
/// woven.
std::optional<Trace> measureBaseline(WorkerPool& workers, Suite& suite, const QStringList& nonUnitFolders,
                                     const NoticeHandler& notice);

} // namespace mutalens
