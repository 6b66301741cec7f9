#pragma once

#include "core/scoring/counts.h"
#include "core/store/packing.h"

namespace mutalens {

/// The stored form of a run's parts. Fields go by position, so any change is a new format of the store.

/// All but the path and the text.
QByteArray encodeResults(const SourceFile& file, const TestIds& tests);
void decodeResults(const QByteArray& encoded, const TestIds& tests, SourceFile& file);

QByteArray encodeCounts(Counts counts);
Counts decodeCounts(const QByteArray& encoded);
/// A line for each name, so that one can be read without the rest.
QByteArray encodeMethodCounts(const SourceFile& file);
std::optional<Counts> decodeMethodCounts(const QByteArray& encoded, const QString& method);

QByteArray encodeMarks(const MarkFiles& files);
MarkFiles decodeMarks(const QByteArray& encoded);

/// Without names and times.
QByteArray encodeTests(const std::vector<TestCase>& tests, const TestIds& ids);
std::vector<TestCase> decodeTests(const QByteArray& encoded, TestIds& ids);

} // namespace mutalens
