#include "core/store/encoding.h"

#include "core/base/json.h"
#include "core/marks/markfile.h"

namespace mutalens {
namespace {

using enum Packing::Kind;

/// Each type lists its fields once, for both directions. `Record` is const for writing.
template <typename Stream, typename Record>
void transfer(Stream& stream, Record& record)
{
    using Type = std::remove_const_t<Record>;
    if constexpr (std::is_same_v<Type, Class>) {
        stream.shared(Name, record.name);
        stream.numbers(record.firstLine, record.lastLine);
    } else if constexpr (std::is_same_v<Type, Method>) {
        stream.plain(record.name);
        stream.shared(Name, record.className);
        stream.span(record.span);
        stream.line(record.line);
        stream.numbers(record.kind);
        stream.tests(record.unitTests);
    } else if constexpr (std::is_same_v<Type, Statement>) {
        stream.line(record.line);
        stream.numbers(record.method, record.covered, record.coveredDirectly);
    } else if constexpr (std::is_same_v<Type, Outcome>) {
        stream.numbers(record.verdict, record.outOfDate);
        stream.shared(Test, record.killedBy);
        stream.shared(Message, record.reason);
        stream.shared(Status, record.rawStatus);
        stream.optional(record.allKillers, [&](auto& tests) { stream.tests(tests); });
    } else {
        stream.plain(record.id);
        stream.shared(Operator, record.operatorName);
        stream.shared(Name, record.symbol);
        stream.shared(Message, record.description);
        stream.shared(Code, record.replacement);
        stream.span(record.span);
        stream.spanNear(record.expression);
        stream.line(record.line);
        stream.numbers(record.method, record.precision, record.column, record.anchor.position,
                       record.evidence.reachedWhileLoading, record.evidence.change);
        stream.hashes(record.anchor.code, record.anchor.change, record.anchor.context);
        stream.tests(record.evidence.reachedBy);
        stream.each(record.evidence.samples, [&](auto& sample) { stream.shared(Code, sample); });
        stream.each(record.calls, [&](auto& call) { stream.shared(Name, call); });
        transfer(stream, record.outcome);
    }
}

template <typename Stream, typename File>
void transferResults(Stream& stream, File& file)
{
    const auto records = [&](auto& list) { stream.each(list, [&](auto& record) { transfer(stream, record); }); };
    stream.plain(file.language);
    stream.numbers(file.traced, file.isForeign, file.isEmbedded, file.isInProject);
    records(file.classes);
    records(file.methods);
    records(file.statements);
    records(file.mutants);
    stream.optional(file.reportedCoverage, [&](auto& coverage) {
        records(coverage.lines);
        stream.numbers(coverage.otherLines, coverage.otherCoveredLines);
    });
}

std::vector<int*> numbersOf(Counts& counts)
{
    std::vector<int*> numbers(counts.verdicts.size());
    std::iota(numbers.begin(), numbers.end(), counts.verdicts.data());
    numbers.insert(numbers.end(), {&counts.outOfDate, &counts.coveredLines, &counts.lines, &counts.methodsInScope,
                                   &counts.publicMethods, &counts.untracedFiles, &counts.equivalent, &counts.accepted,
                                   &counts.needsTest, &counts.filesWithoutCoverage, &counts.foreignFiles});
    return numbers;
}

} // namespace

QByteArray encodeResults(const SourceFile& file, const TestIds& tests)
{
    Packer packer(tests);
    transferResults(packer, file);
    return packer.bytes();
}

void decodeResults(const QByteArray& encoded, const TestIds& tests, SourceFile& file)
{
    Unpacker unpacker(encoded, tests);
    transferResults(unpacker, file);
}

QByteArray encodeCounts(Counts counts)
{
    QByteArrayList numbers;
    for (const int* number : numbersOf(counts))
        numbers << QByteArray::number(*number);
    return numbers.join(' ');
}

Counts decodeCounts(const QByteArray& encoded)
{
    Counts counts;
    const QByteArrayList numbers = encoded.split(' ');
    for (qsizetype position = 0; int* number : numbersOf(counts))
        *number = numbers.value(position++).toInt();
    return counts;
}

QByteArray encodeMethodCounts(const SourceFile& file)
{
    QByteArray text = "\n";
    for (const auto& [name, counts] : countMethods(file))
        text += name.toUtf8() + '\t' + encodeCounts(counts) + '\n';
    return text;
}

std::optional<Counts> decodeMethodCounts(const QByteArray& encoded, const QString& method)
{
    const QByteArray head = '\n' + method.toUtf8() + '\t';
    const qsizetype found = encoded.indexOf(head);
    const qsizetype begin = found + head.size();
    return found < 0 ? std::nullopt
                     : std::optional(decodeCounts(encoded.mid(begin, encoded.indexOf('\n', begin) - begin)));
}

QByteArray encodeMarks(const MarkFiles& files)
{
    Json list = Json::array();
    for (const auto& [name, mark] : files.marks)
        list.push_back(Json::array({name, mark->fileContent}));
    return toText(list);
}

MarkFiles decodeMarks(const QByteArray& encoded)
{
    MarkFiles files;
    for (const Json& entry : Json::parse(encoded.begin(), encoded.end())) {
        const auto name = entry.at(0).get<QString>();
        files.marks[name] = std::make_shared<Mark>(parseMark(name, entry.at(1).get<QByteArray>()));
    }
    return files;
}

QByteArray encodeTests(const std::vector<TestCase>& tests, const TestIds& ids)
{
    Json list = Json::array();
    for (int index = 0; const TestCase& test : tests)
        list.push_back(Json::array({ids.idAt(index++), test.state, test.message, test.isUntraced}));
    return toText(list);
}

std::vector<TestCase> decodeTests(const QByteArray& encoded, TestIds& ids)
{
    std::vector<TestCase> tests;
    for (const Json& entry : Json::parse(encoded.begin(), encoded.end())) {
        ids.add(entry.at(0));
        tests.push_back({.state = entry.at(1), .message = entry.at(2).get<QString>(), .isUntraced = entry.at(3)});
    }
    return tests;
}

} // namespace mutalens
