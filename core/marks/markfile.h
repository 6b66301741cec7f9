#pragma once

#include "core/model/runstate.h"

namespace mutalens {

/// Marks on disk: one TOML file each, so that branches merge without a conflict.

inline constexpr QLatin1String kMarksFolder(".mutalens/marks");

/// Throws an Error that names the file and what is wrong with it.
Mark parseMark(const QString& fileName, const QByteArray& content);
/// Fills in the file's name and content from the rest.
Mark withFile(Mark mark);

/// A damaged file is named in the result, and the others still load.
MarkFiles readMarks(const QString& root);

bool areSame(const MarkFiles& left, const MarkFiles& right);

/// What one decision does to the files. Either side of an entry is null where there is no file.
struct MarkChange {
    struct Entry {
        std::shared_ptr<const Mark> before;
        std::shared_ptr<const Mark> after;
    };

    /// By file name.
    std::map<QString, Entry> files;

    MarkChange reversed() const;
    void applyTo(MarkFiles& marks) const;
    /// Throws, and changes nothing, if a file is not as the change expects.
    void write(const QString& root) const;
};

} // namespace mutalens
