#include "core/base/files.h"

#include "core/base/result.h"
#include "core/base/tr.h"

#include <QCryptographicHash>
#include <QDir>
#include <QDirIterator>
#include <QSaveFile>
#include <QtEndian>

#include <xxhash.h>

namespace mutalens {

QByteArray readFile(const QString& path)
{
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        failInput(Tr::tr("Cannot read %1: %2.").arg(path, file.errorString()));
    return file.readAll();
}

void writeFileAtomically(const QString& path, const QByteArray& content)
{
    QSaveFile file(path);
    if (!file.open(QIODevice::WriteOnly) || file.write(content) != content.size() || !file.commit())
        failInput(Tr::tr("Cannot write %1: %2.").arg(path, file.errorString()));
}

void makeFolder(const QString& path)
{
    if (!QDir().mkpath(path))
        failInput(Tr::tr("Cannot create the folder %1. Check that you may write there.").arg(path));
}

void extractResources(const QString& resourceFolder, const QString& target)
{
    for (QDirIterator files(resourceFolder, QDir::Files, QDirIterator::Subdirectories); files.hasNext();) {
        const QString resource = files.next();
        const QString path = target + resource.mid(resourceFolder.size());
        makeFolder(QFileInfo(path).path());
        writeFileAtomically(path, readFile(resource));
    }
}

bool isWithin(const QString& path, const QString& folder)
{
    return folder.isEmpty()
           || (path.startsWith(folder) && (path.size() == folder.size() || path[folder.size()] == u'/'));
}

QByteArray contentHash(const QByteArray& content)
{
    return QCryptographicHash::hash(content, QCryptographicHash::Sha256).toHex();
}

quint64 shortHash(QByteArrayView content)
{
    return qFromBigEndian<quint64>(QCryptographicHash::hash(content, QCryptographicHash::Sha256).constData());
}

QByteArray quickHash(QByteArrayView content)
{
    XXH128_canonical_t hash;
    XXH128_canonicalFromHash(&hash, XXH3_128bits(content.data(), content.size()));
    return QByteArrayView::fromArray(hash.digest).toByteArray();
}

} // namespace mutalens
