#include "core/import/readers/readers.h"

#include "core/base/tr.h"

namespace mutalens::readers {

void readLcov(const ReportFile& file, ToolReport& report)
{
    ReportedFile* current = nullptr;
    file.forEachLine([&](QByteArrayView line, qsizetype offset) {
        if (line.startsWith("SF:")) {
            current = &report.file(QString::fromUtf8(line.sliced(3).trimmed()));
            current->coverage();
        } else if (line == "end_of_record") {
            current = nullptr;
        } else if (line.startsWith("DA:")) {
            const QByteArrayList fields = line.sliced(3).toByteArray().split(',');
            bool isLine = false;
            bool isCount = false;
            const int number = fields.front().toInt(&isLine);
            const double count = fields.value(1).toDouble(&isCount);
            if (!current || !isLine || !isCount)
                file.refuseAt(offset, Tr::tr("a DA record needs a line and a count, and an SF record before it."));
            current->addLine(number, count > 0);
        }
    });
    if (current)
        file.refuseAt(file.text.size(), cutOffText());
}

} // namespace mutalens::readers
