#pragma once

#include <QByteArray>
#include <QString>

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

inline QByteArray slice(const QByteArray& text, Span span)
{
    return text.mid(span.begin, span.size());
}

inline QByteArray spliced(QByteArray text, Span span, const QByteArray& replacement)
{
    return text.replace(span.begin, span.size(), replacement);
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
    int offsetAt(Position position) const;
    /// Without its line break.
    Span lineSpan(int line) const;
    QString lineText(int line) const;

private:
    QByteArray m_text;
    std::vector<int> m_starts;
};

} // namespace mutalens
