#pragma once

#include "core/history/comparison.h"
#include "core/scoring/priorities.h"
#include "ui/common/linklist.h"

namespace mutalens {

/// The rows of the overview's lists.

std::vector<LinkList::Link> nextStepLinks(const RunState& state);
std::vector<LinkList::Link> hotSpotLinks(const RunState& state, const std::vector<HotSpot>& spots);
std::vector<LinkList::Link> changeLinks(const RunState& state, const std::optional<Comparison>& comparison);
std::vector<LinkList::Link> weakTestLinks(const RunState& state);

} // namespace mutalens
