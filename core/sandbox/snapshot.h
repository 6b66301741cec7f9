#pragma once

#include "core/sandbox/filetree.h"

#include <QLockFile>

#include <functional>

namespace mutalens {

/// A copy of a project as it was when a run began, so that the user can go on editing. It is the only code that
/// reads the project for a run, and it holds the run's sandboxes.
class Snapshot
{
public:
    static constexpr qint64 kMaxBytes = 8LL << 30;

    /// Writes another version of the project, given the files that it has now, into an empty folder.
    using Exporter = std::function<void(const QStringList& presentFiles, const QString& folder)>;

    /// With an exporter, its version stands in for the project's files. The shared folders are still today's.
    Snapshot(QString projectRoot, FolderRules rules, const std::stop_token& stop, const Exporter& exporter = {});
    ~Snapshot();

    const QString& projectRoot() const { return m_projectRoot; }
    const FolderRules& rules() const { return m_rules; }
    const FileTree& tree() const { return m_tree; }
    /// Where the copied files are.
    QString folder() const { return m_runFolder + "/snapshot"; }
    /// Where the exporter wrote.
    QString commitFolder() const { return m_runFolder + "/commit"; }
    QString sandboxFolder(int index) const { return m_runFolder + u'/' + QString::number(index); }
    /// Changes when any copied file does.
    const QByteArray& hash() const { return m_hash; }

private:
    void takeOtherVersion(const Exporter& exporter, const std::stop_token& stop);
    void copyFiles(const QString& source, const std::stop_token& stop);

    QString m_projectRoot;
    FolderRules m_rules;
    FileTree m_tree;
    QString m_runFolder;
    std::unique_ptr<QLockFile> m_lock;
    QByteArray m_hash;
};

} // namespace mutalens
