#pragma once

#include "core/model/text.h"

namespace mutalens {

/// Text order, with a span before those that it contains.
constexpr bool outerFirst(Span left, Span right)
{
    return left.begin != right.begin ? left.begin < right.begin : left.end > right.end;
}

/// Spans that nest or lie apart, for finding the innermost one around a place.
class SpanTree
{
public:
    /// `spans` must be sorted by outerFirst. Results are indexes into it, or -1.
    explicit SpanTree(std::vector<Span> spans);
    SpanTree() = default;

    int innermost(Span inner) const;
    int outermost(Span inner) const;
    bool covers(Span inner) const { return innermost(inner) >= 0; }
    bool hasSpanInside(Span outer) const;
    /// The first span that begins at or after the offset, or size().
    int firstFrom(int offset) const;
    int parent(int index) const { return m_parents[index]; }
    Span span(int index) const { return m_spans[index]; }
    int size() const { return static_cast<int>(m_spans.size()); }

private:
    std::vector<Span> m_spans;
    std::vector<int> m_parents;
};

} // namespace mutalens
