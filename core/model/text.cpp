#include "core/model/text.h"

#include <algorithm>
#include <numeric>

namespace mutalens {

LineIndex::LineIndex(QByteArray text)
    : m_text(std::move(text)), m_starts{m_text.startsWith("\xEF\xBB\xBF") ? 3 : 0},
      m_isAscii(std::reduce(m_text.cbegin(), m_text.cend(), 0, std::bit_or<uchar>()) < 0x80)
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
    if (m_isAscii)
        return {line, std::max(0, offset - start) + 1};
    const QString before = QString::fromUtf8(m_text.constData() + start, std::max(0, offset - start));
    return {line, static_cast<int>(before.size()) + 1};
}

int LineIndex::offsetAt(Position position, ColumnUnit unit) const
{
    if (position.line > lineCount())
        return static_cast<int>(m_text.size());
    const Span line = lineSpan(std::max(1, position.line));
    const int units = std::max(1, position.column) - 1;
    if (m_isAscii || unit == ColumnUnit::Bytes)
        return line.begin + std::min(units, line.size());
    int offset = line.begin;
    for (int passed = 0; passed < units && offset < line.end;) {
        passed += unit == ColumnUnit::Utf16 && static_cast<uchar>(m_text[offset]) >= 0xF0 ? 2 : 1;
        for (++offset; offset < line.end && continuesCharacter(m_text[offset]);)
            ++offset;
    }
    return offset;
}

Span LineIndex::codeSpan(int line) const
{
    Span span = lineSpan(line);
    const auto isBlank = [&](int offset) { return m_text[offset] == ' ' || m_text[offset] == '\t'; };
    while (span.size() > 0 && isBlank(span.begin))
        ++span.begin;
    while (span.size() > 0 && isBlank(span.end - 1))
        --span.end;
    return span;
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
