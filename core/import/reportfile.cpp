#include "core/import/reportfile.h"

#include "core/base/files.h"
#include "core/base/result.h"

#include <QFileInfo>
#include <QStringDecoder>

namespace mutalens {

void ReportFile::refuse(const QString& cause) const
{
    failInput(path + ": " + cause);
}

void ReportFile::refuseAt(qsizetype offset, const QString& cause) const
{
    const QByteArrayView before = QByteArrayView(text).first(std::clamp<qsizetype>(offset, 0, text.size()));
    refuseAt(before.count('\n') + 1, before.size() - before.lastIndexOf('\n'), cause);
}

void ReportFile::refuseAt(qint64 line, qint64 column, const QString& cause) const
{
    failInput(QString("%1:%2:%3: %4").arg(path, QString::number(line), QString::number(column), cause));
}

void ReportFile::forEachLine(const std::function<void(QByteArrayView, qsizetype)>& take) const
{
    constexpr int kLinesBetweenNews = 10'000;
    for (qsizetype begin = 0, end = 0, count = 0; begin < text.size(); begin = end + 1) {
        end = std::find_if(text.begin() + begin, text.end(), [](char byte) { return byte == '\n' || byte == '\r'; })
              - text.begin();
        if (const QByteArrayView line = QByteArrayView(text).sliced(begin, end - begin).trimmed(); !line.isEmpty())
            take(line, begin);
        if (++count % kLinesBetweenNews == 0)
            pace.reach(begin, text.size());
    }
}

QString tooDeepText()
{
    return Tr::tr("it is nested more than %1 levels deep, which no report is.").arg(ReportFile::kMostDepth);
}

QString cutOffText()
{
    return Tr::tr("the file ends before the report does. Wait until the tool has finished, or copy the file again.");
}

ReportFile loadReportFile(const QString& path, Pace& pace)
{
    ReportFile file{path, {}, pace};
    const QFileInfo info(path);
    if (info.exists() && !info.isFile())
        file.refuse(Tr::tr("it is not a regular file. Save the report to one first."));
    if (info.size() > ReportFile::kMostBytes)
        file.refuse(Tr::tr("it is larger than %1 GB. Import it in parts.").arg(ReportFile::kMostBytes >> 30));
    file.text = readFile(path);
    if (const auto encoding = QStringConverter::encodingForData(file.text))
        file.text = QString(QStringDecoder(*encoding)(file.text)).toUtf8();
    return file;
}

} // namespace mutalens
