#include "core/model/mark.h"

namespace mutalens {

QString markName(Mark::Kind kind)
{
    return standingName(standingOf(kind));
}

std::optional<Mark::Kind> parseMarkKind(const QString& name)
{
    const auto letters = [](const QString& text) { return text.toLower().remove(u'-').remove(u'_').remove(u' '); };
    for (const Mark::Kind kind : kMarkKinds) {
        if (letters(markName(kind)) == letters(name))
            return kind;
    }
    return std::nullopt;
}

QString standingName(Standing standing)
{
    static const QStringList names{"equivalent", "accepted", "needs-test", "to-review", "contradicted", "unmarked"};
    return names[static_cast<int>(standing)];
}

} // namespace mutalens
