#pragma once

#include <QStringList>

namespace mutalens {

/// A sentence that suggests the nearest of `known`, or lists them all if none is near.
QString suggestInstead(const QString& unknown, const QStringList& known);

} // namespace mutalens
