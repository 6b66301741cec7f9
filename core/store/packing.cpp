#include "core/store/packing.h"

#include "core/store/database.h"

#include <QtEndian>

namespace mutalens {
namespace {

/// Above these, a reference is a distance back.
constexpr int kEmptyValue = -1;
constexpr int kNewValue = 0;
constexpr unsigned kMoreFollows = 0x80;

} // namespace

void TestIds::add(int id)
{
    m_indexes.resize(std::max<size_t>(m_indexes.size(), id + 1), -1);
    m_indexes.at(id) = static_cast<int>(m_ids.size());
    m_ids.push_back(id);
}

void Packer::put(int number)
{
    // Seven bits a byte, with the sign in the lowest.
    unsigned rest = number < 0 ? ~(static_cast<unsigned>(number) << 1U) : static_cast<unsigned>(number) << 1U;
    for (; rest >= kMoreFollows; rest >>= 7U)
        m_bytes += static_cast<char>(rest | kMoreFollows);
    m_bytes += static_cast<char>(rest);
}

void Packer::hashes(quint64 first, quint64 second, quint64 third)
{
    for (size_t index = 0; const quint64 hash : {first, second, third}) {
        const bool isOther = std::exchange(m_hashes.at(index++), hash) != hash;
        numbers(isOther);
        if (isOther)
            qToLittleEndian(hash, m_bytes.append(sizeof hash, '\0').end() - sizeof hash);
    }
}

void Packer::span(Span span)
{
    numbers(span.begin - std::exchange(m_offset, span.begin), span.size());
}

void Packer::spanNear(Span span)
{
    put(span.size());
    if (span.size() > 0)
        put(span.begin - m_offset);
}

void Packer::plain(const QByteArray& bytes)
{
    numbers(bytes.size());
    m_bytes += bytes;
}

template <typename Value>
bool Packer::refer(QHash<Value, int>& known, const Value& value)
{
    if (value.isEmpty()) {
        put(kEmptyValue);
        return false;
    }
    const auto count = static_cast<int>(known.size());
    int& index = known[value];
    const bool isNew = known.size() > count;
    index = isNew ? count : index;
    put(count - index);
    return isNew;
}

void Packer::shared(Packing::Kind kind, const QString& text)
{
    if (refer(m_texts.at(static_cast<size_t>(kind)), text))
        plain(text);
}

void Packer::shared(Packing::Kind kind, const QByteArray& bytes)
{
    if (refer(m_codes.at(static_cast<size_t>(kind)), bytes))
        plain(bytes);
}

void Packer::tests(const QList<int>& indexes)
{
    int last = 0;
    if (refer(m_testLists, indexes))
        each(indexes, [&](int index) { put(m_tests.idAt(index) - std::exchange(last, m_tests.idAt(index))); });
}

int Unpacker::take()
{
    unsigned bits = 0;
    for (unsigned shift = 0; shift < 32 && !m_rest.isEmpty(); shift += 7) {
        const auto byte = static_cast<uchar>(m_rest.front());
        m_rest = m_rest.sliced(1);
        bits |= (byte & ~kMoreFollows) << shift;
        if (byte < kMoreFollows)
            return static_cast<int>((bits & 1U) != 0 ? ~(bits >> 1U) : bits >> 1U);
    }
    failDamaged();
}

int Unpacker::takeSize()
{
    const int size = take();
    if (size < 0 || size > m_rest.size())
        failDamaged();
    return size;
}

QByteArrayView Unpacker::takeBytes(int size)
{
    if (size < 0 || size > m_rest.size())
        failDamaged();
    return std::exchange(m_rest, m_rest.sliced(size)).first(size);
}

void Unpacker::hashes(quint64& first, quint64& second, quint64& third)
{
    for (quint64& hash : m_hashes)
        hash = take() != 0 ? qFromLittleEndian<quint64>(takeBytes(sizeof hash).data()) : hash;
    std::tie(first, second, third) = std::tuple_cat(m_hashes);
}

void Unpacker::span(Span& span)
{
    span.begin = m_offset += take();
    span.end = span.begin + take();
}

void Unpacker::spanNear(Span& span)
{
    if (const int size = take(); size > 0) {
        span.begin = m_offset + take();
        span.end = span.begin + size;
    }
}

template <typename Value, typename Read>
void Unpacker::resolve(std::vector<Value>& known, Value& value, Read read)
{
    const int back = take();
    if (back == kNewValue) {
        read();
        known.push_back(value);
    } else if (back != kEmptyValue) {
        value = known.at(known.size() - back);
    }
}

void Unpacker::shared(Packing::Kind kind, QString& text)
{
    resolve(m_texts.at(static_cast<size_t>(kind)), text, [&] { plain(text); });
}

void Unpacker::shared(Packing::Kind kind, QByteArray& bytes)
{
    resolve(m_codes.at(static_cast<size_t>(kind)), bytes, [&] { plain(bytes); });
}

void Unpacker::tests(QList<int>& indexes)
{
    int id = 0;
    resolve(m_testLists, indexes, [&] { each(indexes, [&](int& index) { index = m_tests.indexOf(id += take()); }); });
}

} // namespace mutalens
