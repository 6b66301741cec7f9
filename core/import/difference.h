#pragma once

#include "core/model/text.h"

namespace mutalens {

struct Difference {
    Span span;
    QByteArray replacement;
};

/// The one edit that turns `original` into `changed`, as small as it can be without splitting a word or an operator.
Difference differenceOf(const QByteArray& original, const QByteArray& changed);

bool isOperatorByte(char byte);

} // namespace mutalens
