#include "core/mutation/mutantids.h"

#include "core/base/files.h"
#include "core/model/mutant.h"

namespace mutalens {

MutantIds::MutantIds(QString path, QByteArray text, const ParsedFile& parsed)
    : m_path(std::move(path)), m_text(std::move(text)), m_parsed(parsed), m_contexts(parsed.spans("context")),
      m_delimiters(parsed.spans("delimiter")), m_numbers(parsed.spans("number"))
{
}

QString MutantIds::next(const QString& symbol, const Edit& edit)
{
    QByteArrayList parts{m_path.toUtf8(), symbol.toUtf8(), edit.operatorName.toUtf8(), edit.variant};
    // A method has one body, whatever is in it.
    if (edit.operatorName != kBodyRemoval) {
        const int context = m_contexts.innermost(edit.span);
        parts << hashOfTokens(edit.span) << (context < 0 ? QByteArray() : hashOfTokens(m_contexts.span(context)));
    }
    const QByteArray fingerprint = parts.join('\n');
    constexpr int kIdLength = 12;
    return QString::fromLatin1(
        contentHash(fingerprint + QByteArray::number(m_occurrences[fingerprint]++)).left(kIdLength));
}

QByteArray MutantIds::hashOfTokens(Span span)
{
    QByteArray& hash = m_hashes[span];
    if (!hash.isEmpty())
        return hash;
    QByteArray essence;
    for (int index = m_parsed.tokenFrom(span.begin); index < m_parsed.tokenFrom(span.end); ++index) {
        const Span tokenSpan = m_parsed.tokens[index];
        QByteArray token = slice(m_text, tokenSpan);
        if (m_delimiters.covers(tokenSpan) || token == "(" || token == ")" || token == "," || token == ";")
            continue;
        if (m_numbers.covers(tokenSpan) && token.toLower().replace("_", "").toDouble() != 0)
            token = QByteArray::number(token.replace("_", "").toDouble(), 'g', 17);
        else if (m_numbers.covers(tokenSpan))
            token = token.contains('.') ? QByteArray("0") : token.toLower();
        essence += token.replace("\\'", "'").replace("\\\"", "\"").replace("\r", "");
    }
    hash = contentHash(essence);
    return hash;
}

} // namespace mutalens
