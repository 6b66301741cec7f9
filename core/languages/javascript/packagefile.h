#pragma once

#include "core/base/json.h"

namespace mutalens {

/// A JSON object, comments allowed. A missing file is empty. Throws an Error that names the place of a syntax error.
Json readJsonSettings(const QString& root, const QString& path);

/// A text, or the texts in a list.
QStringList textsOf(const Json& value);

/// Globs as Node's tools read them: with braces and `+(a|b)`, and with later ones that start with `!` taking away.
QStringList filterByGlobs(const QStringList& paths, const QStringList& globs);

/// The project's npm, Yarn or pnpm workspaces, as folders relative to it.
QStringList workspacesOf(const QString& root);

} // namespace mutalens
