#pragma once

#include <QVariant>

#include <functional>
#include <map>
#include <memory>

class QSqlQuery;

namespace mutalens {

[[noreturn]] void failDamaged();

/// One connection to a SQLite file, for the thread that made it. Every failure is thrown as an Error.
class Database
{
public:
    using Row = QVariantList;

    explicit Database(QString path);
    ~Database();

    /// Values are bound to the `?` marks in order.
    std::vector<Row> run(const QString& sql, const QVariantList& values = {});
    /// Returns the new row's id.
    qint64 insert(const QString& sql, const QVariantList& values);
    /// All of `work` or none of it, and it sees no other connection's changes meanwhile. One inside another is a part
    /// of it.
    void write(const std::function<void()>& work) { transact("BEGIN IMMEDIATE", work); }
    void read(const std::function<void()>& work) { transact("BEGIN", work); }

private:
    void transact(const QString& begin, const std::function<void()>& work);

    QString m_path;
    QString m_connection;
    bool m_isInTransaction = false;
    std::map<QString, std::unique_ptr<QSqlQuery>> m_prepared;
};

} // namespace mutalens
