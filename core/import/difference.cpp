#include "core/import/difference.h"

#include <algorithm>

namespace mutalens {
namespace {

bool splitsToken(const QByteArray& text, qsizetype offset)
{
    return offset > 0 && offset < text.size()
           && ((isWordByte(text[offset - 1]) && isWordByte(text[offset]))
               || (isOperatorByte(text[offset - 1]) && isOperatorByte(text[offset])));
}

} // namespace

bool isOperatorByte(char byte)
{
    return QByteArrayView("+-*/%<>=!&|^~").contains(byte);
}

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
    return {{static_cast<int>(head), static_cast<int>(original.size() - tail)},
            changed.sliced(head, changed.size() - head - tail)};
}

} // namespace mutalens
