#pragma once

#include "core/base/result.h"
#include "core/marks/decision.h"
#include "core/mutation/ignorerules.h"

namespace mutalens {

/// Decides on the mutant with this id, and returns the marks that it now has or has lost. A mark whose mutant is gone
/// can be taken away by its own id. The author is found if the decision names none.
Result<MarkChange> markMutant(const QString& folder, const QString& id, Decision decision);

/// Adds the rule to the settings file, or takes it out.
Result<void> setIgnoreRule(const QString& folder, const IgnoreRule& rule, bool isOn = true);

} // namespace mutalens
