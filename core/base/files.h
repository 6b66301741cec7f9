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

QByteArray contentHash(const QByteArray& content);

} // namespace mutalens
