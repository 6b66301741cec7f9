#include "core/formats/markdown.h"

#include <QRegularExpression>

namespace mutalens::markdown {
namespace {

/// More backticks than the text has in a row.
QString fenceFor(const QString& plain, qsizetype shortest)
{
    static const QRegularExpression backticks("`+");
    for (const QRegularExpressionMatch& match : backticks.globalMatch(plain))
        shortest = std::max(shortest, match.capturedLength() + 1);
    return {shortest, u'`'};
}

} // namespace

QString text(const QString& plain)
{
    static const QRegularExpression special(R"(([\\`*_\[\]<>&|~#$!@]|^[-+=]|^\d+\K[.)](?= )|:(?=[^\s\d])))");
    return plain.simplified().replace(special, R"(\\1)");
}

QString code(const QString& plain)
{
    const QString line = plain.simplified();
    const QString padding = line.contains(u'`') ? " " : "";
    return line.isEmpty() ? line : fenceFor(line, 1) + padding + line + padding + fenceFor(line, 1);
}

QString block(const QString& plain, const QString& language)
{
    const QString fence = fenceFor(plain, 3);
    return fence + language + u'\n' + QString(plain).remove(u'\r') + (plain.endsWith(u'\n') ? "" : "\n") + fence
           + u'\n';
}

} // namespace mutalens::markdown
