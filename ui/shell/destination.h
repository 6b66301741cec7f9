#pragma once

#include "core/triage/filter.h"

#include <functional>

namespace mutalens {

/// In the order of their tabs.
enum class Page { Overview, Triage, Methods, Tests, Trends, Marks, Setup };

/// Where a figure, a chart point or a row leads.
struct Destination {
    Page page = Page::Triage;
    /// On the Triage page: a mutant, or else a place. Line 0 is the whole file.
    QString path;
    int line = 0;
    QString mutantId;
    /// Replaces the filter.
    std::optional<MutantFilter> filter;
    /// On the Methods and Tests pages, the name of what to list. On the Triage page, a method that outranks the line.
    QString choice;
    /// On the Trends page, the run to compare with.
    qint64 run = 0;
};

using Navigate = std::function<void(const Destination&)>;

} // namespace mutalens
