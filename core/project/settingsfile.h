#pragma once

#include "core/model/settings.h"

namespace mutalens {

inline constexpr QLatin1String kSettingsFileName("mutalens.toml");

/// The defaults if the project has no settings file. Throws for anything in it that is not understood.
/// `interpreter` overrides the file unless it is empty.
Settings readSettings(const QString& root, const QString& interpreter = {});

/// A hash of those that decide what is measured, but for the choice of files.
QByteArray fingerprintOf(const Settings& settings);

/// Changes the settings that differ, and keeps the rest of the file as it is. A new file explains every setting.
void writeSettings(const QString& root, const Settings& settings);

} // namespace mutalens
