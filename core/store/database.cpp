#include "core/store/database.h"

#include "core/base/result.h"

#include <QScopedValueRollback>
#include <QSqlDatabase>
#include <QSqlError>
#include <QSqlQuery>
#include <QSqlRecord>
#include <QUuid>

namespace mutalens {
namespace {

[[noreturn]] void failToUse(const QString& path, const QSqlError& error)
{
    failInput(
        Tr::tr(
            "Cannot use the run history in %1: %2. Check that the disk has room and that you may write there. If the "
            "file is damaged, move it away to start a new history.")
            .arg(path, error.databaseText().isEmpty() ? error.text() : error.databaseText()));
}

} // namespace

void failDamaged()
{
    failInput(Tr::tr("The run history in .mutalens/local is damaged. Move that folder away to start a new history."));
}

Database::Database(QString path) : m_path(std::move(path)), m_connection(QUuid::createUuid().toString())
{
    QSqlDatabase database = QSqlDatabase::addDatabase("QSQLITE", m_connection);
    database.setDatabaseName(m_path);
    if (!database.open())
        failToUse(m_path, database.lastError());
}

Database::~Database()
{
    m_prepared.clear();
    QSqlDatabase::removeDatabase(m_connection);
}

std::vector<Database::Row> Database::run(const QString& sql, const QVariantList& values)
{
    if (!m_prepared.contains(sql)) {
        auto query = std::make_unique<QSqlQuery>(QSqlDatabase::database(m_connection));
        query->setForwardOnly(true);
        if (!query->prepare(sql))
            failToUse(m_path, query->lastError());
        m_prepared[sql] = std::move(query);
    }
    QSqlQuery& query = *m_prepared[sql];
    for (const QVariant& value : values)
        query.addBindValue(value);
    std::vector<Row> rows;
    if (query.exec()) {
        for (const int columns = query.record().count(); query.next();) {
            Row& row = rows.emplace_back();
            for (int column = 0; column < columns; ++column)
                row << query.value(column);
        }
    }
    const QSqlError error = query.lastError();
    query.finish();
    if (error.isValid())
        failToUse(m_path, error);
    return rows;
}

qint64 Database::insert(const QString& sql, const QVariantList& values)
{
    run(sql, values);
    return run("SELECT last_insert_rowid()").at(0).at(0).toLongLong();
}

void Database::transact(const QString& begin, const std::function<void()>& work)
{
    if (m_isInTransaction) {
        work();
        return;
    }
    const QScopedValueRollback inside(m_isInTransaction, true);
    run(begin);
    try {
        work();
        run("COMMIT");
    } catch (...) {
        QSqlDatabase::database(m_connection).rollback();
        throw;
    }
}

} // namespace mutalens
