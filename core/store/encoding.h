#pragma once

#include "core/model/runstate.h"

namespace mutalens {

/// The stored form of a run's parts: JSON arrays whose fields go by position, so new ones are added at the end.

/// All but the path and the text.
QByteArray encodeResults(const SourceFile& file);
void decodeResults(const QByteArray& encoded, SourceFile& file);

QByteArray encodeMarks(const MarkFiles& files);
MarkFiles decodeMarks(const QByteArray& encoded);

QByteArray encodeTests(const std::vector<TestCase>& tests);
std::vector<TestCase> decodeTests(const QByteArray& encoded);

} // namespace mutalens
