#pragma once

#include "core/model/runstate.h"

namespace mutalens {

inline constexpr int kElementsExtrasVersion = 1;
/// In step with Method::Kind, Mutant::Precision and TestCase::State.
const QStringList& methodKindNames();
const QStringList& precisionNames();
const QStringList& testStateNames();

/// mutation-testing-report-schema JSON, with what the schema lacks under `mutalens` properties.
QByteArray writeElementsReport(const RunState& state);

} // namespace mutalens
