#include "core/triage/filter.h"

namespace mutalens {
namespace {

bool mentions(const SourceFile& file, const Mutant& mutant, const QString& word)
{
    constexpr int kEnoughCode = 400;
    const auto has = [&](const QString& text) { return text.contains(word, Qt::CaseInsensitive); };
    return has(mutant.symbol) || has(mutant.operatorName) || has(mutant.description) || has(mutant.outcome.rawStatus)
           || mutant.id == word || QString::number(mutant.line) == word
           || (mutant.marking.mark && has(mutant.marking.mark->reason))
           || has(
               QString::fromUtf8(file.text.constData() + mutant.span.begin, std::min(mutant.span.size(), kEnoughCode)))
           || has(QString::fromUtf8(mutant.replacement.left(kEnoughCode)));
}

template <typename Predicate>
std::vector<int> matching(const MutantFilter& filter, const SourceFile& file, Predicate isWanted)
{
    std::vector<int> indexes;
    QStringList words = QString(filter.text).replace(u':', u' ').split(u' ', Qt::SkipEmptyParts);
    words.removeIf([&](const QString& word) { return file.path.contains(word, Qt::CaseInsensitive); });
    for (int index = 0; index < std::ssize(file.mutants); ++index) {
        const Mutant& mutant = file.mutants[index];
        if (isWanted(mutant) && (filter.operators.isEmpty() || filter.operators.contains(mutant.operatorName))
            && std::ranges::all_of(words, [&](const QString& word) { return mentions(file, mutant, word); }))
            indexes.push_back(index);
    }
    return indexes;
}

} // namespace

std::vector<int> MutantFilter::listedIn(const SourceFile& file) const
{
    return matching(*this, file, [&](const Mutant& mutant) { return acceptsStatus(mutant); });
}

std::vector<int> MutantFilter::concernedIn(const SourceFile& file) const
{
    return matching(*this, file, [](const Mutant&) { return true; });
}

bool MutantFilter::acceptsStatus(const Mutant& mutant) const
{
    const Standing standing = mutant.standing();
    // A contradicted mark needs a look as much as a survivor does.
    return (verdicts.contains(mutant.outcome.verdict)
            || (standing == Standing::Contradicted && verdicts.contains(Verdict::Survived)))
           && standings.contains(standing) && (!onlyNew || mutant.isNew());
}

} // namespace mutalens
