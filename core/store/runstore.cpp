#include "core/store/runstore.h"

#include "core/base/files.h"
#include "core/base/json.h"
#include "core/base/result.h"
#include "core/marks/matching.h"
#include "core/store/encoding.h"

#include <QFile>

#include <numeric>

namespace mutalens {
namespace {

constexpr auto kSchema = R"(
CREATE TABLE blobs (hash BLOB PRIMARY KEY, content BLOB NOT NULL);
CREATE TABLE runs (id INTEGER PRIMARY KEY AUTOINCREMENT, started INTEGER NOT NULL, seconds REAL, commit_id TEXT, branch TEXT,
                   confinement TEXT, inputs BLOB, notices TEXT, tests BLOB, marks BLOB);
CREATE TABLE files (run INTEGER NOT NULL, position INTEGER NOT NULL, path TEXT NOT NULL, source BLOB NOT NULL, results BLOB NOT NULL,
                    pending INTEGER, killed INTEGER, timeout INTEGER, survived INTEGER, no_coverage INTEGER, compile_error INTEGER,
                    runtime_error INTEGER, ignored INTEGER, out_of_date INTEGER, covered_lines INTEGER, lines INTEGER,
                    methods_in_scope INTEGER, public_methods INTEGER, untraced INTEGER, equivalent INTEGER, accepted INTEGER,
                    needs_test INTEGER, PRIMARY KEY (run, position));
CREATE TABLE verdicts (run INTEGER NOT NULL, file INTEGER NOT NULL, mutant INTEGER NOT NULL, verdict INTEGER NOT NULL,
                       killed_by TEXT, reason TEXT, PRIMARY KEY (run, file, mutant)))";

constexpr QLatin1String kRunColumns("id, started, seconds, commit_id, branch, confinement, inputs, notices");

QString databasePath(const QString& root)
{
    return RunStore::folderOf(root) + "/history.sqlite";
}

/// In the order of the table's columns.
std::vector<int*> columnsOf(Counts& counts)
{
    std::vector<int*> columns(counts.verdicts.size());
    std::iota(columns.begin(), columns.end(), counts.verdicts.data());
    columns.insert(columns.end(), {&counts.outOfDate, &counts.coveredLines, &counts.lines, &counts.methodsInScope,
                                   &counts.publicMethods, &counts.untracedFiles, &counts.equivalent, &counts.accepted,
                                   &counts.needsTest});
    return columns;
}

/// Takes the run's columns off the front of the row.
RunInfo takeRunInfo(Database::Row& row)
{
    RunInfo info{.id = row.takeFirst().toLongLong(),
                 .started = QDateTime::fromMSecsSinceEpoch(row.takeFirst().toLongLong())};
    if (const QVariant seconds = row.takeFirst(); !seconds.isNull())
        info.seconds = seconds.toDouble();
    info.commit = row.takeFirst().toString();
    info.branch = row.takeFirst().toString();
    info.confinement = row.takeFirst().toString();
    info.inputs = row.takeFirst().toByteArray();
    info.notices = Json::parse(row.takeFirst().toString().toStdString()).get<QStringList>();
    return info;
}

} // namespace

bool RunStore::existsIn(const QString& root)
{
    return QFile::exists(databasePath(root));
}

void RunStore::prepareFolder(const QString& root)
{
    makeFolder(folderOf(root));
    if (const QString ignore = folderOf(root) + "/.gitignore"; !QFile::exists(ignore))
        writeFileAtomically(ignore, "*\n");
}

RunStore::RunStore(const QString& root) : m_database(databasePath(root))
{
    const auto version = [&] { return m_database.run("PRAGMA user_version").at(0).at(0).toInt(); };
    if (const int found = version(); found > kFormatVersion) {
        failInput(
            Tr::tr("The run history in %1 has format %2, and this Mutalens reads up to format %3. Upgrade Mutalens.")
                .arg(databasePath(root), QString::number(found), QString::number(kFormatVersion)));
    }
    // A reader never waits for a run, and a run never waits for the disk.
    m_database.run("PRAGMA synchronous = NORMAL");
    if (version() > 0)
        return;
    m_database.run("PRAGMA journal_mode = WAL");
    m_database.write([&] {
        if (version() > 0)
            return;
        for (const QString& statement : QString(kSchema).split(u';'))
            m_database.run(statement);
        m_database.run(QString("PRAGMA user_version = %1").arg(kFormatVersion));
    });
}

qint64 RunStore::begin(const RunState& state)
{
    const RunInfo& info = state.info;
    qint64 id = 0;
    m_database.write([&] {
        m_database.run("INSERT INTO runs (started, commit_id, branch, confinement, inputs) VALUES (?, ?, ?, ?, ?)",
                       {info.started.toMSecsSinceEpoch(), info.commit, info.branch, info.confinement, info.inputs});
        id = m_database.run("SELECT last_insert_rowid()").at(0).at(0).toLongLong();
        writeContent(id, state);
    });
    return id;
}

void RunStore::addVerdicts(qint64 run, const std::vector<Judgement>& judgements)
{
    m_database.write([&] {
        for (const auto& [ref, outcome] : judgements) {
            m_database.run(
                "INSERT OR REPLACE INTO verdicts VALUES (?, ?, ?, ?, ?, ?)",
                {run, ref.file, ref.mutant, static_cast<int>(outcome.verdict), outcome.killedBy, outcome.reason});
        }
    });
}

void RunStore::finish(const RunState& state)
{
    const qint64 id = state.info.id;
    m_database.write([&] {
        writeContent(id, state);
        m_database.run("UPDATE runs SET seconds = ? WHERE id = ?",
                       {state.info.seconds ? QVariant(*state.info.seconds) : QVariant(), id});
        m_database.run("DELETE FROM verdicts WHERE run = ?", {id});
        m_database.run("DELETE FROM blobs WHERE hash NOT IN (SELECT source FROM files UNION SELECT results FROM files "
                       "UNION SELECT tests FROM runs UNION SELECT marks FROM runs)");
    });
}

void RunStore::writeContent(qint64 run, const RunState& state)
{
    m_database.run("UPDATE runs SET notices = ?, tests = ?, marks = ? WHERE id = ?",
                   {QString::fromUtf8(toText(state.info.notices)), putBlob(encodeTests(state.tests)),
                    putBlob(encodeMarks(state.markFiles)), run});
    int position = 0;
    for (const SourceFile& file : state.files) {
        QVariantList values{run, position++, file.path, putBlob(file.text), putBlob(encodeResults(file))};
        Counts counts = countFile(file);
        for (const int* column : columnsOf(counts))
            values << *column;
        m_database.run("INSERT OR REPLACE INTO files VALUES (?" + QString(", ?").repeated(values.size() - 1) + u')',
                       values);
    }
}

std::optional<RunState> RunStore::load(std::optional<qint64> id)
{
    std::optional<RunState> loaded;
    m_database.read([&] {
        std::vector<Database::Row> runs = m_database.run(
            "SELECT " + kRunColumns + ", tests, marks FROM runs WHERE id = coalesce(?, (SELECT max(id) FROM runs))",
            {id ? QVariant(*id) : QVariant()});
        if (runs.empty())
            return;
        RunState& state = loaded.emplace(takeRunInfo(runs.front()));
        state.tests = decodeTests(blob(runs.front().front()));
        for (const Database::Row& row : m_database.run(
                 "SELECT path, source, results FROM files WHERE run = ? ORDER BY position", {state.info.id})) {
            state.files.push_back({.path = row[0].toString(), .text = blob(row[1])});
            decodeResults(blob(row[2]), state.files.back());
        }
        for (const Database::Row& row : m_database.run(
                 "SELECT file, mutant, verdict, killed_by, reason FROM verdicts WHERE run = ?", {state.info.id}))
            state.files.at(row[0].toInt()).mutants.at(row[1].toInt()).outcome = {static_cast<Verdict>(row[2].toInt()),
                                                                                 row[3].toString(), row[4].toString()};
        attachMarks(state, decodeMarks(blob(runs.front().back())));
    });
    return loaded;
}

std::vector<TrendPoint> RunStore::trend(const QString& path)
{
    std::vector<TrendPoint> points;
    for (Database::Row& row : m_database.run(
             "SELECT " + kRunColumns
                 + R"(, sum(pending), sum(killed), sum(timeout), sum(survived), sum(no_coverage), sum(compile_error),
                sum(runtime_error), sum(ignored), sum(out_of_date), sum(covered_lines), sum(lines), sum(methods_in_scope),
                sum(public_methods), sum(untraced), sum(equivalent), sum(accepted), sum(needs_test)
             FROM runs JOIN files ON run = id WHERE seconds IS NOT NULL AND instr('/' || path || '/', ?) = 1 GROUP BY id ORDER BY started)",
             {path.isEmpty() ? QString("/") : u'/' + path + u'/'})) {
        TrendPoint point{takeRunInfo(row)};
        for (int* column : columnsOf(point.counts))
            *column = row.takeFirst().toInt();
        if (point.counts.isComplete())
            points.push_back(point);
    }
    return points;
}

QByteArray RunStore::putBlob(const QByteArray& content)
{
    constexpr int kQuickCompression = 2;
    QByteArray hash = QByteArray::fromHex(contentHash(content));
    if (m_database.run("SELECT 1 FROM blobs WHERE hash = ?", {hash}).empty())
        m_database.run("INSERT INTO blobs VALUES (?, ?)", {hash, qCompress(content, kQuickCompression)});
    return hash;
}

QByteArray RunStore::blob(const QVariant& hash)
{
    return qUncompress(m_database.run("SELECT content FROM blobs WHERE hash = ?", {hash}).at(0).at(0).toByteArray());
}

} // namespace mutalens
