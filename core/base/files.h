#pragma once

#include <QByteArray>
#include <QString>

namespace mutalens {

/// These throw an Error that names the file and the system's reason.
QByteArray readFile(const QString& path);
void writeFileAtomically(const QString& path, const QByteArray& content);
void makeFolder(const QString& path);

/// Copies a folder compiled into the program to disk.
void extractResources(const QString& resourceFolder, const QString& target);

/// Whether `path` is `folder` or lies below it. The empty folder holds every relative path.
bool isWithin(const QString& path, const QString& folder);

/// SHA-256 in hex, and its first 64 bits.
QByteArray contentHash(const QByteArray& content);
quint64 shortHash(QByteArrayView content);
/// 16 bytes, many times faster, for telling contents apart where nothing outside this machine depends on it.
QByteArray quickHash(QByteArrayView content);

} // namespace mutalens
