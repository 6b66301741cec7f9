#pragma once

#include "core/model/runstate.h"

namespace mutalens {

/// The days before the newest commit in which changes are counted.
inline constexpr int kChurnDays = 90;

/// How many commits have changed each file lately, under its present name or an earlier one. Without a commit, up to
/// the head.
Churn readChurn(const QString& folder, const QString& commit = {});

} // namespace mutalens
