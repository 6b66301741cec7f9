#pragma once

#include "core/model/runstate.h"

namespace mutalens {

inline constexpr int kElementsExtrasVersion = 1;
/// In step with Method::Kind.
inline constexpr std::array kMethodKindNames{"public", "private", "constructor", "declaration"};

/// mutation-testing-report-schema JSON, with what the schema lacks under `mutalens` properties.
QByteArray writeElementsReport(const RunState& state);

} // namespace mutalens
