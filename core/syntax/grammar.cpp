#include "core/syntax/grammar.h"

#include "core/base/result.h"
#include "core/base/tr.h"
#include "core/syntax/spantree.h"

#include <QDeadlineTimer>
#include <QRegularExpression>
#include <QScopeGuard>
#include <tree_sitter/api.h>

#include <span>

namespace mutalens {

/// The C library leaves predicates to its caller. Each can be negated with `not-`:
///   (#match? @capture "regex")   (#kind? @capture kind...)   (#parent? @capture kind...)
///   (#holds? @capture kind...), for a child of such a kind
/// Two directives move a capture out to the last of the ancestors that have these kinds, the second only to those that
/// begin with it:
///   (#widen! @capture kind...)   (#chain! @capture kind...)
struct QueryPredicate {
    enum class Kind { Match, NodeKind, ParentKind, ChildKind, Widen, Chain };

    Kind kind = Kind::Match;
    bool negated = false;
    uint32_t capture = 0;
    QByteArrayList nodeKinds;
    QRegularExpression expression;
};

struct QueryPattern {
    std::vector<QueryPredicate> predicates;
    QHash<QByteArray, QByteArray> properties;
};

namespace {

Span spanOf(TSNode node)
{
    return {static_cast<int>(ts_node_start_byte(node)), static_cast<int>(ts_node_end_byte(node))};
}

bool hasKind(TSNode node, const QByteArrayList& kinds)
{
    return !ts_node_is_null(node) && kinds.contains(ts_node_type(node));
}

bool holdsKind(TSNode node, const QByteArrayList& kinds)
{
    for (uint32_t index = 0; index < ts_node_child_count(node); ++index) {
        if (hasKind(ts_node_child(node, index), kinds))
            return true;
    }
    return false;
}

TSNode withoutParentheses(TSNode node)
{
    while (qstrcmp(ts_node_type(node), "parenthesized_expression") == 0) {
        TSNode inner = ts_node_named_child(node, 0);
        while (!ts_node_is_null(inner) && ts_node_is_extra(inner))
            inner = ts_node_next_named_sibling(inner);
        if (ts_node_is_null(inner))
            break;
        node = inner;
    }
    return node;
}

void addPredicate(const TSQuery* query, std::span<const TSQueryPredicateStep> steps, QueryPattern& pattern)
{
    QByteArrayList words;
    QueryPredicate predicate;
    for (const TSQueryPredicateStep& step : steps) {
        uint32_t length = 0;
        if (step.type == TSQueryPredicateStepTypeCapture)
            predicate.capture = step.value_id;
        else
            words << ts_query_string_value_for_id(query, step.value_id, &length);
    }
    QByteArray name = words.takeFirst();
    if (name == "set!") {
        pattern.properties.insert(words.value(0), words.value(1));
        return;
    }
    predicate.negated = name.startsWith("not-");
    const auto kind = QByteArrayList{"match?", "kind?", "parent?", "holds?", "widen!", "chain!"}.indexOf(
        name.mid(predicate.negated ? 4 : 0));
    if (kind < 0)
        throw std::logic_error("unknown query predicate " + name.toStdString());
    predicate.kind = static_cast<QueryPredicate::Kind>(kind);
    if (predicate.kind == QueryPredicate::Kind::Match)
        predicate.expression.setPattern(QString::fromUtf8(words.value(0)));
    predicate.nodeKinds = words;
    pattern.predicates.push_back(predicate);
}

QueryPattern readPattern(const TSQuery* query, uint32_t index)
{
    uint32_t count = 0;
    const TSQueryPredicateStep* steps = ts_query_predicates_for_pattern(query, index, &count);
    QueryPattern pattern;
    for (uint32_t first = 0, end = 0; end < count; ++end) {
        if (steps[end].type == TSQueryPredicateStepTypeDone) {
            addPredicate(query, {steps + first, steps + end}, pattern);
            first = end + 1;
        }
    }
    return pattern;
}

bool applyPredicate(const QueryPredicate& predicate, TSNode& node, const QByteArray& text)
{
    switch (predicate.kind) {
    case QueryPredicate::Kind::Match:
        return predicate.expression.match(QString::fromUtf8(slice(text, spanOf(withoutParentheses(node))))).hasMatch()
               != predicate.negated;
    case QueryPredicate::Kind::NodeKind:
        return hasKind(withoutParentheses(node), predicate.nodeKinds) != predicate.negated;
    case QueryPredicate::Kind::ParentKind:
        return hasKind(ts_node_parent(node), predicate.nodeKinds) != predicate.negated;
    case QueryPredicate::Kind::ChildKind:
        return holdsKind(withoutParentheses(node), predicate.nodeKinds) != predicate.negated;
    case QueryPredicate::Kind::Widen:
    case QueryPredicate::Kind::Chain:
        for (TSNode parent = ts_node_parent(node); hasKind(parent, predicate.nodeKinds);
             parent = ts_node_parent(node)) {
            if (predicate.kind == QueryPredicate::Kind::Chain && spanOf(parent).begin != spanOf(node).begin)
                break;
            node = parent;
        }
        return true;
    }
    return false;
}

TSNode firstError(TSNode node)
{
    for (uint32_t index = 0; index < ts_node_child_count(node) && !ts_node_is_error(node);) {
        const TSNode child = ts_node_child(node, index++);
        if (ts_node_has_error(child)) {
            node = child;
            index = 0;
        }
    }
    return node;
}

[[noreturn]] void refuseFile(const QString& place, const QString& cause)
{
    failInput(Tr::tr("%1: %2 Fix the file, or add it to `exclude` under [source] in mutalens.toml.").arg(place, cause));
}

/// Null if it gave up: getting past syntax errors can take the parser quadratic time.
TSTree* parseInTime(TSParser* parser, QByteArrayView text)
{
    constexpr std::chrono::seconds kPatience(5);
    QDeadlineTimer deadline(kPatience);
    const auto read = [](void* payload, uint32_t offset, TSPoint, uint32_t* size) {
        const QByteArrayView whole = *static_cast<QByteArrayView*>(payload);
        const QByteArrayView rest = whole.sliced(std::min<qsizetype>(offset, whole.size()));
        *size = static_cast<uint32_t>(rest.size());
        return rest.data();
    };
    const auto givesUp = [](TSParseState* state) {
        return state->has_error && static_cast<QDeadlineTimer*>(state->payload)->hasExpired();
    };
    return ts_parser_parse_with_options(parser, nullptr, {&text, read, TSInputEncodingUTF8}, {&deadline, givesUp});
}

void collectTokens(const QString& path, TSNode root, ParsedFile& parsed)
{
    TSTreeCursor cursor = ts_tree_cursor_new(root);
    const auto cleanup = qScopeGuard([&] { ts_tree_cursor_delete(&cursor); });
    // Of each node around the cursor.
    std::vector<int> depths{0};
    for (int shared = 0;;) {
        const TSNode node = ts_tree_cursor_current_node(&cursor);
        // A string's children are only its escapes, which would leave the text between them out.
        const bool isText = qstrcmp(ts_node_type(node), "string_content") == 0;
        const bool isComment = ts_node_is_extra(node) && !ts_node_is_error(node);
        if (!isText && !isComment && ts_tree_cursor_goto_first_child(&cursor)) {
            depths.push_back(depths.back() + (qstrcmp(ts_node_type(node), "parenthesized_expression") == 0 ? 0 : 1));
            if (depths.size() > Grammar::kMaxDepth)
                refuseFile(path, Tr::tr("the code is nested more than %1 levels deep.").arg(Grammar::kMaxDepth));
            continue;
        }
        if (!isComment && spanOf(node).size() > 0) {
            parsed.tokens.push_back(spanOf(node));
            parsed.depths.push_back({depths.back() + 1, std::exchange(shared, depths.back())});
        }
        for (; !ts_tree_cursor_goto_next_sibling(&cursor); depths.pop_back()) {
            if (!ts_tree_cursor_goto_parent(&cursor))
                return;
        }
        shared = std::min(shared, depths.back());
    }
}

} // namespace

const Capture* Match::find(const char* name) const
{
    const auto found = std::ranges::find_if(captures, [&](const Capture& capture) { return capture.name == name; });
    return found == captures.end() ? nullptr : &*found;
}

Span Match::span(const char* name) const
{
    const Capture* capture = find(name);
    if (!capture)
        throw std::logic_error(std::string("a query pattern lacks @") + name);
    return capture->span;
}

void ParsedFile::add(const Match& match)
{
    for (const Capture& capture : match.captures) {
        if (!capture.name.contains('.') && !capture.name.startsWith('_'))
            m_matches[capture.name].push_back(match);
    }
}

const std::vector<Match>& ParsedFile::matches(const char* role) const
{
    static const std::vector<Match> none;
    const auto found = m_matches.find(role);
    return found == m_matches.end() ? none : found->second;
}

std::vector<Span> ParsedFile::spans(const char* role) const
{
    std::vector<Span> result;
    for (const Match& match : matches(role))
        result.push_back(match.span(role));
    std::ranges::sort(result, outerFirst);
    return result;
}

int ParsedFile::tokenFrom(int offset) const
{
    return static_cast<int>(std::ranges::lower_bound(tokens, offset, {}, &Span::begin) - tokens.begin());
}

struct Grammar::Compiled {
    const TSLanguage* language = nullptr;
    std::unique_ptr<TSQuery, decltype(&ts_query_delete)> query{nullptr, ts_query_delete};
    std::vector<QueryPattern> patterns;
    QByteArrayList captureNames;

    std::optional<Match> accept(const TSQueryMatch& found, const QByteArray& text) const
    {
        const QueryPattern& pattern = patterns[found.pattern_index];
        Match match{.properties = pattern.properties};
        for (auto [node, index] : std::span(found.captures, found.capture_count)) {
            for (const QueryPredicate& predicate : pattern.predicates) {
                if (predicate.capture == index && !applyPredicate(predicate, node, text))
                    return std::nullopt;
            }
            match.captures.push_back({captureNames[index], spanOf(withoutParentheses(node)), spanOf(node)});
        }
        return match;
    }
};

Grammar::Grammar(const TSLanguage* language, const QByteArray& query) : m_compiled(std::make_unique<Compiled>())
{
    uint32_t offset = 0;
    TSQueryError error = TSQueryErrorNone;
    TSQuery* compiled = ts_query_new(language, query.constData(), static_cast<uint32_t>(query.size()), &offset, &error);
    if (!compiled)
        throw std::logic_error("invalid query at: " + query.mid(offset, 80).toStdString());
    m_compiled->language = language;
    m_compiled->query.reset(compiled);
    for (uint32_t index = 0; index < ts_query_pattern_count(compiled); ++index)
        m_compiled->patterns.push_back(readPattern(compiled, index));
    for (uint32_t index = 0, length = 0; index < ts_query_capture_count(compiled); ++index)
        m_compiled->captureNames << ts_query_capture_name_for_id(compiled, index, &length);
}

Grammar::~Grammar() = default;

ParsedFile Grammar::parse(const QString& path, const QByteArray& text, SyntaxErrors errors,
                          QByteArray (*disguise)(const QByteArray&)) const
{
    if (text.size() > kMaxBytes)
        refuseFile(path, Tr::tr("the file is larger than %1 MB.").arg(kMaxBytes >> 20));
    const std::unique_ptr<TSParser, decltype(&ts_parser_delete)> parser(ts_parser_new(), ts_parser_delete);
    ts_parser_set_language(parser.get(), m_compiled->language);
    std::unique_ptr<TSTree, decltype(&ts_tree_delete)> tree(parseInTime(parser.get(), text), ts_tree_delete);
    if (tree && disguise && ts_node_has_error(ts_tree_root_node(tree.get())))
        tree.reset(parseInTime(parser.get(), disguise(text)));
    if (!tree)
        refuseFile(path, Tr::tr("the code is too far from valid to be parsed."));
    const TSNode root = ts_tree_root_node(tree.get());

    ParsedFile parsed;
    collectTokens(path, root, parsed);
    if (errors == SyntaxErrors::Refused && ts_node_has_error(root)) {
        const Position place = LineIndex(text).positionAt(spanOf(firstError(root)).begin);
        refuseFile(QString("%1:%2:%3").arg(path, QString::number(place.line), QString::number(place.column)),
                   Tr::tr("syntax error: the code does not parse from here on."));
    }

    const std::unique_ptr<TSQueryCursor, decltype(&ts_query_cursor_delete)> cursor(ts_query_cursor_new(),
                                                                                   ts_query_cursor_delete);
    ts_query_cursor_exec(cursor.get(), m_compiled->query.get(), root);
    for (TSQueryMatch found; ts_query_cursor_next_match(cursor.get(), &found);) {
        if (const std::optional<Match> match = m_compiled->accept(found, text))
            parsed.add(*match);
    }
    return parsed;
}

} // namespace mutalens
