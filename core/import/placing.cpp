#include "core/import/placing.h"

#include "core/import/bytecodesites.h"
#include "core/import/difference.h"

namespace mutalens {
namespace {

using Precision = Mutant::Precision;

/// What is left to say of a change that has no span.
void describeInstead(const Lead& lead, Mutant& mutant)
{
    constexpr int kLongest = 200;
    const auto text = [](const QByteArray& code) { return QString::fromUtf8(code.left(kLongest)).simplified(); };
    const bool isInFunction = lead.kind == Lead::Kind::InFunction;
    if (lead.hasReplacement && (mutant.description.isEmpty() || isInFunction))
        mutant.description =
            (text(isInFunction ? slice(lead.original, mutant.span) : lead.original) + " → " + text(mutant.replacement))
                .trimmed();
    else if (isInFunction)
        mutant.description = mutant.description.section(u'.', -1);
    mutant.replacement.clear();
    mutant.span = {};
    mutant.line = std::max(0, lead.start.line);
    mutant.column = lead.kind == Lead::Kind::Bytecode ? 0 : std::max(0, lead.start.column);
    mutant.precision = mutant.line > 0 ? Precision::Line : Precision::Method;
}

class Placer
{
public:
    Placer(const Outline& outline, const LineIndex& lines, ColumnUnit columns, const SourceFile& file)
        : m_lines(lines), m_columns(columns), m_text(file.text), m_isEmbedded(file.isEmbedded)
    {
        for (const Function& function : outline.functions)
            m_functions.insert(QString::fromUtf8(slice(m_text, function.name)), function.span);
        for (const Method& method : file.methods)
            m_methods.insert(method.qualifiedName(), &method);
    }

    /// False if the lead contradicts the source.
    bool place(const Lead& lead, Mutant& mutant) const
    {
        const bool fits = lead.start.line <= m_lines.lineCount() && isInItsFunction(lead, mutant);
        const std::optional<Span> span = fits ? spanOf(lead, mutant) : std::nullopt;
        if (span) {
            mutant.span = *span;
            mutant.precision = lead.hasReplacement ? mutant.precision : Precision::Span;
            if (mutant.precision == Precision::Edit)
                mutant.description.clear();
            return true;
        }
        describeInstead(lead, mutant);
        if (const Method* method = m_methods.value(mutant.symbol); method && mutant.line == 0) {
            mutant.line = method->line;
            mutant.span.begin = mutant.span.end = method->span.begin;
        } else if (mutant.line > 0) {
            mutant.span.begin = mutant.span.end = m_lines.codeSpan(std::min(mutant.line, m_lines.lineCount())).begin;
            mutant.precision = fits ? Precision::Line : Precision::Method;
        }
        // Muter reflows the code that it quotes, so only a single line of it has to be there.
        const bool isQuoted =
            !lead.original.isEmpty() && (lead.kind == Lead::Kind::InFunction || !lead.original.contains('\n'));
        return fits && !isQuoted && lead.kind != Lead::Kind::Range;
    }

private:
    bool isInItsFunction(const Lead& lead, const Mutant& mutant) const
    {
        if (lead.start.line <= 0 || mutant.symbol.isEmpty())
            return true;
        // A name that the source lacks is one that the compiler made up.
        const QList<Span> named = m_functions.values(mutant.symbol.section(u'.', -1));
        return named.isEmpty() || std::ranges::any_of(named, [&](Span function) {
                   return m_lines.lineAt(function.begin) <= lead.start.line
                          && lead.start.line <= m_lines.lineAt(function.end - 1);
               });
    }

    std::optional<Span> spanOf(const Lead& lead, Mutant& mutant) const
    {
        if (lead.kind == Lead::Kind::InFunction)
            return lead.hasReplacement ? inFunction(lead, mutant) : std::nullopt;
        if (lead.start.line <= 0 || lead.kind == Lead::Kind::Line || lead.kind == Lead::Kind::Bytecode)
            return std::nullopt;
        const int start = m_lines.offsetAt(lead.start, m_columns);
        if (lead.kind == Lead::Kind::Point)
            return atPoint(start, lead.original);
        if (lead.kind == Lead::Kind::Sign)
            return signAt(start, lead.original);
        if (lead.kind == Lead::Kind::Lines && start <= m_lines.codeSpan(lead.start.line).begin)
            return inLines(lead, mutant);
        const Span span{start, m_lines.offsetAt(lead.end, m_columns)};
        const bool isWhole =
            m_isEmbedded || (isInText(lead.start, span.begin) && isInText(lead.end, span.end) && hasCodeAtEnds(span));
        const bool fits =
            isWhole && span.size() >= 0 && (lead.original.isEmpty() || slice(m_text, span) == lead.original);
        return fits ? std::optional(span) : std::nullopt;
    }

    std::optional<Span> atPoint(int point, const QByteArray& original) const
    {
        const QByteArrayView text = m_text;
        const auto size = static_cast<int>(original.size());
        if (text.sliced(point).startsWith(original))
            return Span{point, point + size};
        // The position can lie after the blanks that follow the code.
        while (point > 0 && text[point - 1] == ' ')
            --point;
        return text.first(point).endsWith(original) ? std::optional(Span{point - size, point}) : std::nullopt;
    }

    std::optional<Span> signAt(int point, const QByteArray& signs) const
    {
        int longest = 0;
        for (const QByteArray& sign : signs.split(' ')) {
            if (QByteArrayView(m_text).sliced(point).startsWith(sign))
                longest = std::max(longest, static_cast<int>(sign.size()));
        }
        return longest > 0 ? std::optional(Span{point, point + longest}) : std::nullopt;
    }

    bool hasCodeAtEnds(Span span) const
    {
        const auto splitsWord = [&](int offset) {
            return offset > 0 && offset < m_text.size() && isWordByte(m_text[offset - 1]) && isWordByte(m_text[offset]);
        };
        return span.size() == 0
               || (span.size() > 0 && m_text[span.begin] != ' ' && m_text[span.end - 1] != ' '
                   && !splitsWord(span.begin) && !splitsWord(span.end));
    }

    /// A position past the end of its line is taken for that end, which only the report's own text justifies.
    bool isInText(Position position, int offset) const
    {
        return position.line >= 1 && position.line <= m_lines.lineCount()
               && (position.column <= 1 || m_lines.offsetAt({position.line, position.column - 1}, m_columns) < offset);
    }

    /// Infection gives the changed lines, which of a longer expression need not be all.
    Span inLines(const Lead& lead, Mutant& mutant) const
    {
        const Span first = m_lines.codeSpan(lead.start.line);
        const int lastLine = std::clamp(lead.end.line, lead.start.line, m_lines.lineCount());
        if (lastLine > lead.start.line || !lead.hasReplacement) {
            mutant.precision = Precision::Span;
            mutant.description = ("→ " + QString::fromUtf8(std::exchange(mutant.replacement, {}))).simplified();
            return {first.begin, std::max(first.end, m_lines.codeSpan(lastLine).end)};
        }
        const auto [span, replacement] = differenceOf(slice(m_text, first), mutant.replacement.trimmed());
        mutant.replacement = replacement;
        return {first.begin + span.begin, first.begin + span.end};
    }

    std::optional<Span> inFunction(const Lead& lead, Mutant& mutant) const
    {
        for (const Method* method : m_methods.values(mutant.symbol)) {
            const QByteArray name = "def " + method->name.toUtf8();
            const qsizetype found = m_text.indexOf(name, m_lines.lineSpan(method->line).begin);
            // mutmut's copy has other line ends.
            std::vector<int> offsets{static_cast<int>(found + name.size())};
            for (const char byte : found < 0 ? QByteArray() : lead.original) {
                const int next =
                    offsets.back()
                    + (byte == '\n' && QByteArrayView(m_text).sliced(offsets.back()).startsWith('\r') ? 1 : 0);
                if (next >= m_text.size() || m_text[next] != byte)
                    break;
                offsets.push_back(next + 1);
            }
            if (std::ssize(offsets) > lead.original.size())
                return Span{offsets[mutant.span.begin], offsets[mutant.span.end]};
        }
        return std::nullopt;
    }

    const LineIndex& m_lines;
    ColumnUnit m_columns;
    const QByteArray& m_text;
    bool m_isEmbedded;
    QMultiHash<QString, Span> m_functions;
    QMultiHash<QString, const Method*> m_methods;
};

} // namespace

int placeMutants(const Outline& outline, const LineIndex& lines, const ReportedFile& reported, SourceFile& file)
{
    const Placer placer(outline, lines, reported.columns, file);
    int misfits = 0;
    for (size_t index = 0; index < file.mutants.size(); ++index)
        misfits += placer.place(reported.leads[index], file.mutants[index]) ? 0 : 1;
    misfits += findBytecodeSites(outline, lines, reported.leads, file);
    for (Mutant& mutant : file.mutants)
        mutant.line = mutant.hasSpan() ? lines.lineAt(mutant.span.begin) : mutant.line;
    return misfits;
}

void placeMutantsBlindly(const std::vector<Lead>& leads, SourceFile& file)
{
    for (size_t index = 0; index < file.mutants.size(); ++index)
        describeInstead(leads[index], file.mutants[index]);
}

} // namespace mutalens
