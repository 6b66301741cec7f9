#include "core/base/spelling.h"

#include "core/base/tr.h"

#include <numeric>

namespace mutalens {
namespace {

qsizetype editDistance(const QString& left, const QString& right)
{
    std::vector<qsizetype> row(right.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const QChar letter : left) {
        qsizetype diagonal = row[0]++;
        for (qsizetype index = 1; index <= right.size(); ++index) {
            const qsizetype replaced = diagonal + (letter == right[index - 1] ? 0 : 1);
            diagonal = std::exchange(row[index], std::min({replaced, row[index] + 1, row[index - 1] + 1}));
        }
    }
    return row.back();
}

} // namespace

QString suggestInstead(const QString& unknown, const QStringList& known)
{
    constexpr qsizetype kMostEdits = 3;
    const auto distance = [&](const QString& name) { return editDistance(unknown.toLower(), name.toLower()); };
    const auto nearest = std::ranges::min_element(known, {}, distance);
    if (nearest != known.end() && distance(*nearest) <= kMostEdits)
        return Tr::tr("Did you mean “%1”?").arg(*nearest);
    return Tr::tr("Use one of: %1.").arg(known.join(", "));
}

} // namespace mutalens
