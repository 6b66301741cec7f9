#pragma once

#include "core/scoring/counts.h"

namespace mutalens {

/// The stored form of a run's parts: JSON arrays whose fields go by position, so new ones are added at the end.

/// The lasting numbers of a state's tests. With indexes, one new test would change the results of every file.
class TestIds
{
public:
    void add(int id);
    int idAt(int index) const { return m_ids.at(index); }
    /// -1 for a test that the state does not have.
    int indexOf(int id) const { return m_indexes.value(id, -1); }

private:
    std::vector<int> m_ids;
    QHash<int, int> m_indexes;
};

/// All but the path and the text.
QByteArray encodeResults(SourceFile file, const TestIds& tests);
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
