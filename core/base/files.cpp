#include "core/base/files.h"

#include "core/base/result.h"
#include "core/base/tr.h"

#include <QDir>
#include <QDirIterator>
#include <QSaveFile>
#include <QtEndian>

#include <openssl/evp.h>
#include <xxhash.h>

namespace mutalens {

namespace {

/// OpenSSL's uses the processor's instructions for it, and is several times as fast as Qt's.
std::array<uchar, 32> sha256(QByteArrayView content)
{
    static const EVP_MD* const method = EVP_MD_fetch(nullptr, "SHA256", nullptr);
    thread_local const std::unique_ptr<EVP_MD_CTX, decltype(&EVP_MD_CTX_free)> context(EVP_MD_CTX_new(),
                                                                                       EVP_MD_CTX_free);
    std::array<uchar, 32> hash{};
    if (EVP_DigestInit_ex(context.get(), method, nullptr) == 0
        || EVP_DigestUpdate(context.get(), content.data(), content.size()) == 0
        || EVP_DigestFinal_ex(context.get(), hash.data(), nullptr) == 0)
        throw std::runtime_error("OpenSSL has no SHA-256");
    return hash;
}

} // namespace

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
    return QByteArrayView(sha256(content)).toByteArray().toHex();
}

quint64 shortHash(QByteArrayView content)
{
    return qFromBigEndian<quint64>(sha256(content).data());
}

QByteArray quickHash(QByteArrayView content)
{
    XXH128_canonical_t hash;
    XXH128_canonicalFromHash(&hash, XXH3_128bits(content.data(), content.size()));
    return QByteArrayView::fromArray(hash.digest).toByteArray();
}

} // namespace mutalens
