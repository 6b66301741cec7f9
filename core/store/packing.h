#pragma once

#include "core/model/text.h"

#include <QHash>

#include <array>
#include <optional>

namespace mutalens {

/// The lasting numbers of a state's tests. With indexes, one new test would change the results of every file.
class TestIds
{
public:
    void add(int id);
    int idAt(int index) const { return m_ids.at(index); }
    /// -1 for a test that the state does not have.
    int indexOf(int id) const { return id >= 0 && id < std::ssize(m_indexes) ? m_indexes[id] : -1; }

private:
    std::vector<int> m_ids;
    std::vector<int> m_indexes;
};

/// The binary form of a file's results, in which an edit changes only the bytes near it: a place is its distance from
/// the place before, and a repeated value is how many new values of its kind came since. Repeated values also share
/// their memory when they are read.
struct Packing {
    enum class Kind { Name, Operator, Code, Test, Message, Status, Count };

    template <typename Table>
    using ByKind = std::array<Table, static_cast<size_t>(Kind::Count)>;
};

class Packer
{
public:
    explicit Packer(const TestIds& tests) : m_tests(tests) {}

    const QByteArray& bytes() const { return m_bytes; }

    template <typename... Numbers>
    void numbers(Numbers... values)
    {
        (put(static_cast<int>(values)), ...);
    }
    void hashes(quint64 first, quint64 second, quint64 third);
    void line(int line) { put(line - std::exchange(m_line, line)); }
    void span(Span span);
    /// For one that is empty, or near the last.
    void spanNear(Span span);
    void plain(const QByteArray& bytes);
    void plain(const QString& text) { plain(text.toUtf8()); }
    void shared(Packing::Kind kind, const QString& text);
    void shared(Packing::Kind kind, const QByteArray& bytes);
    void tests(const QList<int>& indexes);

    template <typename List, typename Transfer>
    void each(const List& list, Transfer transfer)
    {
        numbers(list.size());
        std::ranges::for_each(list, transfer);
    }
    template <typename Value, typename Transfer>
    void optional(const std::optional<Value>& value, Transfer transfer)
    {
        numbers(value.has_value());
        if (value)
            transfer(*value);
    }

private:
    void put(int number);
    /// Whether the value is new, and so has to follow.
    template <typename Value>
    bool refer(QHash<Value, int>& known, const Value& value);

    const TestIds& m_tests;
    QByteArray m_bytes;
    int m_line = 0;
    int m_offset = 0;
    std::array<quint64, 3> m_hashes{};
    Packing::ByKind<QHash<QString, int>> m_texts;
    Packing::ByKind<QHash<QByteArray, int>> m_codes;
    QHash<QList<int>, int> m_testLists;
};

/// Packer's mirror image. Throws if the bytes end early.
class Unpacker
{
public:
    Unpacker(QByteArrayView bytes, const TestIds& tests) : m_tests(tests), m_rest(bytes) {}

    template <typename... Numbers>
    void numbers(Numbers&... values)
    {
        ((values = static_cast<Numbers>(take())), ...);
    }
    void hashes(quint64& first, quint64& second, quint64& third);
    void line(int& line) { line = m_line += take(); }
    void span(Span& span);
    void spanNear(Span& span);
    void plain(QByteArray& bytes) { bytes = takeBytes(take()).toByteArray(); }
    void plain(QString& text) { text = QString::fromUtf8(takeBytes(take())); }
    void shared(Packing::Kind kind, QString& text);
    void shared(Packing::Kind kind, QByteArray& bytes);
    void tests(QList<int>& indexes);

    template <typename List, typename Transfer>
    void each(List& list, Transfer transfer)
    {
        if (const int size = takeSize(); size > 0) {
            list.resize(size);
            std::ranges::for_each(list, transfer);
        }
    }
    template <typename Value, typename Transfer>
    void optional(std::optional<Value>& value, Transfer transfer)
    {
        if (take() != 0)
            transfer(value.emplace());
    }

private:
    int take();
    int takeSize();
    QByteArrayView takeBytes(int size);
    template <typename Value, typename Read>
    void resolve(std::vector<Value>& known, Value& value, Read read);

    const TestIds& m_tests;
    QByteArrayView m_rest;
    int m_line = 0;
    int m_offset = 0;
    std::array<quint64, 3> m_hashes{};
    Packing::ByKind<std::vector<QString>> m_texts;
    Packing::ByKind<std::vector<QByteArray>> m_codes;
    std::vector<QList<int>> m_testLists;
};

} // namespace mutalens
