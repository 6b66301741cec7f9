#include "core/sandbox/sandbox.h"

#include "core/base/files.h"

#include <QDir>

namespace mutalens {
namespace {

constexpr QLatin1String kSystemTemp("/tmp");
/// As in node_modules/@scope/name.
constexpr int kDeepestLinkBack = 2;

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
    for (const auto& [path, stamp] : m_snapshot.tree().entries) {
        const bool isMoved = stamp.type == FileStamp::Type::Link && !isMounted();
        manifest.emplace(path, isMoved ? movedLink(QString::fromStdString(path), stamp)
                                       : Mirror::Entry{stamp, toPath(m_snapshot.folder()) / path});
    }
    for (const QString& shared : m_snapshot.tree().sharedFolders) {
        if (isMounted())
            manifest.emplace(shared.toStdString(), folderEntry());
        else
            manifest.merge(linksTo(shared, kDeepestLinkBack));
    }
    return manifest;
}

Mirror::Entry Sandbox::movedLink(const QString& path, const FileStamp& stamp) const
{
    // At its other path, the copy's links must still lead into the copy, or to the same place outside.
    const QDir folder = QFileInfo(originalRoot() + u'/' + path).dir();
    const QString target = QDir::cleanPath(folder.absoluteFilePath(QString::fromStdString(stamp.linkTarget)));
    return linkEntry(isWithin(target, originalRoot()) ? folder.relativeFilePath(target) : target);
}

Mirror::Manifest Sandbox::linksTo(const QString& shared, int depth) const
{
    const QString original = originalRoot() + u'/' + shared;
    Mirror::Manifest inside{{shared.toStdString(), folderEntry()}};
    bool leadsBack = false;
    const QDir::Filters everything = QDir::AllEntries | QDir::Hidden | QDir::System | QDir::NoDotAndDotDot;
    for (const QFileInfo& entry :
         depth > 0 ? QDir(original).entryInfoList(everything, QDir::Unsorted) : QFileInfoList()) {
        const QString path = shared + u'/' + entry.fileName();
        const auto isShared = [&](const QString& folder) {
            return isWithin(entry.symLinkTarget(), originalRoot() + u'/' + folder);
        };
        if (entry.isSymLink() && isWithin(entry.symLinkTarget(), originalRoot())
            && std::ranges::none_of(m_snapshot.tree().sharedFolders, isShared)) {
            inside.emplace(path.toStdString(), linkEntry(QDir(original).relativeFilePath(entry.symLinkTarget())));
            leadsBack = true;
        } else {
            Mirror::Manifest below = linksTo(path, entry.isDir() && !entry.isSymLink() ? depth - 1 : 0);
            leadsBack |= below.size() > 1;
            inside.merge(below);
        }
    }
    return leadsBack ? inside : Mirror::Manifest{{shared.toStdString(), linkEntry(original)}};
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
