#include "core/sandbox/snapshot.h"

#include "core/base/files.h"
#include "core/base/result.h"

#include <QCryptographicHash>
#include <QDir>
#include <QUuid>

namespace fs = std::filesystem;

namespace mutalens {
namespace {

std::unique_ptr<QLockFile> lockRunFolder(const QString& folder)
{
    auto lock = std::make_unique<QLockFile>(folder + ".lock");
    lock->setStaleLockTime(0);
    return lock->tryLock() ? std::move(lock) : nullptr;
}

/// A run that was killed could not remove its own.
void removeAbandonedRunFolders()
{
    for (const QFileInfo& folder : QDir(sandboxCacheFolder()).entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot)) {
        if (const auto lock = lockRunFolder(folder.filePath()))
            removeTree(toPath(folder.filePath()));
    }
}

} // namespace

Snapshot::Snapshot(QString projectRoot, FolderRules rules, const std::stop_token& stop, const Exporter& exporter)
    : m_projectRoot(std::move(projectRoot)), m_rules(std::move(rules)),
      m_tree(FileTree::scan(m_projectRoot, m_rules, stop))
{
    qint64 bytes = 0;
    for (const auto& [path, stamp] : m_tree.entries)
        bytes += stamp.size;
    if (bytes > kMaxBytes) {
        failInput(
            Tr::tr("%1 holds more than %2 GB, too much to copy for each worker. List its data folders in `share` under "
                   "[sandbox] in mutalens.toml.")
                .arg(m_projectRoot, QString::number(kMaxBytes >> 30)));
    }

    makeFolder(sandboxCacheFolder());
    // Copies include files such as .env, which the project's own folder may have kept private.
    fs::permissions(toPath(sandboxCacheFolder()), fs::perms::owner_all);
    removeAbandonedRunFolders();
    m_runFolder =
        QDir(sandboxCacheFolder()).canonicalPath() + u'/' + QUuid::createUuid().toString(QUuid::Id128).left(12);
    m_lock = lockRunFolder(m_runFolder);
    makeFolder(folder());
    if (exporter)
        takeOtherVersion(exporter, stop);
    copyFiles(exporter ? commitFolder() : m_projectRoot, stop);
}

Snapshot::~Snapshot()
{
    removeTree(toPath(m_runFolder));
}

void Snapshot::takeOtherVersion(const Exporter& exporter, const std::stop_token& stop)
{
    makeFolder(commitFolder());
    exporter(m_tree.regularFiles(), commitFolder());
    const QStringList shared = m_tree.sharedFolders;
    m_tree = FileTree::scan(commitFolder(), m_rules, stop);
    m_tree.sharedFolders.clear();
    for (const QString& path : shared) {
        const auto parent = m_tree.entries.find(path.section(u'/', 0, -2).toStdString());
        const bool hasPlace =
            !path.contains(u'/') || (parent != m_tree.entries.end() && parent->second.type == FileStamp::Type::Folder);
        if (hasPlace && !m_tree.entries.contains(path.toStdString()))
            m_tree.sharedFolders << path;
    }
}

void Snapshot::copyFiles(const QString& source, const std::stop_token& stop)
{
    QCryptographicHash hash(QCryptographicHash::Sha1);
    const fs::path from = toPath(source);
    const fs::path to = toPath(folder());
    for (auto& [path, stamp] : m_tree.entries) {
        throwIfStopped(stop);
        const bool isInput = !m_rules.cacheNames.contains(QString::fromStdString(fs::path(path).filename()));
        if (isInput)
            hash.addData(QByteArray::fromStdString(path + '\0' + stamp.linkTarget));
        if (stamp.type == FileStamp::Type::Folder)
            fs::create_directory(to / path);
        if (stamp.type != FileStamp::Type::File)
            continue;
        fs::copy_file(from / path, to / path);
        stamp.size = static_cast<qint64>(fs::file_size(to / path));
        if (QFile file(to / path); isInput && file.open(QIODevice::ReadOnly))
            hash.addData(&file);
    }
    m_hash = hash.result().toHex();
}

} // namespace mutalens
