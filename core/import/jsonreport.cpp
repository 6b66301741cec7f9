#include "core/import/jsonreport.h"

#include "core/base/json.h"
#include "core/base/result.h"

#include <QRegularExpression>

namespace mutalens {
namespace {

/// Tools cut their messages in the middle of a character, which no parser accepts.
QByteArray withWholeCharacters(const QByteArray& json)
{
    static const QRegularExpression halfOfAPair(R"(\\(?:ud[89ab]\w\w\\ud[c-f]\w\w|[^u])(*SKIP)(*FAIL)|\\ud[89a-f]\w\w)",
                                                QRegularExpression::CaseInsensitiveOption);
    return QString::fromUtf8(json).replace(halfOfAPair, R"(\ufffd)").toUtf8();
}

/// The offset of the quote that ends the string, or -1.
qsizetype endOfString(QByteArrayView text, qsizetype quote)
{
    for (qsizetype offset = quote + 1; offset < text.size(); offset += text[offset] == '\\' ? 2 : 1) {
        if (text[offset] == '"')
            return offset;
    }
    return -1;
}

/// The offset of the bracket that closes the one at `open`.
/// Nearly all of a report passes through here, so a quote costs no branch.
qsizetype endOfValue(const ReportFile& file, qsizetype open, int mostDepth)
{
    const QByteArrayView text = file.text;
    static constexpr std::array<bool, 256> kMatters = [] {
        std::array<bool, 256> matters{};
        for (const char byte : std::string_view("{}[]\\"))
            matters.at(byte) = true;
        return matters;
    }();
    bool isInString = false;
    int depth = 0;
    for (qsizetype offset = open; offset < text.size(); ++offset) {
        const char byte = text[offset];
        isInString ^= byte == '"';
        if (!kMatters[static_cast<uchar>(byte)]) [[likely]]
            continue;
        if (byte == '\\')
            ++offset;
        else if (!isInString)
            depth += byte == '{' || byte == '[' ? 1 : -1;
        if (depth > mostDepth)
            file.refuseAt(offset, tooDeepText());
        if (depth == 0)
            return offset;
    }
    file.refuseAt(text.size(), cutOffText());
}

} // namespace

std::vector<JsonNode> JsonNode::items() const
{
    std::vector<JsonNode> nodes;
    forEachItem([&](JsonNode item) { nodes.push_back(item); });
    return nodes;
}

std::vector<JsonNode::Member> JsonNode::members() const
{
    std::vector<Member> found;
    if (simdjson::dom::object object; m_element && m_element->get(object) == simdjson::SUCCESS) {
        found.reserve(object.size());
        for (const auto [key, value] : object)
            found.push_back({key, JsonNode(simdjson::dom::element(value))});
    }
    return found;
}

QString JsonNode::text() const
{
    if (m_element && m_element->is_number())
        return QString::fromStdString(simdjson::minify(*m_element));
    return QString::fromUtf8(QByteArrayView(view()));
}

std::optional<double> JsonNode::number() const
{
    if (!m_element)
        return std::nullopt;
    if (double number = 0; m_element->get(number) == simdjson::SUCCESS)
        return number;
    if (bool truth = false; m_element->get(truth) == simdjson::SUCCESS)
        return truth ? 1 : 0;
    bool isNumber = false;
    const double number = bytes().toDouble(&isNumber);
    return isNumber && std::isfinite(number) ? std::optional(number) : std::nullopt;
}

int JsonNode::integer(int otherwise) const
{
    constexpr double kLargest = 1e9;
    return static_cast<int>(std::clamp(number().value_or(otherwise), -kLargest, kLargest));
}

JsonReport::JsonReport(const ReportFile& file, qsizetype begin, Rest rest) : m_file(file)
{
    const qsizetype valueEnd = findCuts(begin);
    const qsizetype end = rest == Rest::Ignored ? valueEnd : file.text.size();
    const qsizetype holeBegin = m_cuts.empty() ? end : m_cuts.front() + 1;
    const qsizetype holeEnd = m_cuts.empty() ? end : m_cuts.back();
    m_root = parse(
        m_parser, file.text.sliced(begin, holeBegin - begin) + file.text.sliced(holeEnd, end - holeEnd),
        [&](qsizetype offset) { return begin + offset + (begin + offset < holeBegin ? 0 : holeEnd - holeBegin); });
}

void JsonReport::readEntry(int index, const Take& take) const
{
    thread_local simdjson::dom::parser parser;
    const qsizetype begin = m_cuts.at(index);
    QByteArray part = m_file.text.sliced(begin, m_cuts.at(index + 1) + 1 - begin);
    part.front() = '{';
    part.back() = '}';
    for (const auto& member :
         parse(parser, std::move(part), [&](qsizetype offset) { return begin + offset; }).members())
        take(index, member.key(), member.value);
}

void JsonReport::readEntries(const Take& take) const
{
    m_file.pace.forEach(entryCount(), [&](int index) { readEntry(index, take); });
}

void JsonReport::refuseEntry(int index, const QString& cause) const
{
    m_file.refuseAt(m_file.text.indexOf('"', m_cuts.at(index)), cause);
}

qsizetype JsonReport::findCuts(qsizetype begin)
{
    const QByteArrayView text = m_file.text;
    QByteArrayView key;
    // Only the top value and that object are entered.
    int depth = 0;
    for (qsizetype offset = begin; offset < text.size(); ++offset) {
        switch (text[offset]) {
        case '"': {
            const qsizetype quote = std::exchange(offset, endOfString(text, offset));
            if (offset < 0)
                m_file.refuseAt(text.size(), cutOffText());
            key = depth == 1 ? text.sliced(quote + 1, offset - quote - 1) : key;
            break;
        }
        case '{':
        case '[':
            if (depth == 0) {
                ++depth;
            } else if (depth == 1 && text[offset] == '{' && key == "files" && m_cuts.empty()) {
                ++depth;
                m_cuts.push_back(offset);
            } else {
                offset = endOfValue(m_file, offset, ReportFile::kMostDepth - depth);
            }
            break;
        case ',':
            if (depth == 2) {
                m_cuts.push_back(offset);
                throwIfStopped(m_file.pace.stop());
            }
            break;
        case '}':
        case ']':
            if (depth == 2)
                m_cuts.push_back(offset);
            if (--depth == 0)
                return offset + 1;
            break;
        default:
            break;
        }
    }
    m_file.refuseAt(text.size(), cutOffText());
}

JsonNode JsonReport::parse(simdjson::dom::parser& parser, QByteArray part,
                           const std::function<qsizetype(qsizetype)>& offsetOf) const
{
    auto parsed = parser.parse(part.constData(), part.size());
    if (parsed.error() == simdjson::UTF8_ERROR || parsed.error() == simdjson::STRING_ERROR) {
        part = withWholeCharacters(part);
        parsed = parser.parse(part.constData(), part.size());
    }
    if (parsed.error() == simdjson::SUCCESS)
        return JsonNode(parsed);
    // The fast parser does not say where it failed.
    qsizetype offset = 0;
    QString cause = simdjson::error_message(parsed.error());
    try {
        std::ignore =
            Json::parse(part.cbegin(), part.cend(), [](int, Json::parse_event_t, const Json&) { return false; });
    } catch (const Json::parse_error& error) {
        offset = static_cast<qsizetype>(error.byte) - 1;
        cause = QString::fromUtf8(error.what()).section(" - ", 1).section("; last read", 0, 0);
    } catch (const Json::out_of_range&) {
        cause = Tr::tr("a number is too large");
    }
    m_file.refuseAt(offsetOf(offset), Tr::tr("this is not valid JSON: %1.").arg(cause));
}

} // namespace mutalens
