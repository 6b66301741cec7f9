#pragma once

#include "core/sandbox/confinement.h"
#include "core/sandbox/mirror.h"
#include "core/sandbox/process.h"
#include "core/sandbox/snapshot.h"

namespace mutalens {

struct SandboxSetup {
    Confinement confinement = Confinement::Bubblewrap;
    bool allowNetwork = false;
    /// What the tests need from outside the project, such as their interpreter, in case it lies in the temp folder.
    QStringList neededPaths;

    bool hasPrivateNetwork() const { return confinement == Confinement::Bubblewrap && !allowNetwork; }
};

/// One worker's copy of the project, its temp folder, and the confinement of what runs there.
class Sandbox
{
public:
    Sandbox(const Snapshot& snapshot, const SandboxSetup& setup, int index);

    /// The project's folder as the tests see it. With bubblewrap, the copy is mounted over the original.
    QString visibleRoot() const;
    const QString& originalRoot() const { return m_snapshot.projectRoot(); }
    /// For the shim's own files. Tests see it under the same path, and nothing in it is restored.
    QString harnessFolder() const { return m_folder + "/harness"; }

    /// Drops any checkpoint.
    void place(const QString& path, const QByteArray& content);
    void checkpoint();
    void reset();
    /// Undoes what tests wrote, and describes it. `scratch` starts the names of temp files that no other test reads.
    QByteArray restore(const QString& scratch = {});

    std::unique_ptr<Process> start(const QStringList& command, QProcessEnvironment environment) const;

private:
    bool isMounted() const { return m_setup.confinement == Confinement::Bubblewrap; }
    Mirror::Manifest projectManifest() const;
    Mirror::Entry movedLink(const QString& path, const FileStamp& stamp) const;
    /// One link to a shared folder. If it holds links back into the project, as workspaces have, it is rebuilt from
    /// links so that those lead into the copy.
    Mirror::Manifest linksTo(const QString& shared, int depth) const;
    Mirror::Manifest tempManifest() const;
    QStringList neededInTempFolder() const;
    std::vector<Mount> mounts() const;

    const Snapshot& m_snapshot;
    SandboxSetup m_setup;
    int m_index;
    QString m_folder;
    QString m_copy;
    QString m_tempFolder;
    Mirror m_project;
    Mirror m_temp;
    Descriptor m_ruleSet;
};

} // namespace mutalens
