#include "core/model/text.h"

#include <algorithm>

namespace mutalens {

LineIndex::LineIndex(QByteArray text) : m_text(std::move(text)), m_starts{m_text.startsWith("\xEF\xBB\xBF") ? 3 : 0}
{
    for (auto end = m_text.indexOf('\n'); end >= 0 && end + 1 < m_text.size(); end = m_text.indexOf('\n', end + 1))
        m_starts.push_back(static_cast<int>(end + 1));
}

int LineIndex::lineAt(int offset) const
{
    return std::max(1, static_cast<int>(std::ranges::upper_bound(m_starts, offset) - m_starts.begin()));
}

Position LineIndex::positionAt(int offset) const
{
    const int line = lineAt(offset);
    const int start = m_starts[line - 1];
    const QString before = QString::fromUtf8(m_text.constData() + start, std::max(0, offset - start));
    return {line, static_cast<int>(before.size()) + 1};
}

int LineIndex::offsetAt(Position position) const
{
    const int line = std::clamp(position.line, 1, lineCount());
    return lineSpan(line).begin
           + static_cast<int>(lineText(line).left(std::max(1, position.column) - 1).toUtf8().size());
}

Span LineIndex::lineSpan(int line) const
{
    Span span{m_starts[line - 1], line < lineCount() ? m_starts[line] : static_cast<int>(m_text.size())};
    while (span.size() > 0 && (m_text[span.end - 1] == '\n' || m_text[span.end - 1] == '\r'))
        --span.end;
    return span;
}

QString LineIndex::lineText(int line) const
{
    return QString::fromUtf8(slice(m_text, lineSpan(line)));
}

} // namespace mutalens
