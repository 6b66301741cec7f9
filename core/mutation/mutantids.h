#pragma once

#include "core/mutation/operators.h"
#include "core/syntax/spantree.h"

namespace mutalens {

/// Makes the ids of one file's mutants, which must be asked for in the order of the text.
///
/// An id hashes the path, the enclosing symbol, the operator, the original tokens, the variant, and the occurrence
/// among equals. The tokens are those of the innermost `@context`, so that another `0` or `<` earlier in the
/// method does not take over the id. Whatever a formatter may change is left out of them.
class MutantIds
{
public:
    MutantIds(QString path, QByteArray text, const ParsedFile& parsed);

    QString next(const QString& symbol, const Edit& edit);

private:
    QByteArray hashOfTokens(Span span);

    QString m_path;
    QByteArray m_text;
    const ParsedFile& m_parsed;
    SpanTree m_contexts;
    SpanTree m_delimiters;
    SpanTree m_numbers;
    std::map<Span, QByteArray> m_hashes;
    QHash<QByteArray, int> m_occurrences;
};

} // namespace mutalens
