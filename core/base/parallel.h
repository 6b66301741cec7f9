#pragma once

#include <functional>

namespace mutalens {

/// Calls `work(0)` to `work(count - 1)` on a thread each and waits for all. The first exception is passed on,
/// and `onFailure` is called as it happens so that the others can stop early.
void inParallel(int count, const std::function<void(int)>& work, const std::function<void()>& onFailure = {});

/// Spreads `work(0)` to `work(count - 1)` over the machine's cores.
void forEachIndex(int count, const std::function<void(int)>& work);

} // namespace mutalens
