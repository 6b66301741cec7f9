#pragma once

#include <QDateTime>

#include <array>
#include <optional>

namespace mutalens {

/// Where a mutant is in its method, or outside methods in its statement. Names of files and methods, comments and
/// formatting play no part. Marks store it, so the way it is computed is part of their format.
struct Anchor {
    /// A hash of that method or statement.
    quint64 code = 0;
    /// A hash of the operator, what it replaces, and with what.
    quint64 change = 0;
    /// A hash of the condition, argument or statement around the change.
    quint64 context = 0;
    /// The tokens of `code` that come before the change.
    int position = 0;

    auto operator<=>(const Anchor&) const = default;
};

/// A person's decision about a mutant.
struct Mark {
    enum class Kind { Equivalent, Accepted, NeedsTest };

    /// How many mutants had this anchor when the mark was made. Where there were several, a match is less certain.
    struct Copies {
        /// Among those with the same path and symbol.
        int index = 0;
        int inSymbol = 1;
        int inFile = 1;
        int withSymbol = 1;
    };

    Kind kind = Kind::NeedsTest;
    QString reason;
    QString author;
    QDateTime date;

    /// The mutant as it was then.
    QString id;
    QString path;
    QString symbol;
    QString change;
    QString line;
    Anchor anchor;
    Copies copies;

    QString fileName;
    QByteArray fileContent;
};

inline constexpr std::array kMarkKinds{Mark::Kind::Equivalent, Mark::Kind::Accepted, Mark::Kind::NeedsTest};

/// The name in files and on the command line, such as "needs-test". Never translated.
QString markName(Mark::Kind kind);
std::optional<Mark::Kind> parseMarkKind(const QString& name);

/// What a mutant's mark amounts to today. The first three are in step with Mark::Kind.
enum class Standing {
    Equivalent,
    Accepted,
    NeedsTest,
    ToReview,     ///< The code has changed, or the mark could belong to another mutant. It does not count.
    Contradicted, ///< Marked equivalent, yet a test detects it.
    Unmarked
};

inline constexpr std::array kStandings{Standing::Unmarked,   Standing::NeedsTest, Standing::ToReview,
                                       Standing::Equivalent, Standing::Accepted,  Standing::Contradicted};

constexpr Standing standingOf(Mark::Kind kind)
{
    return static_cast<Standing>(kind);
}

/// As markName(), and "to-review", "contradicted" and "unmarked".
QString standingName(Standing standing);

} // namespace mutalens
