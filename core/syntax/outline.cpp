#include "core/syntax/outline.h"

#include <map>
#include <set>

namespace mutalens {
namespace {

std::vector<Match> sortedMatches(const ParsedFile& parsed, const char* role)
{
    std::vector<Match> matches = parsed.matches(role);
    std::ranges::sort(matches, outerFirst, [&](const Match& match) { return match.span(role); });
    return matches;
}

std::set<int> matchingLines(const QByteArray& bytes, const QList<QRegularExpression>& expressions)
{
    const QString text = QString::fromUtf8(bytes).remove(u'\r');
    std::set<int> lines;
    for (const QRegularExpression& expression : expressions) {
        int line = 1;
        qsizetype counted = 0;
        for (const QRegularExpressionMatch& match : expression.globalMatch(text)) {
            line += static_cast<int>(QStringView(text).sliced(counted, match.capturedStart() - counted).count(u'\n'));
            counted = match.capturedStart();
            for (int extra = 0; extra <= match.capturedView().count(u'\n'); ++extra)
                lines.insert(line + extra);
        }
    }
    return lines;
}

class OutlineBuilder
{
public:
    OutlineBuilder(SourceFile& file, Outline& outline) : m_file(file), m_outline(outline), m_lines(file.text)
    {
        for (const Match& match : outline.parsed.matches("decorated"))
            m_decoratedBegin[match.span("decorated.definition").begin] = match.span("decorated").begin;
        outline.statements = SpanTree(outline.parsed.spans("statement"));
        outline.prologues = SpanTree(outline.parsed.spans("prologue"));
        outline.functionSpans = SpanTree(outline.parsed.spans("function"));
        outline.classSpans = SpanTree(outline.parsed.spans("class"));
        outline.bindings = SpanTree(outline.parsed.spans("binding"));
        for (const Match& match : sortedMatches(outline.parsed, "binding"))
            outline.boundNames.push_back(match.span("binding.name"));
    }

    void findExclusions(const QList<QRegularExpression>& expressions)
    {
        std::vector<Span> unbuilt;
        for (const Match& match : m_outline.parsed.matches("unbuilt"))
            unbuilt.push_back({match.span("unbuilt").begin, match.span("unbuilt.body").end});
        std::ranges::sort(unbuilt, outerFirst);
        m_outline.notBuilt = SpanTree(unbuilt);

        const std::set<int> lines = matchingLines(m_file.text, expressions);
        const auto isMatched = [&](Span span) {
            const auto line = lines.lower_bound(m_lines.lineAt(span.begin));
            return line != lines.end() && *line <= m_lines.lineAt(span.end - 1);
        };
        std::vector<Span> excluded = m_outline.parsed.spans("excluded");
        for (const Match& match : m_outline.parsed.matches("block")) {
            const Span block = withDecorators({match.span("block").begin, match.span("block.body").end});
            const int bodyToken = m_outline.parsed.tokenFrom(match.span("block.body").begin);
            if (bodyToken > 0 && isMatched({block.begin, m_outline.parsed.tokens[bodyToken - 1].end}))
                excluded.push_back(block);
        }
        const SpanTree& statements = m_outline.statements;
        for (int index = 0; index < statements.size(); ++index) {
            const bool isSimple = index + 1 == statements.size() || statements.parent(index + 1) != index;
            if (isSimple && isMatched(statements.span(index)))
                excluded.push_back(statements.span(index));
        }
        std::ranges::sort(excluded, outerFirst);
        m_outline.excludedFromCoverage = SpanTree(excluded);
    }

    void findClasses()
    {
        for (const Match& match : sortedMatches(m_outline.parsed, "class")) {
            const Span span = withDecorators(match.span("class"));
            const int outer = m_outline.classSpans.parent(static_cast<int>(m_file.classes.size()));
            const QString prefix = outer < 0 ? QString() : m_file.classes[outer].name + u'.';
            m_file.classes.push_back(
                {prefix + textOf(match.span("class.name")), m_lines.lineAt(span.begin), m_lines.lineAt(span.end - 1)});
        }
    }

    void findFunctions(const MethodClassifier& classify)
    {
        for (const Match& match : sortedMatches(m_outline.parsed, "function")) {
            const Span span = match.span("function");
            const int outer = m_outline.functionSpans.parent(static_cast<int>(m_outline.functions.size()));
            Function function{.span = span,
                              .name = match.span("function.name"),
                              .body = match.span("function.body"),
                              .isNested = outer >= 0,
                              .isDecorated = m_decoratedBegin.contains(span.begin),
                              .isAsync = match.find("function.async") != nullptr};
            if (function.isNested)
                function.method = m_outline.functions[outer].method;
            else if (isCounted({span.begin, span.begin + 1}))
                function.method = addMethod(function, classify);
            m_outline.functions.push_back(function);
        }
        const SpanTree anonymous(m_outline.parsed.spans("lambda"));
        for (const Span suspension : m_outline.parsed.spans("yield")) {
            const int function = m_outline.functionSpans.innermost(suspension);
            if (function >= 0 && !anonymous.covers(suspension))
                m_outline.functions[function].isGenerator = true;
        }
    }

    void findStatements()
    {
        const std::vector<Span> uncounted = m_outline.parsed.spans("uncounted");
        std::multimap<int, ProbePoint> points;
        for (const Span span : m_outline.parsed.spans("statement")) {
            if (!std::ranges::binary_search(uncounted, span, outerFirst))
                points.emplace(span.begin, ProbePoint{span});
        }
        for (const Match& match : m_outline.parsed.matches("clause")) {
            const Capture* expression = match.find("clause.expression");
            points.emplace(
                match.span("clause").begin,
                ProbePoint{expression ? expression->span : match.span("clause.statement"), expression != nullptr});
        }
        for (const auto& [begin, point] : points) {
            if (!isCounted({begin, begin + 1}))
                continue;
            m_file.statements.push_back({m_lines.lineAt(begin), m_outline.methodAt({begin, begin + 1})});
            m_outline.probesBySpan.emplace(point.span, static_cast<int>(m_outline.probes.size()));
            m_outline.probes.push_back(point);
        }
    }

private:
    QString textOf(Span span) const { return QString::fromUtf8(slice(m_file.text, span)); }

    bool isCounted(Span span) const
    {
        return !m_outline.excludedFromCoverage.covers(span) && !m_outline.notBuilt.covers(span);
    }

    Span withDecorators(Span span) const
    {
        const auto found = m_decoratedBegin.find(span.begin);
        return {found == m_decoratedBegin.end() ? span.begin : found->second, span.end};
    }

    int addMethod(const Function& function, const MethodClassifier& classify)
    {
        const int owner = m_outline.classSpans.innermost(function.span);
        Method method{.name = textOf(function.name),
                      .className = owner < 0 ? QString() : m_file.classes[owner].name,
                      .span = withDecorators(function.span),
                      .line = m_lines.lineAt(function.name.begin)};
        // As in C++'s `Cart::total`.
        if (const qsizetype colons = method.name.lastIndexOf("::"); colons > 0 && owner < 0) {
            method.className = method.name.left(colons).replace("::", ".");
            method.name.remove(0, colons + 2);
        }
        if (classify)
            method.kind = classify(syntaxOf(method, function));
        m_file.methods.push_back(method);
        return static_cast<int>(m_file.methods.size()) - 1;
    }

    MethodSyntax syntaxOf(const Method& method, const Function& function) const
    {
        MethodSyntax syntax{method, slice(m_file.text, {method.span.begin, function.body.begin})};
        const Span code = m_outline.codeOf(function.body);
        const SpanTree& statements = m_outline.statements;
        for (int index = statements.firstFrom(code.begin);
             index < statements.size() && code.contains(statements.span(index)) && syntax.firstStatements.size() < 2;
             ++index)
            syntax.firstStatements << slice(m_file.text, statements.span(index));
        return syntax;
    }

    SourceFile& m_file;
    Outline& m_outline;
    LineIndex m_lines;
    std::map<int, int> m_decoratedBegin;
};

} // namespace

int Outline::methodAt(Span span) const
{
    const int index = functionSpans.outermost(span);
    return index >= 0 && functions[index].body.contains(span) ? functions[index].method : -1;
}

int Outline::methodAround(Span span) const
{
    const int function = functionSpans.outermost(span);
    return function < 0 ? -1 : functions[function].method;
}

QString Outline::symbolAt(const SourceFile& file, Span span) const
{
    if (const int method = methodAround(span); method >= 0)
        return file.methods[method].qualifiedName();
    QStringList names;
    if (const int owner = classSpans.innermost(span); owner >= 0)
        names << file.classes[owner].name;
    if (const int assignment = bindings.outermost(span); assignment >= 0)
        names << QString::fromUtf8(slice(file.text, boundNames[assignment]));
    return names.join(u'.');
}

int Outline::statementAround(Span span) const
{
    for (int index = statements.innermost(span); index >= 0; index = statements.parent(index)) {
        if (const auto found = probesBySpan.find(statements.span(index)); found != probesBySpan.end())
            return found->second;
    }
    return -1;
}

Span Outline::codeOf(Span body) const
{
    Span code{body.end, body.end};
    for (int index = statements.firstFrom(body.begin); index < statements.size();) {
        const Span statement = statements.span(index);
        if (!body.contains(statement))
            break;
        if (!prologues.covers(statement))
            code = {std::min(code.begin, statement.begin), statement.end};
        index = statements.firstFrom(statement.end);
    }
    return code.size() == 0 ? code : withoutComments(code);
}

Span Outline::withoutComments(Span code) const
{
    return {code.begin, std::min(code.end, parsed.tokens.at(std::max(1, parsed.tokenFrom(code.end)) - 1).end)};
}

Outline outlineFile(SourceFile& file, ParsedFile parsed, const MethodClassifier& classify,
                    const QList<QRegularExpression>& coverageExclusions)
{
    Outline outline{.parsed = std::move(parsed)};
    OutlineBuilder builder(file, outline);
    builder.findExclusions(coverageExclusions);
    builder.findClasses();
    builder.findFunctions(classify);
    builder.findStatements();
    return outline;
}

} // namespace mutalens
