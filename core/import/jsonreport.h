#pragma once

#include "core/import/reportfile.h"

#include <simdjson.h>

namespace mutalens {

/// A JSON value. Whatever is missing or of another type reads as empty, so that a flaw in one field spoils no other.
class JsonNode
{
public:
    struct Member;

    JsonNode() = default;
    explicit JsonNode(simdjson::simdjson_result<simdjson::dom::element> found)
    {
        if (found.error() == simdjson::SUCCESS && !found.value_unsafe().is_null())
            m_element = found.value_unsafe();
    }

    /// There, and not null.
    explicit operator bool() const { return m_element.has_value(); }
    JsonNode operator[](std::string_view key) const { return m_element ? JsonNode((*m_element)[key]) : JsonNode(); }
    JsonNode at(size_t index) const { return m_element ? JsonNode(m_element->at(index)) : JsonNode(); }
    bool isObject() const { return m_element && m_element->is_object(); }
    bool isArray() const { return m_element && m_element->is_array(); }
    bool isString() const { return m_element && m_element->is_string(); }

    template <typename Take>
    void forEachItem(Take take) const
    {
        if (simdjson::dom::array array; m_element && m_element->get(array) == simdjson::SUCCESS) {
            for (const simdjson::dom::element item : array)
                take(JsonNode(simdjson::dom::element(item)));
        }
    }
    std::vector<JsonNode> items() const;
    std::vector<Member> members() const;
    std::string_view view() const
    {
        std::string_view string;
        return m_element && m_element->get(string) == simdjson::SUCCESS ? string : std::string_view();
    }
    /// A number too.
    QString text() const;
    QByteArray bytes() const { return QByteArrayView(view()).toByteArray(); }
    /// A boolean and a number in quotes too.
    std::optional<double> number() const;
    /// Held within a range in which sums and lines are safe.
    int integer(int otherwise = 0) const;
    bool isPositive() const { return number().value_or(0) > 0; }
    /// From `line` and `column`, which are 0 where they are missing.
    Position position() const { return {(*this)["line"].integer(), (*this)["column"].integer()}; }

private:
    std::optional<simdjson::dom::element> m_element;
};

struct JsonNode::Member {
    std::string_view rawKey;
    JsonNode value;

    QString key() const { return QString::fromUtf8(QByteArrayView(rawKey)); }
};

/// A JSON document whose bulk, the members of a top-level `files` object, is parsed one member at a time and on all
/// cores. A tree of the whole would take several times the memory of the text. This is the one home of simdjson.
class JsonReport
{
public:
    enum class Rest { Refused, Ignored };

    /// The value starts at `begin`. `rest` is for what follows it. Throws if it is not well-formed.
    JsonReport(const ReportFile& file, qsizetype begin, Rest rest);

    const ReportFile& file() const { return m_file; }
    /// With that object left empty.
    JsonNode root() const { return m_root; }
    size_t entryCount() const { return m_cuts.empty() ? 0 : m_cuts.size() - 1; }
    /// The node is only valid during the call.
    using Take = std::function<void(int index, const QString& key, JsonNode value)>;
    void readEntry(int index, const Take& take) const;
    void readEntries(const Take& take) const;
    [[noreturn]] void refuseEntry(int index, const QString& cause) const;

private:
    /// Returns where the value ends.
    qsizetype findCuts(qsizetype begin);
    JsonNode parse(simdjson::dom::parser& parser, QByteArray part,
                   const std::function<qsizetype(qsizetype)>& offsetOf) const;

    const ReportFile& m_file;
    /// Of that object's braces and the commas between its members.
    std::vector<qsizetype> m_cuts;
    simdjson::dom::parser m_parser;
    JsonNode m_root;
};

} // namespace mutalens
