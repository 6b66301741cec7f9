#pragma once

#include "core/scoring/counts.h"
#include "core/store/database.h"

namespace mutalens {

/// A project's run history. Sources and results are kept by their hash, so a file that stays the same costs nothing.
class RunStore
{
public:
    static constexpr int kFormatVersion = 1;

    static QString folderOf(const QString& root) { return root + "/.mutalens/local"; }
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

    /// The newest, unless an id is given. It has the marks of its own time.
    std::optional<RunState> load(std::optional<qint64> id = {});
    /// The runs that left the file or folder in a complete state, oldest first.
    std::vector<TrendPoint> trend(const QString& path = {});

private:
    void writeContent(qint64 run, const RunState& state);
    QByteArray putBlob(const QByteArray& content);
    QByteArray blob(const QVariant& hash);

    Database m_database;
};

} // namespace mutalens
