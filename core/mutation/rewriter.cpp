#include "core/mutation/rewriter.h"

#include <algorithm>

namespace mutalens {

void Rewriter::wrap(Span span, const QByteArray& before, const QByteArray& after)
{
    const int order = static_cast<int>(m_changes.size());
    m_changes.push_back({span.begin, Step::Open, {-span.size(), order}, 0, before});
    m_changes.push_back({span.end, Step::Close, {span.size(), -order}, 0, after});
}

void Rewriter::insert(int offset, const QByteArray& text)
{
    m_changes.push_back({offset, Step::Insert, {0, static_cast<int>(m_changes.size())}, 0, text});
}

void Rewriter::replace(Span span, const QByteArray& text)
{
    m_changes.push_back({span.begin, Step::Replace, {}, span.size(), text});
}

QByteArray Rewriter::result()
{
    std::ranges::sort(m_changes, {},
                      [](const Change& change) { return std::tuple(change.offset, change.step, change.rank); });
    QByteArray result;
    int copied = 0;
    for (const Change& change : m_changes) {
        result.append(m_text.constData() + copied, change.offset - copied).append(change.text);
        copied = change.offset + change.removed;
    }
    return result.append(m_text.mid(copied));
}

} // namespace mutalens
