#include "core/mutation/fingerprints.h"

#include "core/base/files.h"

#include <charconv>

namespace mutalens {
namespace {

constexpr int kIdLength = 12;

QByteArray normalNumber(QByteArray digits)
{
    digits = digits.toLower().replace("_", "");
    bool isReal = false;
    const double value = digits.toDouble(&isReal);
    return isReal && (digits.contains('.') || digits.contains('e')) ? QByteArray::number(value, 'e', 17) : digits;
}

} // namespace

Fingerprints::Fingerprints(const SourceFile& file, const Outline& outline)
    : m_file(file), m_outline(outline), m_parsed(outline.parsed), m_contexts(m_parsed.spans("context")),
      m_delimiters(m_parsed.spans("delimiter")), m_numbers(m_parsed.spans("number"))
{
    const SpanTree texts(m_parsed.spans("text"));
    const auto is = [&](int token, char character) {
        return token < std::ssize(m_parsed.tokens) && m_parsed.tokens[token].size() == 1
               && file.text[m_parsed.tokens[token].begin] == character && !texts.covers(m_parsed.tokens[token]);
    };
    for (int token = 0; token < std::ssize(m_parsed.tokens); ++token) {
        const bool isPunctuation =
            (is(token, '(') && !is(token + 1, ')')) || is(token, ')') || is(token, ',') || is(token, ';');
        const bool counts = !isPunctuation && !outline.prologues.covers(m_parsed.tokens[token]);
        m_countedBefore.push_back(m_countedBefore.back() + (counts ? 1 : 0));
        if (counts)
            m_essences += essenceOf(token);
        m_essenceEnds.push_back(static_cast<int>(m_essences.size()));
    }
}

Anchor Fingerprints::anchorOf(const Edit& edit)
{
    const auto [code, name] = codeAndNameAround(edit.span);
    Anchor anchor{.code = hashOfTokens(code, name),
                  .position = m_countedBefore[m_parsed.tokenFrom(edit.span.begin)]
                              - m_countedBefore[m_parsed.tokenFrom(code.begin)]};
    QByteArray change = edit.operatorName.toUtf8() + '\n' + edit.variant + '\n';
    // A method has one body, whatever is in it.
    if (edit.operatorName != kBodyRemoval) {
        change += std::to_string(hashOfTokens(edit.span)).c_str();
        if (const int context = m_contexts.innermost(edit.span); context >= 0)
            anchor.context = hashOfTokens(m_contexts.span(context));
    }
    anchor.change = shortHash(change);
    return anchor;
}

QString Fingerprints::nextId(const QString& symbol, const Anchor& anchor)
{
    const QByteArray fingerprint =
        (m_file.path + u'\n' + symbol).toUtf8()
        + ('\n' + std::to_string(anchor.change) + '\n' + std::to_string(anchor.context)).c_str();
    return QString::fromLatin1(
        contentHash(fingerprint + '\n' + QByteArray::number(m_occurrences[fingerprint]++)).left(kIdLength));
}

std::pair<Span, Span> Fingerprints::codeAndNameAround(Span span) const
{
    const auto after = std::ranges::upper_bound(m_file.methods, span.begin, {},
                                                [](const Method& method) { return method.span.begin; });
    if (after != m_file.methods.begin() && std::prev(after)->span.contains(span)) {
        const Span method = std::prev(after)->span;
        return {method, m_outline.functions[m_outline.functionSpans.firstFrom(method.begin)].name};
    }
    const SpanTree& statements = m_outline.statements;
    const int statement = statements.innermost(span);
    if (statement < 0)
        return {span, {}};
    Span code = statements.span(statement);
    if (const int next = statements.firstFrom(span.end); next < statements.size())
        code.end = std::min(code.end, statements.span(next).begin);
    return {code, {}};
}

QByteArray Fingerprints::essenceOf(int token) const
{
    const Span span = m_parsed.tokens[token];
    QByteArray text = QByteArray::fromRawData(m_file.text.constData() + span.begin, span.size());
    if (m_delimiters.covers(span))
        return text.toLower().removeIf([](char letter) { return letter < 'a' || letter == 'u'; }) + '"';
    if (m_numbers.covers(span))
        return normalNumber(text);
    if (!text.contains('\\') && !text.contains('\r'))
        return text;
    const bool isRaw = token > 0 && m_delimiters.covers(m_parsed.tokens[token - 1])
                       && slice(m_file.text, m_parsed.tokens[token - 1]).toLower().contains('r');
    return isRaw ? text.replace("\r", "") : text.replace("\\'", "'").replace("\\\"", "\"").replace("\r", "");
}

quint64 Fingerprints::hashOfTokens(Span span, Span leftOut)
{
    const auto [known, isNew] = m_hashes.try_emplace({span, leftOut});
    if (!isNew)
        return known->second;
    std::string essence;
    const auto addDepth = [&](int depth) {
        std::array<char, 16> digits{};
        char* const end = std::to_chars(digits.begin(), digits.end() - 1, depth).ptr;
        *end = ' ';
        essence.append(digits.data(), end + 1 - digits.data());
    };
    std::optional<int> base;
    int shared = std::numeric_limits<int>::max();
    for (int token = m_parsed.tokenFrom(span.begin), end = m_parsed.tokenFrom(span.end); token < end; ++token) {
        shared = std::min(shared, m_parsed.depths[token].shared);
        if (m_countedBefore[token + 1] == m_countedBefore[token])
            continue;
        const int own = m_parsed.depths[token].own;
        addDepth(base ? shared - *base : 0);
        addDepth(own - base.value_or(own));
        if (m_parsed.tokens[token] != leftOut)
            essence.append(m_essences.constData() + m_essenceEnds[token],
                           m_essenceEnds[token + 1] - m_essenceEnds[token]);
        essence += '\0';
        base = base.value_or(own);
        shared = std::numeric_limits<int>::max();
    }
    return known->second = shortHash(essence);
}

} // namespace mutalens
