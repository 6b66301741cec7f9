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
    static constexpr int kFormatVersion = 3;

    static QString folderOf(const QString& root) { return root + "/.mutalens/local"; }
    static QString databasePath(const QString& root) { return folderOf(root) + "/history.sqlite"; }
    static bool existsIn(const QString& root);
    /// Makes the folder, which tells git to ignore it.
    static void prepareFolder(const QString& root);

    /// Creates the history if there is none. Refuses one from a newer Mutalens.
    explicit RunStore(const QString& root);

    /// All of the changes that `work` makes, or none.
    void atomically(const std::function<void()>& work) { m_database.write(work); }
    /// Returns the run's id.
    qint64 begin(const RunState& state);
    void addVerdicts(qint64 run, const std::vector<Judgement>& judgements);
    /// Replaces what begin() and addVerdicts() wrote. A run that never gets here is still loaded with its verdicts.
    void finish(const RunState& state);
    /// Stores a run that has ended, and sets its id. It is not the current one, unless it is the first.
    void add(RunState& state);
    /// These throw if there is no such run.
    void setCurrent(qint64 run);
    void setLabel(qint64 run, const QString& label);
    void remove(const std::vector<qint64>& runs);

    /// The run that was begun or set as current last, but for backfilled ones. With `tool`, among those of that tool.
    std::optional<RunInfo> current(const std::optional<QString>& tool = {});
    /// Without an id, the current one. It has the marks of its own time.
    std::optional<RunState> load(std::optional<qint64> id = {});
    /// Every run with its counts in the scope, the oldest first.
    std::vector<TrendPoint> history(const Scope& scope = {});

private:
    /// The blobs of a run or of a version of a file.
    using Parts = std::array<qint64, 3>;
    struct EncodedFile {
        QByteArray results;
        QByteArray methodCounts;
        QByteArray counts;
    };

    qint64 insertRun(const RunInfo& info);
    void writeContent(qint64 run, const RunState& state);
    qint64 putVersion(const SourceFile& file, const EncodedFile& encoded, Parts similar);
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
