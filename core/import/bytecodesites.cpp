#include "core/import/bytecodesites.h"

#include <set>

namespace mutalens {
namespace {

struct BytecodeSite {
    /// The whole expression.
    Span extent;
    Span span;
    std::optional<QByteArray> replacement;
};

using SignSwaps = QHash<QByteArray, QByteArray>;

class SiteFinder
{
public:
    SiteFinder(const ParsedFile& parsed, const LineIndex& lines, const QByteArray& text) : m_text(text)
    {
        for (const char* role : {"operation", "tested", "returned", "call", "lambda"}) {
            for (const Match& match : parsed.matches(role)) {
                const Capture* part = match.find(role == std::string_view("call") ? "call.name" : "operation.sign");
                const Span span = part ? part->span : match.span(role);
                m_byLine[{role, lines.lineAt(span.begin)}].push_back({match.span(role), span});
            }
        }
        for (const Span negation : parsed.spans("negation"))
            m_composed.insert(negation);
        for (const Match& match : parsed.matches("operation")) {
            if (const QByteArray sign = slice(text, match.span("operation.sign"));
                sign == "&&" || sign == "||" || negations().contains(sign))
                m_composed.insert(match.span("operation"));
        }
    }

    std::vector<BytecodeSite> find(int line, const QString& description) const
    {
        static const QRegularExpression arithmetic(R"(^Replaced (?:(?:integer|long|float|double) )?(.+)$)");
        static const QRegularExpression returned(
            R"(^replaced \w+ return with (\S+) for |^replaced return value with (\S+) for )");
        static const QHash<QString, SignSwaps> arithmeticSwaps{
            {"addition with subtraction", {{"+", "-"}, {"+=", "-="}, {"++", "--"}}},
            {"subtraction with addition", {{"-", "+"}, {"-=", "+="}, {"--", "++"}}},
            {"multiplication with division", {{"*", "/"}, {"*=", "/="}}},
            {"division with multiplication", {{"/", "*"}, {"/=", "*="}}},
            {"modulus with multiplication", {{"%", "*"}, {"%=", "*="}}},
            {"bitwise AND with OR", {{"&", "|"}, {"&=", "|="}}},
            {"bitwise OR with AND", {{"|", "&"}, {"|=", "&="}}},
            {"XOR with AND", {{"^", "&"}, {"^=", "&="}}},
            {"Shift Left with Shift Right", {{"<<", ">>"}, {"<<=", ">>="}}},
            {"Shift Right with Shift Left", {{">>", "<<"}, {">>=", "<<="}}},
            {"Unsigned Shift Right with Shift Left", {{">>>", "<<"}, {">>>=", "<<="}}}};
        // A lambda is another method in bytecode, so the order of a line that has one is not known.
        if (!on("lambda", line).empty())
            return {};
        if (description == "changed conditional boundary")
            return signs(line, {{"<", "<="}, {"<=", "<"}, {">", ">="}, {">=", ">"}});
        if (description == "negated conditional")
            return conditions(line);
        if (description.startsWith("Changed increment"))
            return signs(line, {{"++", "--"}, {"--", "++"}, {"+=", "-="}, {"-=", "+="}});
        if (description.startsWith("removed call to "))
            return calls(line, description.section("::", -1).toUtf8());
        if (const QRegularExpressionMatch match = returned.match(description); match.hasMatch())
            return results(line, match.captured(match.lastCapturedIndex()));
        return signs(line, arithmeticSwaps.value(arithmetic.match(description).captured(1)));
    }

private:
    static const SignSwaps& negations()
    {
        static const SignSwaps swaps{{"==", "!="}, {"!=", "=="}, {"<", ">="}, {"<=", ">"}, {">", "<="}, {">=", "<"}};
        return swaps;
    }

    std::vector<BytecodeSite> on(const char* role, int line) const
    {
        const auto found = m_byLine.find({role, line});
        return found == m_byLine.end() ? std::vector<BytecodeSite>() : found->second;
    }

    std::vector<BytecodeSite> signs(int line, const SignSwaps& swaps) const
    {
        std::vector<BytecodeSite> sites = on("operation", line);
        std::erase_if(sites, [&](const BytecodeSite& site) { return !swaps.contains(slice(m_text, site.span)); });
        for (BytecodeSite& site : sites)
            site.replacement = swaps[slice(m_text, site.span)];
        return sites;
    }

    std::vector<BytecodeSite> conditions(int line) const
    {
        std::vector<BytecodeSite> sites = signs(line, negations());
        for (BytecodeSite site : on("tested", line)) {
            site.replacement = "!(" + slice(m_text, site.span) + ')';
            if (!m_composed.contains(site.span))
                sites.push_back(site);
        }
        return sites;
    }

    std::vector<BytecodeSite> calls(int line, const QByteArray& name) const
    {
        std::vector<BytecodeSite> sites = on("call", line);
        std::erase_if(sites, [&](const BytecodeSite& site) { return slice(m_text, site.span) != name; });
        // PIT still evaluates the arguments, so no text stands for its change.
        for (BytecodeSite& site : sites)
            site.span = site.extent;
        return sites;
    }

    std::vector<BytecodeSite> results(int line, const QString& value) const
    {
        static const QRegularExpression literal(R"(^(true|false|null|0|""|0\.0[fd])$)");
        std::vector<BytecodeSite> sites = on("returned", line);
        for (BytecodeSite& site : sites) {
            if (value.toLower().contains(literal))
                site.replacement = value.toLower().toUtf8();
        }
        return sites;
    }

    const QByteArray& m_text;
    std::map<std::pair<std::string_view, int>, std::vector<BytecodeSite>> m_byLine;
    /// Conditions that are no single jump of their own, or are found by their sign.
    std::set<Span> m_composed;
};

} // namespace

void findBytecodeSites(const Outline& outline, const LineIndex& lines, const std::vector<Lead>& leads, SourceFile& file)
{
    std::map<std::pair<int, QString>, std::vector<size_t>> alike;
    for (size_t index = 0; index < leads.size(); ++index) {
        if (leads[index].kind == Lead::Kind::Bytecode && file.mutants[index].precision == Mutant::Precision::Line)
            alike[{leads[index].start.line, file.mutants[index].description}].push_back(index);
    }
    if (alike.empty())
        return;
    const SiteFinder finder(outline.parsed, lines, file.text);
    for (auto& [key, mutants] : alike) {
        std::vector<BytecodeSite> sites = finder.find(key.first, key.second);
        // The parts of a `for` run in another order than they are written.
        const bool isOrderKnown = (sites.size() == 1 || lines.lineText(key.first).count(u';') < 2)
                                  && std::ranges::all_of(mutants, [&](size_t index) {
                                         return file.mutants[index].symbol == file.mutants[mutants.front()].symbol
                                                && !file.mutants[index].symbol.contains("lambda$");
                                     });
        if (sites.size() != mutants.size() || !isOrderKnown)
            continue;
        std::ranges::sort(sites, {},
                          [](const BytecodeSite& site) { return std::pair(site.extent.end, -site.extent.begin); });
        std::ranges::stable_sort(mutants, {}, [&](size_t index) { return leads[index].start.column; });
        for (size_t position = 0; position < sites.size(); ++position) {
            Mutant& mutant = file.mutants[mutants[position]];
            mutant.span = sites[position].span;
            mutant.replacement = sites[position].replacement.value_or(QByteArray());
            mutant.precision = sites[position].replacement ? Mutant::Precision::Edit : Mutant::Precision::Span;
        }
    }
}

} // namespace mutalens
