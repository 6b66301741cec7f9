#include "core/import/difference.h"

#include <algorithm>

namespace mutalens {
namespace {

bool isOperatorByte(char byte)
{
    return QByteArrayView("+-*/%<>=!&|^~").contains(byte);
}

bool splitsToken(const QByteArray& text, qsizetype offset)
{
    return offset > 0 && offset < text.size()
           && ((isWordByte(text[offset - 1]) && isWordByte(text[offset]))
               || (isOperatorByte(text[offset - 1]) && isOperatorByte(text[offset])));
}

/// The quoted string on the offset's line that it lies inside, or an empty span there.
Span stringAround(const QByteArray& text, int offset)
{
    for (auto open = offset == 0 ? 0 : static_cast<int>(text.lastIndexOf('\n', offset - 1)) + 1; open < offset;
         ++open) {
        if (text[open] != '"' && text[open] != '\'')
            continue;
        int close = open + 1;
        while (close < text.size() && text[close] != text[open] && text[close] != '\n')
            close += text[close] == '\\' ? 2 : 1;
        if (close >= offset && close < text.size() && text[close] == text[open])
            return {open, close + 1};
        open = close;
    }
    return {offset, offset};
}

bool closesBeforeItOpens(QByteArrayView code)
{
    int depth = 0;
    return std::ranges::any_of(code, [&](char byte) {
        depth += QByteArrayView("([{").contains(byte) ? 1 : QByteArrayView(")]}").contains(byte) ? -1 : 0;
        return depth < 0;
    });
}

} // namespace

Difference differenceOf(const QByteArray& original, const QByteArray& changed)
{
    qsizetype head = std::ranges::mismatch(original, changed).in1 - original.begin();
    while (splitsToken(original, head) || splitsToken(changed, head))
        --head;
    qsizetype tail =
        std::mismatch(original.rbegin(), original.rend() - head, changed.rbegin(), changed.rend() - head).first
        - original.rbegin();
    // An insertion takes in the next token, so that there is something to point at.
    while (tail > 0
           && (splitsToken(original, original.size() - tail) || splitsToken(changed, changed.size() - tail)
               || head + tail == original.size()))
        --tail;
    // A removal can often be moved back, to where it takes whole brackets: `a[0], ` and not `0], a[`.
    const auto removed = [&] { return QByteArrayView(original).sliced(head, original.size() - tail - head); };
    while (head > 0 && head + tail == changed.size() && tail < original.size()
           && original[head - 1] == original[original.size() - tail - 1]
           && (closesBeforeItOpens(removed()) || splitsToken(original, head))) {
        --head;
        ++tail;
    }
    const Span span{stringAround(original, static_cast<int>(head)).begin,
                    stringAround(original, static_cast<int>(original.size() - tail)).end};
    return {span, changed.sliced(span.begin, changed.size() - original.size() + span.size())};
}

} // namespace mutalens
