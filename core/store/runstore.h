#pragma once

#include "core/scoring/counts.h"
#include "core/store/blobstore.h"
#include "core/store/encoding.h"

namespace mutalens {

/// A project's run history. A run lists versions of files, so a file whose code and results stay the same costs
/// nothing.
class RunStore
{
public:
    static constexpr int kFormatVersion = 2;

    static QString folderOf(const QString& root) { return root + "/.mutalens/local"; }
    static QString databasePath(const QString& root) { return folderOf(root) + "/history.sqlite"; }
    static bool existsIn(const QString& root);
    /// Makes the folder, which tells git to ignore it.
    static void prepareFolder(const QString& root);

    /// Creates the history if there is none. Refuses one from a newer Mutalens.
    explicit RunStore(const QString& root);

    /// Returns the run's id.
    qint64 begin(const RunState& state);
    void addVerdicts(qint64 run, const std::vector<Judgement>& judgements);
    /// Replaces what begin() and addVerdicts() wrote. A run that never gets here is still loaded with its verdicts.
    void finish(const RunState& state);
    /// These throw if there is no such run.
    void setLabel(qint64 run, const QString& label);
    void remove(const std::vector<qint64>& runs);

    /// Without an id, the newest that is not backfilled. It has the marks of its own time.
    std::optional<RunState> load(std::optional<qint64> id = {});
    /// Every run with its counts in the scope, the oldest first.
    std::vector<TrendPoint> history(const Scope& scope = {});

private:
    /// The blobs of a run or of a version of a file.
    using Parts = std::array<qint64, 3>;

    void writeContent(qint64 run, const RunState& state);
    qint64 putVersion(const SourceFile& file, const QByteArray& results, Parts similar);
    TestIds putTestNames(const RunState& state);
    std::vector<qint64> versionsIn(qint64 manifest);
    Database::Row versionRow(qint64 id);
    QHash<qint64, Counts> countsOfVersions(const Scope& scope);
    void requireRun(qint64 run);
    void dropUnused();

    Database m_database;
    BlobStore m_blobs{m_database};
};

} // namespace mutalens
