#include "core/languages/toolchain.h"

#include "core/base/pathpattern.h"

#include <QDir>
#include <QStandardPaths>

namespace mutalens {

QString findChosenProgram(const QString& root, const QString& chosen, const QString& usualName)
{
    QString path = QDir(root).absoluteFilePath(
        cleanRelativePath(chosen.startsWith("~/") ? QDir::homePath() + chosen.mid(1) : chosen));
    if (QFileInfo(path).isDir())
        path += "/bin/" + usualName;
    if (QFileInfo(path).isExecutable())
        return QDir::cleanPath(path);
    return chosen.contains(u'/') ? QString() : QStandardPaths::findExecutable(chosen);
}

} // namespace mutalens
