#include "core/import/readers/readers.h"

#include "core/base/tr.h"

#include <QRegularExpression>

namespace mutalens::readers {

void readGoProfile(const ReportFile& file, ToolReport& report)
{
    static const QRegularExpression block(R"(^(.+):(\d{1,9})\.\d+,(\d{1,9})\.\d+\s+\d+\s+(\d+)$)");
    // With -coverpkg, each package's tests list every block again.
    std::map<std::tuple<QString, int, int>, bool> blocks;
    file.forEachLine([&](QByteArrayView line, qsizetype offset) {
        if (line.startsWith("mode:"))
            return;
        const QRegularExpressionMatch match = block.match(QString::fromUtf8(line));
        if (!match.hasMatch())
            file.refuseAt(offset, Tr::tr("this line is not `FILE:LINE.COLUMN,LINE.COLUMN STATEMENTS COUNT`."));
        blocks[{match.captured(1), match.captured(2).toInt(), match.captured(3).toInt()}] |=
            match.captured(4).toDouble() > 0;
    });
    LineRanges ranges(file);
    for (const auto& [place, hasRun] : blocks)
        ranges.add(report.file(std::get<0>(place)), std::get<1>(place), std::get<2>(place), hasRun);
}

} // namespace mutalens::readers
