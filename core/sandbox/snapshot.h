#pragma once

#include "core/sandbox/filetree.h"

#include <QLockFile>

namespace mutalens {

/// A copy of a project as it was when a run began, so that the user can go on editing. It is the only code that
/// reads the project for a run, and it holds the run's sandboxes.
class Snapshot
{
public:
    static constexpr qint64 kMaxBytes = 8LL << 30;

    Snapshot(QString projectRoot, FolderRules rules, const std::stop_token& stop);
    ~Snapshot();

    const QString& projectRoot() const { return m_projectRoot; }
    const FolderRules& rules() const { return m_rules; }
    const FileTree& tree() const { return m_tree; }
    /// Where the copied files are.
    QString folder() const { return m_runFolder + "/snapshot"; }
    QString sandboxFolder(int index) const { return m_runFolder + u'/' + QString::number(index); }
    /// Changes when any copied file does.
    const QByteArray& hash() const { return m_hash; }

private:
    void copyFiles(const std::stop_token& stop);

    QString m_projectRoot;
    FolderRules m_rules;
    FileTree m_tree;
    QString m_runFolder;
    std::unique_ptr<QLockFile> m_lock;
    QByteArray m_hash;
};

} // namespace mutalens
