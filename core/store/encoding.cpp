#include "core/store/encoding.h"

#include "core/base/json.h"
#include "core/marks/markfile.h"

namespace mutalens {
namespace {

/// Each type lists its fields once, for both directions.
template <typename Record>
auto fieldsOf(Record& record)
{
    using Type = std::remove_const_t<Record>;
    if constexpr (std::is_same_v<Type, Class>)
        return std::tie(record.name, record.firstLine, record.lastLine);
    else if constexpr (std::is_same_v<Type, Method>)
        return std::tie(record.name, record.className, record.kind, record.span.begin, record.span.end, record.line,
                        record.unitTests);
    else if constexpr (std::is_same_v<Type, Statement>)
        return std::tie(record.line, record.method, record.covered, record.coveredDirectly);
    else if constexpr (std::is_same_v<Type, TestCase>)
        return std::tie(record.state, record.message, record.isUntraced);
    else
        return std::tie(record.id, record.operatorName, record.span.begin, record.span.end, record.replacement,
                        record.line, record.symbol, record.method, record.outcome.verdict, record.outcome.killedBy,
                        record.outcome.reason, record.outcome.outOfDate, record.evidence.reachedBy,
                        record.evidence.reachedWhileLoading, record.evidence.change, record.evidence.samples,
                        record.anchor.code, record.anchor.change, record.anchor.context, record.anchor.position,
                        record.expression.begin, record.expression.end, record.calls, record.outcome.allKillers);
}

template <typename Field>
Json encodeField(const Field& field)
{
    // Source text need not be UTF-8, and Latin-1 keeps any bytes.
    if constexpr (std::is_same_v<Field, QByteArray>)
        return QString::fromLatin1(field);
    else if constexpr (std::is_same_v<Field, std::optional<std::vector<int>>>)
        return field ? Json(*field) : Json();
    else
        return field;
}

template <typename Field>
void decodeField(const Json& json, Field& field)
{
    if constexpr (std::is_same_v<Field, QByteArray>)
        field = json.get<QString>().toLatin1();
    else if constexpr (std::is_same_v<Field, std::optional<std::vector<int>>>)
        field = json.is_null() ? Field() : json.get<std::vector<int>>();
    else
        field = json.get<Field>();
}

template <typename Record>
Json encode(const std::vector<Record>& records)
{
    Json list = Json::array();
    for (const Record& record : records)
        list.push_back(
            std::apply([](const auto&... fields) { return Json::array({encodeField(fields)...}); }, fieldsOf(record)));
    return list;
}

template <typename Record>
std::vector<Record> decode(const Json& list)
{
    std::vector<Record> records;
    for (const Json& entry : list) {
        size_t position = 0;
        std::apply([&](auto&... fields) { (decodeField(entry.at(position++), fields), ...); },
                   fieldsOf(records.emplace_back()));
    }
    return records;
}

template <typename Renumber>
void renumberTests(SourceFile& file, Renumber renumber)
{
    const auto apply = [&](std::vector<int>& tests) { std::ranges::transform(tests, tests.begin(), renumber); };
    for (Method& method : file.methods)
        apply(method.unitTests);
    for (Mutant& mutant : file.mutants) {
        apply(mutant.evidence.reachedBy);
        if (mutant.outcome.allKillers)
            apply(*mutant.outcome.allKillers);
    }
}

/// Turns each offset and line into its distance from the one before, or back. An edit then changes only the numbers
/// near it.
void restatePlaces(SourceFile& file, bool asDistances)
{
    const auto restate = [&](int& number, int& previous) {
        const int absolute = asDistances ? number : number + previous;
        number = asDistances ? number - previous : absolute;
        previous = absolute;
    };
    int offset = 0;
    int line = 0;
    const auto restateSpan = [&](Span& span) {
        restate(span.begin, offset);
        restate(span.end, offset);
    };
    for (Method& method : file.methods) {
        restateSpan(method.span);
        restate(method.line, line);
    }
    for (Statement& statement : file.statements)
        restate(statement.line, line);
    for (Mutant& mutant : file.mutants) {
        restateSpan(mutant.span);
        restate(mutant.line, line);
        // As a distance too, the end of a span is its size.
        if (asDistances ? mutant.expression.size() > 0 : mutant.expression.end > 0)
            restateSpan(mutant.expression);
    }
}

std::vector<int*> numbersOf(Counts& counts)
{
    std::vector<int*> numbers(counts.verdicts.size());
    std::iota(numbers.begin(), numbers.end(), counts.verdicts.data());
    numbers.insert(numbers.end(), {&counts.outOfDate, &counts.coveredLines, &counts.lines, &counts.methodsInScope,
                                   &counts.publicMethods, &counts.untracedFiles, &counts.equivalent, &counts.accepted,
                                   &counts.needsTest});
    return numbers;
}

} // namespace

void TestIds::add(int id)
{
    m_indexes.insert(id, static_cast<int>(m_ids.size()));
    m_ids.push_back(id);
}

QByteArray encodeResults(SourceFile file, const TestIds& tests)
{
    renumberTests(file, [&](int index) { return tests.idAt(index); });
    restatePlaces(file, true);
    return toText(Json::array({file.language, file.traced, encode(file.classes), encode(file.methods),
                               encode(file.statements), encode(file.mutants)}));
}

void decodeResults(const QByteArray& encoded, const TestIds& tests, SourceFile& file)
{
    const Json json = Json::parse(encoded.begin(), encoded.end());
    file.language = json.at(0).get<QString>();
    file.traced = json.at(1);
    file.classes = decode<Class>(json.at(2));
    file.methods = decode<Method>(json.at(3));
    file.statements = decode<Statement>(json.at(4));
    file.mutants = decode<Mutant>(json.at(5));
    renumberTests(file, [&](int id) { return tests.indexOf(id); });
    restatePlaces(file, false);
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
    Json list = encode(tests);
    for (int index = 0; index < std::ssize(tests); ++index)
        list[index] = Json::array({ids.idAt(index), list[index]});
    return toText(list);
}

std::vector<TestCase> decodeTests(const QByteArray& encoded, TestIds& ids)
{
    Json list = Json::parse(encoded.begin(), encoded.end());
    for (Json& entry : list) {
        ids.add(entry.at(0));
        entry = Json(entry.at(1));
    }
    return decode<TestCase>(list);
}

} // namespace mutalens
