#include "core/syntax/spantree.h"

#include <algorithm>

namespace mutalens {

SpanTree::SpanTree(std::vector<Span> spans) : m_spans(std::move(spans))
{
    m_parents.reserve(m_spans.size());
    for (int index = 0; index < size(); ++index) {
        int around = index - 1;
        while (around >= 0 && !m_spans[around].contains(m_spans[index]))
            around = m_parents[around];
        m_parents.push_back(around);
    }
}

int SpanTree::innermost(Span inner) const
{
    int index = firstFrom(inner.begin + 1) - 1;
    while (index >= 0 && !m_spans[index].contains(inner))
        index = m_parents[index];
    return index;
}

int SpanTree::outermost(Span inner) const
{
    int index = innermost(inner);
    while (index >= 0 && m_parents[index] >= 0)
        index = m_parents[index];
    return index;
}

bool SpanTree::hasSpanInside(Span outer) const
{
    for (int index = firstFrom(outer.begin); index < size() && m_spans[index].begin < outer.end; ++index) {
        if (outer.contains(m_spans[index]))
            return true;
    }
    return false;
}

int SpanTree::firstFrom(int offset) const
{
    return static_cast<int>(std::ranges::lower_bound(m_spans, offset, {}, &Span::begin) - m_spans.begin());
}

} // namespace mutalens
