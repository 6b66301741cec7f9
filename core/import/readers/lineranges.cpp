#include "core/import/readers/readers.h"

#include "core/base/tr.h"

namespace mutalens::readers {

void LineRanges::add(ReportedFile& target, int first, int last, bool isCovered)
{
    constexpr int kMostLines = 20'000'000;
    m_lines += std::max<qint64>(0, static_cast<qint64>(last) - first + 1);
    if (m_lines > kMostLines)
        m_file.refuse(Tr::tr("it covers more than %L1 lines. Import it in parts.").arg(kMostLines));
    for (int line = first; line <= last; ++line)
        target.addLine(line, isCovered);
}

} // namespace mutalens::readers
