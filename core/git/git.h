#pragma once

#include <QProcessEnvironment>

#include <optional>

namespace mutalens {

/// Runs git without the hooks and helpers that a repository's own settings could start. Nothing if it fails.
std::optional<QByteArray> askGit(const QString& folder, const QStringList& arguments,
                                 const QProcessEnvironment& environment = QProcessEnvironment::systemEnvironment());
/// For an answer of one line. Empty if git fails.
QString askGitFor(const QString& folder, const QStringList& arguments);

} // namespace mutalens
