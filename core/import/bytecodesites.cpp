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
        // One that holds statements, in a lambda or a class, does not split those.
        const SpanTree statements(parsed.spans("statement"));
        for (const Span context : parsed.spans("context")) {
            const int first = lines.lineAt(context.begin);
            const int last = lines.lineAt(context.end - 1);
            const int inner = statements.firstFrom(context.begin + 1);
            const bool holdsStatements = inner < statements.size() && context.contains(statements.span(inner));
            for (int line = first; first < last && line <= (holdsStatements ? first : last); ++line)
                m_splitLines.insert(line);
        }
        for (const Match& match : parsed.matches("operation")) {
            const Span span = match.span("operation");
            if (lines.lineAt(span.begin) < lines.lineAt(span.end - 1))
                m_splitLines.insert({lines.lineAt(span.begin), lines.lineAt(match.span("operation.sign").begin),
                                     lines.lineAt(span.end - 1)});
        }
        for (const Span negation : parsed.spans("negation"))
            m_composed.insert(negation);
        for (const Match& match : parsed.matches("operation")) {
            if (const QByteArray sign = slice(text, match.span("operation.sign"));
                sign == "&&" || sign == "||" || negations().contains(sign))
                m_composed.insert(match.span("operation"));
        }
    }

    /// Nothing where it cannot be told.
    std::optional<std::vector<BytecodeSite>> find(int line, const QString& description) const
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
            return std::nullopt;
        const bool isSplit = m_splitLines.contains(line);
        const auto unlessMovedAway = [&](const std::vector<BytecodeSite>& sites) {
            return isSplit && sites.empty() ? std::nullopt : std::optional(sites);
        };
        if (description.startsWith("removed call to "))
            return description.endsWith("<init>")
                       ? std::nullopt
                       : unlessMovedAway(calls(line, description.section("::", -1).toUtf8()));
        if (const QRegularExpressionMatch match = returned.match(description); match.hasMatch())
            return unlessMovedAway(results(line, match.captured(match.lastCapturedIndex())));
        // The compiler gives an operator the line of an earlier part of its expression.
        if (isSplit)
            return std::nullopt;
        if (description == "changed conditional boundary")
            return signs(line, {{"<", "<="}, {"<=", "<"}, {">", ">="}, {">=", ">"}});
        if (description == "negated conditional")
            return conditions(line);
        if (description.startsWith("Changed increment"))
            return signs(line, {{"++", "--"}, {"--", "++"}, {"+=", "-="}, {"-=", "+="}});
        const auto swaps = arithmeticSwaps.find(arithmetic.match(description).captured(1));
        return swaps == arithmeticSwaps.end() ? std::nullopt : std::optional(signs(line, *swaps));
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
    /// Those of expressions that take several.
    std::set<int> m_splitLines;
};

} // namespace

int findBytecodeSites(const Outline& outline, const LineIndex& lines, const std::vector<Lead>& leads, SourceFile& file)
{
    std::map<std::pair<int, QString>, std::vector<size_t>> alike;
    for (size_t index = 0; index < leads.size(); ++index) {
        if (leads[index].kind == Lead::Kind::Bytecode && file.mutants[index].precision == Mutant::Precision::Line)
            alike[{leads[index].start.line, file.mutants[index].description}].push_back(index);
    }
    if (alike.empty() || file.language != "java")
        return 0;
    QSet<QString> written;
    for (const Function& function : outline.functions)
        written << QString::fromUtf8(slice(file.text, function.name));
    int misfits = 0;
    const SiteFinder finder(outline.parsed, lines, file.text);
    for (auto& [key, mutants] : alike) {
        std::optional<std::vector<BytecodeSite>> found = finder.find(key.first, key.second);
        if (!found)
            continue;
        std::vector<BytecodeSite>& sites = *found;
        // Methods that an annotation makes have the annotation's line.
        if (sites.empty() && written.contains(file.mutants[mutants.front()].symbol.section(u'.', -1)))
            misfits += static_cast<int>(mutants.size());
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
    return misfits;
}

} // namespace mutalens
