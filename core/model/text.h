#pragma once

#include <QByteArray>
#include <QString>

#include <array>
#include <compare>
#include <vector>

namespace mutalens {

/// A half-open range of UTF-8 bytes.
struct Span {
    int begin = 0;
    int end = 0;

    int size() const { return end - begin; }
    bool contains(Span other) const { return begin <= other.begin && other.end <= end; }
    auto operator<=>(const Span&) const = default;
};

/// 1-based, with columns in UTF-16 units, as editors and Qt count them.
struct Position {
    int line = 1;
    int column = 1;

    auto operator<=>(const Position&) const = default;
};

enum class ColumnUnit { Utf16, CodePoints, Bytes };

/// Any byte of a character outside ASCII counts.
constexpr bool isWordByte(char byte)
{
    return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z') || (byte >= '0' && byte <= '9') || byte == '_'
           || static_cast<uchar>(byte) >= 0x80;
}

inline QByteArray slice(const QByteArray& text, Span span)
{
    return text.mid(span.begin, span.size());
}

inline QByteArray spliced(QByteArray text, Span span, const QByteArray& replacement)
{
    text.replace(span.begin, span.size(), replacement);
    return text;
}

/// Converts byte offsets to lines and columns. A byte order mark is not part of the first line.
class LineIndex
{
public:
    explicit LineIndex(QByteArray text = {});

    int lineCount() const { return static_cast<int>(m_starts.size()); }
    int lineAt(int offset) const;
    Position positionAt(int offset) const;
    /// The nearest offset, for a position outside the text.
    int offsetAt(Position position, ColumnUnit unit = ColumnUnit::Utf16) const;
    /// Without its line break.
    Span lineSpan(int line) const;
    /// Also without the blanks at its ends.
    Span codeSpan(int line) const;
    QString lineText(int line) const;

private:
    struct WideCharacter {
        Span span;
        /// By ColumnUnit, how many more bytes than units there are up to its end.
        std::array<int, 3> excess{};
    };

    int unitsBefore(int offset, ColumnUnit unit) const;

    QByteArray m_text;
    std::vector<int> m_starts;
    /// So that a column on a very long line takes no walk along it.
    std::vector<WideCharacter> m_wide;
};

} // namespace mutalens
