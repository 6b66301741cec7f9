#include "core/model/text.h"

#include <algorithm>
#include <bit>

namespace mutalens {

LineIndex::LineIndex(QByteArray text) : m_text(std::move(text)), m_starts{m_text.startsWith("\xEF\xBB\xBF") ? 3 : 0}
{
    for (auto end = m_text.indexOf('\n'); end >= 0 && end + 1 < m_text.size(); end = m_text.indexOf('\n', end + 1))
        m_starts.push_back(static_cast<int>(end + 1));
    const QByteArrayView bytes = m_text;
    WideCharacter last;
    for (qsizetype offset = 0; offset < bytes.size(); ++offset) {
        // A byte that is not UTF-8 is one unit, as in Qt.
        if (static_cast<uchar>(bytes[offset]) < 0xC2)
            continue;
        const int size = std::countl_one(static_cast<uchar>(bytes[offset]));
        if (offset + size > bytes.size() || !bytes.sliced(offset, size).isValidUtf8())
            continue;
        last = {{static_cast<int>(offset), static_cast<int>(offset + size)},
                {last.excess[0] + size - (size == 4 ? 2 : 1), last.excess[1] + size - 1, 0}};
        m_wide.push_back(last);
    }
}

int LineIndex::lineAt(int offset) const
{
    return std::max(1, static_cast<int>(std::ranges::upper_bound(m_starts, offset) - m_starts.begin()));
}

Position LineIndex::positionAt(int offset) const
{
    const int line = lineAt(offset);
    return {line,
            std::max(0, unitsBefore(offset, ColumnUnit::Utf16) - unitsBefore(m_starts[line - 1], ColumnUnit::Utf16))
                + 1};
}

int LineIndex::offsetAt(Position position, ColumnUnit unit) const
{
    if (position.line > lineCount())
        return static_cast<int>(m_text.size());
    const Span line = lineSpan(std::max(1, position.line));
    const auto excessOf = [&](const WideCharacter& character) {
        return character.excess.at(static_cast<size_t>(unit));
    };
    const int units = unitsBefore(line.begin, unit) + std::clamp(position.column, 1, line.size() + 1) - 1;
    const auto next = std::ranges::upper_bound(
        m_wide, units, {}, [&](const WideCharacter& each) { return each.span.end - excessOf(each); });
    int offset = units + (next == m_wide.begin() ? 0 : excessOf(*std::prev(next)));
    if (next != m_wide.end() && offset > next->span.begin)
        offset = next->span.end;
    return std::min(offset, line.end);
}

int LineIndex::unitsBefore(int offset, ColumnUnit unit) const
{
    const auto next =
        std::ranges::upper_bound(m_wide, offset, {}, [](const WideCharacter& each) { return each.span.end; });
    return offset - (next == m_wide.begin() ? 0 : std::prev(next)->excess.at(static_cast<size_t>(unit)));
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
