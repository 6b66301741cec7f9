#pragma once

#include "core/model/text.h"

namespace mutalens {

struct Difference {
    Span span;
    QByteArray replacement;
};

/// The one edit that turns `original` into `changed`, as small as it can be without splitting a word, an operator or a
/// string.
Difference differenceOf(const QByteArray& original, const QByteArray& changed);

} // namespace mutalens
