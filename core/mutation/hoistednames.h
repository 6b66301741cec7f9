#pragma once

#include "core/syntax/outline.h"

namespace mutalens {

/// Names that are declared for a whole function from anywhere in it, as by JavaScript's `var`.
class HoistedNames
{
public:
    HoistedNames(const SourceFile& file, const Outline& outline);

    /// Whether code outside the span uses a name that only the span declares.
    bool outlive(Span span) const;

private:
    struct Name {
        Span declarations;
        Span mentions;
    };

    /// By the offset of the first declaration.
    std::map<int, Name> m_names;
};

} // namespace mutalens
