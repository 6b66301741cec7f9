#pragma once

#include "core/import/pace.h"

namespace mutalens {

/// The text of a file that is being imported, as UTF-8 without a byte order mark.
struct ReportFile {
    static constexpr qint64 kMostBytes = 2LL << 30;
    static constexpr int kMostDepth = 100;

    QString path;
    QByteArray text;
    Pace& pace;

    /// These throw an Error that names the file, and the line and column.
    [[noreturn]] void refuse(const QString& cause) const;
    [[noreturn]] void refuseAt(qsizetype offset, const QString& cause) const;
    [[noreturn]] void refuseAt(qint64 line, qint64 column, const QString& cause) const;
    /// Calls `take(line, offset)` for each line that is not blank, without the blanks at its ends.
    void forEachLine(const std::function<void(QByteArrayView, qsizetype)>& take) const;
};

QString tooDeepText();
QString cutOffText();

/// Throws for anything but a regular file within the limit.
ReportFile loadReportFile(const QString& path, Pace& pace);

} // namespace mutalens
