#pragma once

#include "core/mutation/operators.h"
#include "core/syntax/outline.h"

namespace mutalens {

/// Makes the ids and anchors of one file's mutants, from the tokens and their nesting. Comments, documentation and
/// whatever a formatter may change are left out.
class Fingerprints
{
public:
    Fingerprints(const SourceFile& file, const Outline& outline);

    Anchor anchorOf(const Edit& edit);
    /// Must be asked in the order of the text. The anchor's context keeps another `0` or `<` earlier in the method from
    /// taking over the id.
    QString nextId(const QString& symbol, const Anchor& anchor);

private:
    /// The method around the span, or else its statement without the blocks in it.
    std::pair<Span, Span> codeAndNameAround(Span span) const;
    QByteArray essenceOf(int token) const;
    quint64 hashOfTokens(Span span, Span leftOut = {});

    const SourceFile& m_file;
    const Outline& m_outline;
    const ParsedFile& m_parsed;
    SpanTree m_contexts;
    SpanTree m_delimiters;
    SpanTree m_numbers;
    /// By token, how many before it count. One longer than the tokens.
    std::vector<int> m_countedBefore{0};
    /// Those of the tokens that count, one after another, and where each begins and ends.
    QByteArray m_essences;
    std::vector<int> m_essenceEnds{0};
    std::map<std::pair<Span, Span>, quint64> m_hashes;
    QHash<QByteArray, int> m_occurrences;
};

} // namespace mutalens
