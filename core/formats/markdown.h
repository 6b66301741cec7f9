#pragma once

#include <QString>

/// The ways for users' text to get into Markdown and stay text.
namespace mutalens::markdown {

/// On one line, so it also fits a table's cell.
QString text(const QString& plain);
QString code(const QString& plain);
QString block(const QString& plain, const QString& language = {});

} // namespace mutalens::markdown
