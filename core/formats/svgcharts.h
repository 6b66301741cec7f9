#pragma once

#include "core/scoring/priorities.h"

namespace mutalens {

/// Charts to stand inside an HTML page, whose style sheet colours them by class.

QString trendSvg(const std::vector<TrendPoint>& trend, std::optional<double> gate);
QString hotSpotSvg(const RunState& state, const std::vector<HotSpot>& spots);

} // namespace mutalens
