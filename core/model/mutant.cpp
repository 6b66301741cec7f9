#include "core/model/mutant.h"

namespace mutalens {

QString verdictName(Verdict verdict)
{
    static const QStringList names{"Pending",      "Killed",       "Timeout", "Survived", "NoCoverage",
                                   "CompileError", "RuntimeError", "Ignored", "Unknown"};
    return names[static_cast<int>(verdict)];
}

std::optional<Verdict> parseVerdict(const QString& name)
{
    const QString letters = name.trimmed().remove(u'-').remove(u'_');
    for (const Verdict verdict : kVerdicts) {
        if (verdictName(verdict).compare(letters, Qt::CaseInsensitive) == 0)
            return verdict;
    }
    return std::nullopt;
}

Standing Mutant::standing() const
{
    if (!marking.mark)
        return Standing::Unmarked;
    if (!marking.isCertain)
        return Standing::ToReview;
    const bool isContradicted = marking.mark->kind == Mark::Kind::Equivalent && isDetected(outcome.verdict);
    return isContradicted ? Standing::Contradicted : standingOf(marking.mark->kind);
}

bool Mutant::isOpen() const
{
    return isUndetected(outcome.verdict) && standing() != Standing::Equivalent && standing() != Standing::Accepted;
}

} // namespace mutalens
