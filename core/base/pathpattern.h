#pragma once

#include <QRegularExpression>
#include <QStringList>

namespace mutalens {

/// Relative paths or globs. `*` and `?` stay inside a name, `**` crosses folders, and a folder matches all it holds.
class PathPatterns
{
public:
    explicit PathPatterns(const QStringList& patterns = {}, Qt::CaseSensitivity sensitivity = Qt::CaseSensitive);

    bool matches(const QString& relativePath) const;

private:
    QRegularExpression m_expression;
};

/// Turns a path as people type it (`.\src\shop\`) into `src/shop`. The project's root becomes empty.
QString cleanRelativePath(QString path);

} // namespace mutalens
