#pragma once

#include "core/store/database.h"

#include <QCache>

namespace mutalens {

/// Keeps each content once, and where it can, only as its difference from a similar one. This is the one home of zstd.
class BlobStore
{
public:
    static constexpr auto kSchema = "CREATE TABLE blobs (id INTEGER PRIMARY KEY AUTOINCREMENT, hash BLOB UNIQUE, base "
                                    "INTEGER, depth INTEGER, content BLOB NOT NULL)";

    explicit BlobStore(Database& database);

    /// Returns its id. `similar` is that of an earlier version, or 0.
    qint64 put(const QByteArray& content, qint64 similar);
    QByteArray get(qint64 id);
    /// Leaves the expanding to the caller, on any thread.
    std::function<QByteArray()> getLater(qint64 id);
    /// Deletes all but those whose ids this query gives, and those that they are made from.
    void keepOnly(const QString& query);

private:
    Database& m_database;
    QCache<qint64, QByteArray> m_recent;
};

} // namespace mutalens
