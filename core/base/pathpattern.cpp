#include "core/base/pathpattern.h"

#include <QDir>

namespace mutalens {

PathPatterns::PathPatterns(const QStringList& patterns, Qt::CaseSensitivity sensitivity)
{
    QStringList alternatives{"(?!)"};
    for (const QString& pattern : patterns) {
        QString expression = QRegularExpression::escape(cleanRelativePath(pattern));
        expression.replace(R"(\*\*\/)", "(?:.+/)?").replace(R"(\*\*)", ".*");
        expression.replace(R"(\*)", "[^/]*").replace(R"(\?)", "[^/]");
        alternatives << (expression.isEmpty() ? ".*" : expression);
    }
    m_expression.setPattern((sensitivity == Qt::CaseSensitive ? "^(?:" : "(?i)^(?:") + alternatives.join(u'|')
                            + ")(?:/|$)");
}

bool PathPatterns::matches(const QString& relativePath) const
{
    return m_expression.match(relativePath).hasMatch();
}

QString cleanRelativePath(QString path)
{
    path = QDir::cleanPath(path.trimmed().replace(u'\\', u'/'));
    return path == "." ? QString() : path;
}

} // namespace mutalens
