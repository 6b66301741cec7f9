#include "core/sandbox/sandbox.h"

#include "core/base/files.h"

#include <QDir>

namespace mutalens {
namespace {

constexpr QLatin1String kSystemTemp("/tmp");

Mirror::Entry folderEntry()
{
    return {{FileStamp::Type::Folder, 0700}};
}

Mirror::Entry linkEntry(const QString& target)
{
    return {{.type = FileStamp::Type::Link, .linkTarget = target.toStdString()}};
}

} // namespace

Sandbox::Sandbox(const Snapshot& snapshot, const SandboxSetup& setup, int index)
    : m_snapshot(snapshot), m_setup(setup), m_index(index), m_folder(snapshot.sandboxFolder(index)),
      m_copy(m_folder + "/project/" + QDir(snapshot.projectRoot()).dirName()), m_tempFolder(m_folder + "/tmp"),
      m_project(toPath(m_copy), toPath(m_folder + "/project-checkpoint"), projectManifest(),
                snapshot.rules().cacheNames),
      m_temp(toPath(m_tempFolder), toPath(m_folder + "/tmp-checkpoint"), tempManifest(), {})
{
    makeFolder(harnessFolder());
    if (setup.confinement == Confinement::Landlock)
        m_ruleSet = landlockRuleSet({m_copy, m_tempFolder, harnessFolder()}, setup.allowNetwork);
}

QString Sandbox::visibleRoot() const
{
    return isMounted() ? originalRoot() : m_copy;
}

void Sandbox::place(const QString& path, const QByteArray& content)
{
    m_project.place(path, content);
}

void Sandbox::checkpoint()
{
    m_project.checkpoint();
    m_temp.checkpoint();
}

void Sandbox::reset()
{
    m_project.reset();
    m_temp.reset();
}

QByteArray Sandbox::restore(const QString& scratch)
{
    return m_project.restore() + m_temp.restore(scratch);
}

std::unique_ptr<Process> Sandbox::start(const QStringList& command, QProcessEnvironment environment) const
{
    const QString temp = isMounted() ? kSystemTemp : m_tempFolder;
    for (const char* name : {"TMPDIR", "TMP", "TEMP"})
        environment.insert(name, temp);
    environment.insert("XDG_CACHE_HOME", temp + "/.cache");
    environment.insert("PWD", visibleRoot());
    environment.insert("MUTALENS_WORKER", QString::number(m_index));
    const QStringList prefix =
        isMounted() ? bubblewrapCommand(mounts(), visibleRoot(), m_setup.allowNetwork) : QStringList();
    return std::make_unique<Process>(Launch{prefix + command, environment, m_copy, m_ruleSet.get()});
}

Mirror::Manifest Sandbox::projectManifest() const
{
    Mirror::Manifest manifest;
    const QDir original(originalRoot());
    for (const auto& [path, stamp] : m_snapshot.tree().entries) {
        Mirror::Entry entry{stamp, toPath(m_snapshot.folder()) / path};
        if (stamp.type == FileStamp::Type::Link && !isMounted()) {
            // At its other path, the copy's links must still lead into the copy, or to the same place outside.
            const QDir folder = QFileInfo(original.filePath(QString::fromStdString(path))).dir();
            const QString target = QDir::cleanPath(folder.absoluteFilePath(QString::fromStdString(stamp.linkTarget)));
            entry = linkEntry(isWithin(target, originalRoot()) ? folder.relativeFilePath(target) : target);
        }
        manifest.emplace(path, entry);
    }
    for (const QString& shared : m_snapshot.tree().sharedFolders)
        manifest.emplace(shared.toStdString(), isMounted() ? folderEntry() : linkEntry(original.filePath(shared)));
    return manifest;
}

Mirror::Manifest Sandbox::tempManifest() const
{
    Mirror::Manifest manifest{{".cache", folderEntry()}, {".shm", folderEntry()}, {".var", folderEntry()}};
    // Removing a mount point from outside would undo the mount.
    for (const QString& folder : neededInTempFolder())
        manifest.emplace(QDir(folder).dirName().toStdString(), folderEntry());
    return manifest;
}

QStringList Sandbox::neededInTempFolder() const
{
    QStringList folders;
    for (const QString& path : m_setup.neededPaths + QStringList{originalRoot(), m_folder}) {
        for (const QString& form : {QDir::cleanPath(path), QFileInfo(path).canonicalFilePath()}) {
            const QString top = form.section(u'/', 0, 2);
            if (isMounted() && form.startsWith(kSystemTemp + u'/') && QFileInfo(top).isDir())
                folders << top;
        }
    }
    folders.removeDuplicates();
    return folders;
}

std::vector<Mount> Sandbox::mounts() const
{
    std::vector<Mount> mounts{{m_tempFolder, kSystemTemp, true}, {m_tempFolder + "/.shm", "/dev/shm", true}};
    if (QFileInfo("/var/tmp").isDir() && !isWithin(originalRoot(), "/var/tmp"))
        mounts.push_back({m_tempFolder + "/.var", "/var/tmp", true});
    for (const QString& folder : neededInTempFolder())
        mounts.push_back({folder, folder});
    mounts.push_back({m_copy, originalRoot(), true});
    for (const QString& shared : m_snapshot.tree().sharedFolders)
        mounts.push_back({originalRoot() + u'/' + shared, originalRoot() + u'/' + shared});
    mounts.push_back({harnessFolder(), harnessFolder(), true});
    return mounts;
}

} // namespace mutalens
