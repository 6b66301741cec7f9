#include "core/store/runstore.h"

#include "core/base/files.h"
#include "core/base/json.h"
#include "core/base/parallel.h"
#include "core/base/result.h"
#include "core/marks/matching.h"

#include <QFile>

namespace mutalens {
namespace {

// The run with the highest `turn` is the current one. `files`, `tests`, `marks`, `source`, `results` and `methods` are
// ids of blobs.
constexpr auto kSchema = R"(
CREATE TABLE runs (id INTEGER PRIMARY KEY AUTOINCREMENT, started INTEGER NOT NULL, seconds REAL, commit_id TEXT, branch TEXT,
                   confinement TEXT, inputs BLOB, notices TEXT, configuration BLOB, kind INTEGER, failure TEXT, label TEXT,
                   tool TEXT, tool_score REAL, imports BLOB, turn INTEGER NOT NULL DEFAULT 0, files INTEGER, tests INTEGER, marks INTEGER);
CREATE TABLE versions (id INTEGER PRIMARY KEY AUTOINCREMENT, path TEXT NOT NULL, source INTEGER NOT NULL, results INTEGER NOT NULL,
                       methods INTEGER NOT NULL, counts BLOB NOT NULL);
CREATE INDEX versions_by_results ON versions (results);
CREATE TABLE tests (id INTEGER PRIMARY KEY, name TEXT NOT NULL, seconds REAL);
CREATE TABLE verdicts (run INTEGER NOT NULL, file INTEGER NOT NULL, mutant INTEGER NOT NULL, verdict INTEGER NOT NULL,
                       killed_by TEXT, reason TEXT, PRIMARY KEY (run, file, mutant)))";

constexpr QLatin1String
    kSelectRuns("SELECT id, started, seconds, commit_id, branch, confinement, inputs, notices, "
                "configuration, kind, failure, label, tool, tool_score, imports, files, tests, marks FROM runs ");

QVariant orSqlNull(std::optional<double> number)
{
    return number ? QVariant(*number) : QVariant();
}

std::optional<double> takeOptional(Database::Row& row)
{
    const QVariant number = row.takeFirst();
    return number.isNull() ? std::nullopt : std::optional(number.toDouble());
}

/// Leaves the run's blobs in the row.
RunInfo takeRunInfo(Database::Row& row)
{
    RunInfo info{.id = row.takeFirst().toLongLong(),
                 .started = QDateTime::fromMSecsSinceEpoch(row.takeFirst().toLongLong())};
    info.seconds = takeOptional(row);
    info.commit = row.takeFirst().toString();
    info.branch = row.takeFirst().toString();
    info.confinement = row.takeFirst().toString();
    info.inputs = row.takeFirst().toByteArray();
    info.notices = Json::parse(row.takeFirst().toString().toStdString()).get<QStringList>();
    info.configuration = row.takeFirst().toByteArray();
    info.kind = static_cast<RunInfo::Kind>(row.takeFirst().toInt());
    info.failure = row.takeFirst().toString();
    info.label = row.takeFirst().toString();
    info.tool = row.takeFirst().toString();
    info.toolScore = takeOptional(row);
    info.imports = row.takeFirst().toByteArray();
    return info;
}

std::array<qint64, 3> partsOf(const Database::Row& row)
{
    return {row[0].toLongLong(), row[1].toLongLong(), row[2].toLongLong()};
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
    if (version() > 0 && version() < kFormatVersion)
        failInput(Tr::tr("The run history in %1 is from an unreleased Mutalens. Move it away to start a new history; "
                         "marks are not in it.")
                      .arg(databasePath(root)));
    // A reader never waits for a run, and a run never waits for the disk.
    m_database.run("PRAGMA synchronous = NORMAL");
    if (version() > 0)
        return;
    m_database.run("PRAGMA auto_vacuum = FULL");
    m_database.run("PRAGMA journal_mode = WAL");
    m_database.write([&] {
        if (version() > 0)
            return;
        for (const QString& statement : QString(kSchema).split(u';') + QStringList{BlobStore::kSchema})
            m_database.run(statement);
        m_database.run(QString("PRAGMA user_version = %1").arg(kFormatVersion));
    });
}

qint64 RunStore::begin(const RunState& state)
{
    qint64 id = 0;
    m_database.write([&] {
        id = insertRun(state.info);
        writeContent(id, state);
        setCurrent(id);
    });
    return id;
}

void RunStore::add(RunState& state)
{
    m_database.write([&] {
        state.info.id = insertRun(state.info);
        writeContent(state.info.id, state);
    });
}

void RunStore::setCurrent(qint64 run)
{
    requireRun(run);
    m_database.run("UPDATE runs SET turn = (SELECT max(turn) + 1 FROM runs) WHERE id = ?", {run});
}

std::optional<RunInfo> RunStore::current(const std::optional<QString>& tool)
{
    std::vector<Database::Row> runs =
        m_database.run(kSelectRuns
                           + "WHERE kind != ? AND (? OR coalesce(tool, '') = coalesce(?, '')) ORDER BY turn DESC, "
                             "started DESC LIMIT 1",
                       {static_cast<int>(RunInfo::Kind::Backfilled), !tool, tool.value_or(QString())});
    return runs.empty() ? std::nullopt : std::optional(takeRunInfo(runs.front()));
}

qint64 RunStore::insertRun(const RunInfo& info)
{
    return m_database.insert("INSERT INTO runs (started, commit_id, branch, confinement, inputs, configuration, kind, "
                             "failure, label, tool, tool_score) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                             {info.started.toMSecsSinceEpoch(), info.commit, info.branch, info.confinement, info.inputs,
                              info.configuration, static_cast<int>(info.kind), info.failure, info.label, info.tool,
                              orSqlNull(info.toolScore)});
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
        m_database.run("DELETE FROM verdicts WHERE run = ?", {id});
        dropUnused();
    });
}

void RunStore::setLabel(qint64 run, const QString& label)
{
    requireRun(run);
    m_database.run("UPDATE runs SET label = ? WHERE id = ?", {label, run});
}

void RunStore::remove(const std::vector<qint64>& runs)
{
    m_database.write([&] {
        std::ranges::for_each(runs, [this](qint64 run) { requireRun(run); });
        for (const qint64 run : runs) {
            m_database.run("DELETE FROM runs WHERE id = ?", {run});
            m_database.run("DELETE FROM verdicts WHERE run = ?", {run});
        }
        dropUnused();
    });
}

std::optional<RunState> RunStore::load(std::optional<qint64> id)
{
    std::optional<RunState> loaded;
    m_database.read([&] {
        std::vector<Database::Row> runs =
            m_database.run(kSelectRuns + "WHERE id = ?", {id ? *id : current().value_or(RunInfo()).id});
        if (runs.empty())
            return;
        RunState& state = loaded.emplace(takeRunInfo(runs.front()));
        const auto [files, tests, marks] = partsOf(runs.front());
        TestIds ids;
        state.tests = decodeTests(m_blobs.get(tests), ids);
        for (const Database::Row& row : m_database.run("SELECT id, name, seconds FROM tests")) {
            if (const int index = ids.indexOf(row[0].toInt()); index >= 0)
                std::tie(state.tests[index].name, state.tests[index].seconds) =
                    std::pair(row[1].toString(), row[2].toDouble());
        }
        std::vector<std::array<std::function<QByteArray()>, 2>> blobs;
        for (const qint64 version : versionsIn(files)) {
            const Database::Row row = versionRow(version);
            state.files.push_back({.path = row[3].toString()});
            blobs.push_back({m_blobs.getLater(row[0].toLongLong()), m_blobs.getLater(row[1].toLongLong())});
        }
        forEachIndex(static_cast<int>(blobs.size()), [&](int file) {
            const auto [source, results] = std::exchange(blobs[file], {});
            state.files[file].text = source();
            decodeResults(results(), ids, state.files[file]);
        });
        for (const Database::Row& row : m_database.run(
                 "SELECT file, mutant, verdict, killed_by, reason FROM verdicts WHERE run = ?", {state.info.id}))
            state.files.at(row[0].toInt()).mutants.at(row[1].toInt()).outcome = {static_cast<Verdict>(row[2].toInt()),
                                                                                 row[3].toString(), row[4].toString()};
        attachMarks(state, decodeMarks(m_blobs.get(marks)));
    });
    return loaded;
}

std::vector<TrendPoint> RunStore::history(const Scope& scope)
{
    std::vector<TrendPoint> points;
    m_database.read([&] {
        const QHash<qint64, Counts> counts = countsOfVersions(scope);
        for (Database::Row& row : m_database.run(kSelectRuns + "ORDER BY id")) {
            TrendPoint& point = points.emplace_back(takeRunInfo(row));
            for (const qint64 version : versionsIn(row.front().toLongLong())) {
                if (const auto found = counts.find(version); found != counts.end()) {
                    point.counts += *found;
                    point.isInScope = true;
                }
            }
        }
    });
    std::ranges::stable_sort(points, {}, [](const TrendPoint& point) { return point.run.started.toMSecsSinceEpoch(); });
    return points;
}

void RunStore::writeContent(qint64 run, const RunState& state)
{
    const auto earlier = m_database.run(
        "SELECT files, tests, marks FROM runs WHERE id != ? AND seconds NOTNULL ORDER BY id DESC LIMIT 1", {run});
    const auto [files, tests, marks] = earlier.empty() ? Parts() : partsOf(earlier.front());
    QHash<QString, Parts> similar;
    for (const qint64 version : files == 0 ? std::vector<qint64>() : versionsIn(files)) {
        const Database::Row row = versionRow(version);
        similar[row[3].toString()] = partsOf(row);
    }
    const TestIds ids = putTestNames(state);
    std::vector<EncodedFile> encoded(state.files.size());
    forEachIndex(static_cast<int>(encoded.size()), [&](int index) {
        const SourceFile& file = state.files[index];
        encoded[index] = {encodeResults(file, ids), encodeMethodCounts(file), encodeCounts(countFile(file))};
    });
    QByteArray manifest;
    for (size_t index = 0; const SourceFile& file : state.files)
        manifest += QByteArray::number(putVersion(file, encoded[index++], similar.value(file.path))) + ' ';
    m_database.run(
        "UPDATE runs SET seconds = ?, imports = ?, notices = ?, files = ?, tests = ?, marks = ? WHERE id = ?",
        {orSqlNull(state.info.seconds), state.info.imports, QString::fromUtf8(toText(state.info.notices)),
         m_blobs.put(manifest, files), m_blobs.put(encodeTests(state.tests, ids), tests),
         m_blobs.put(encodeMarks(state.markFiles), marks), run});
}

qint64 RunStore::putVersion(const SourceFile& file, const EncodedFile& encoded, Parts similar)
{
    const QVariantList values{file.path, m_blobs.put(file.text, similar[0]), m_blobs.put(encoded.results, similar[1]),
                              m_blobs.put(encoded.methodCounts, similar[2]), encoded.counts};
    const auto known = m_database.run(
        "SELECT id FROM versions WHERE (path, source, results, methods, counts) = (?, ?, ?, ?, ?)", values);
    return known.empty()
               ? m_database.insert(
                     "INSERT INTO versions (path, source, results, methods, counts) VALUES (?, ?, ?, ?, ?)", values)
               : known.front().front().toLongLong();
}

TestIds RunStore::putTestNames(const RunState& state)
{
    QHash<QString, std::pair<int, double>> known;
    for (const Database::Row& row : m_database.run("SELECT name, id, seconds FROM tests"))
        known[row[0].toString()] = {row[1].toInt(), row[2].toDouble()};
    TestIds ids;
    for (const TestCase& test : state.tests) {
        if (!known.contains(test.name))
            known[test.name] = {static_cast<int>(m_database.insert("INSERT INTO tests (name, seconds) VALUES (?, ?)",
                                                                   {test.name, test.seconds})),
                                test.seconds};
        // Times differ in every run, so only the newest are kept.
        if (const auto [id, seconds] = known[test.name];
            seconds != test.seconds && state.info.kind != RunInfo::Kind::Backfilled)
            m_database.run("UPDATE tests SET seconds = ? WHERE id = ?", {test.seconds, id});
        ids.add(known[test.name].first);
    }
    return ids;
}

std::vector<qint64> RunStore::versionsIn(qint64 manifest)
{
    std::vector<qint64> versions{0};
    for (const char digit : m_blobs.get(manifest)) {
        if (digit == ' ')
            versions.push_back(0);
        else
            versions.back() = versions.back() * 10 + (digit - '0');
    }
    versions.pop_back();
    return versions;
}

Database::Row RunStore::versionRow(qint64 id)
{
    return m_database.run("SELECT source, results, methods, path FROM versions WHERE id = ?", {id}).at(0);
}

QHash<qint64, Counts> RunStore::countsOfVersions(const Scope& scope)
{
    QHash<qint64, Counts> counts;
    for (const Database::Row& row :
         m_database.run("SELECT id, counts, methods FROM versions WHERE instr('/' || path || '/', ?) = 1",
                        {scope.path.isEmpty() ? QString("/") : u'/' + scope.path + u'/'})) {
        const std::optional<Counts> found = scope.method.isEmpty()
                                                ? decodeCounts(row[1].toByteArray())
                                                : decodeMethodCounts(m_blobs.get(row[2].toLongLong()), scope.method);
        if (found)
            counts[row[0].toLongLong()] = *found;
    }
    return counts;
}

void RunStore::requireRun(qint64 run)
{
    if (m_database.run("SELECT 1 FROM runs WHERE id = ?", {run}).empty())
        failInput(Tr::tr("There is no run %1. `mutalens history` lists them.").arg(run));
}

void RunStore::dropUnused()
{
    QSet<qint64> used;
    for (const Database::Row& row : m_database.run("SELECT DISTINCT files FROM runs ORDER BY files")) {
        for (const qint64 version : versionsIn(row.front().toLongLong()))
            used.insert(version);
    }
    for (const Database::Row& row : m_database.run("SELECT id FROM versions")) {
        if (!used.contains(row.front().toLongLong()))
            m_database.run("DELETE FROM versions WHERE id = ?", row);
    }
    m_blobs.keepOnly(
        "SELECT files FROM runs UNION SELECT tests FROM runs UNION SELECT marks FROM runs UNION SELECT source FROM "
        "versions UNION SELECT results FROM versions UNION SELECT methods FROM versions");
}

} // namespace mutalens
