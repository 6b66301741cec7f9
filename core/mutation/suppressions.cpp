#include "core/mutation/suppressions.h"

#include "core/base/result.h"
#include "core/base/spelling.h"

namespace mutalens {
namespace {

struct Directive {
    Span comment;
    /// "line", "block", "next", "start" or "end".
    QByteArray reach;
    QStringList operators{QString()};
};

/// Finds the code that a comment speaks of.
class CommentReader
{
public:
    CommentReader(const SourceFile& file, const Outline& outline)
        : m_outline(outline), m_parsed(outline.parsed), m_lines(file.text), m_size(static_cast<int>(file.text.size()))
    {
        std::map<int, int> decorators;
        for (const Match& match : m_parsed.matches("decorated"))
            decorators[match.span("decorated.definition").begin] = match.span("decorated").begin;
        std::vector<Span> bodies;
        for (const Match& match : m_parsed.matches("block")) {
            const Span body = match.span("block.body");
            const int header = match.span("block").begin;
            const Span block{decorators.contains(header) ? decorators[header] : header, body.end};
            const int firstToken = m_parsed.tokenFrom(body.begin);
            m_blocksByBody[firstToken] = m_blocksByStart[header] = m_blocksByStart[block.begin] = block;
            bodies.push_back({m_parsed.tokens[firstToken - 1].end, body.end});
        }
        std::ranges::sort(bodies, outerFirst);
        m_bodies = SpanTree(bodies);
    }

    int lineOf(Span span) const { return m_lines.lineAt(span.begin); }
    int size() const { return m_size; }

    Span reachOf(const Directive& directive) const
    {
        const int next = m_parsed.tokenFrom(directive.comment.end);
        const Span line = m_lines.lineSpan(lineOf(directive.comment));
        if (next == 0 || m_parsed.tokens[next - 1].end <= line.begin)
            return directive.reach == "line" || next == std::ssize(m_parsed.tokens) ? Span() : below(directive, next);
        if (const auto block = m_blocksByBody.find(next); block != m_blocksByBody.end())
            return {block->second.begin, directive.reach == "line" ? line.end : block->second.end};
        const Span last = m_parsed.tokens[next - 1];
        const int statement = m_outline.statements.innermost(last);
        const bool endsStatement = statement >= 0 && m_outline.statements.span(statement).end <= directive.comment.end;
        return {endsStatement ? std::min(line.begin, m_outline.statements.span(statement).begin) : line.begin,
                line.end};
    }

private:
    /// For a comment on a line of its own.
    Span below(const Directive& directive, int next) const
    {
        const Span token = m_parsed.tokens[next];
        if (directive.reach == "block") {
            const int body = m_bodies.innermost(token);
            return {token.begin, body < 0 ? m_size : m_bodies.span(body).end};
        }
        const SpanTree& statements = m_outline.statements;
        if (const int statement = statements.firstFrom(token.begin);
            statement < statements.size() && statements.span(statement).begin == token.begin)
            return statements.span(statement);
        const auto clause = m_blocksByStart.find(token.begin);
        return clause != m_blocksByStart.end() ? clause->second : m_lines.lineSpan(lineOf(token));
    }

    const Outline& m_outline;
    const ParsedFile& m_parsed;
    LineIndex m_lines;
    int m_size;
    /// By the first token of the body, and by offset.
    std::map<int, Span> m_blocksByBody;
    std::map<int, Span> m_blocksByStart;
    SpanTree m_bodies;
};

std::vector<Directive> directivesOf(const SourceFile& file, const ParsedFile& parsed)
{
    static const QRegularExpression own(R"(\bmutalens:\s*(ignore|off|on)\b\s*(?:\(([^)]*)\))?)",
                                        QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression separator(R"([,\s]+)");
    std::vector<Directive> directives;
    for (const Match& match : parsed.matches("comment")) {
        const Span comment = match.span("comment");
        if (match.properties.contains("reach")) {
            directives.push_back({comment, match.properties.value("reach")});
        } else if (const auto found = own.match(QString::fromUtf8(slice(file.text, comment))); found.hasMatch()) {
            const QString word = found.captured(1).toLower();
            directives.push_back({comment, word == "ignore" ? "next" : word == "off" ? "start" : "end"});
            if (const QStringList names = found.captured(2).split(separator, Qt::SkipEmptyParts); !names.isEmpty())
                directives.back().operators = names;
        }
    }
    std::ranges::sort(directives, {}, &Directive::comment);
    return directives;
}

} // namespace

Suppressions::Suppressions(const SourceFile& file, const Outline& outline, const QStringList& operatorNames)
{
    const std::vector<Directive> directives = directivesOf(file, outline.parsed);
    if (directives.empty())
        return;
    const CommentReader reader(file, outline);
    const auto add = [&](const QString& name, Span span) {
        m_ends[name][span.begin] = std::max(m_ends[name][span.begin], span.end);
    };
    std::map<QString, int> open;
    for (const Directive& directive : directives) {
        for (const QString& name : directive.operators) {
            if (!name.isEmpty() && !operatorNames.contains(name)) {
                failInput(
                    QString("%1:%2: %3")
                        .arg(file.path, QString::number(reader.lineOf(directive.comment)),
                             Tr::tr("there is no operator “%1”. %2").arg(name, suggestInstead(name, operatorNames))));
            }
            if (directive.reach == "start") {
                open.try_emplace(name, directive.comment.begin);
            } else if (directive.reach == "end") {
                std::erase_if(open, [&](const auto& range) {
                    const bool ends = name.isEmpty() || range.first == name;
                    if (ends)
                        add(range.first, {range.second, directive.comment.end});
                    return ends;
                });
            } else {
                add(name, reader.reachOf(directive));
            }
        }
    }
    for (const auto& [name, begin] : open)
        add(name, {begin, reader.size()});
    for (auto& [name, ends] : m_ends) {
        for (int furthest = 0; auto& [begin, end] : ends)
            end = furthest = std::max(furthest, end);
    }
}

bool Suppressions::covers(Span span, const QString& operatorName) const
{
    return std::ranges::any_of(std::array{QString(), operatorName}, [&](const QString& name) {
        const auto ends = m_ends.find(name);
        if (ends == m_ends.end())
            return false;
        const auto after = ends->second.upper_bound(span.begin);
        return after != ends->second.begin() && std::prev(after)->second >= span.end;
    });
}

} // namespace mutalens
