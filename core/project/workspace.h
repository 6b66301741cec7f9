#pragma once

#include "core/engine/worker.h"
#include "core/project/sources.h"

namespace mutalens {

/// The user's choices for anything that runs tests.
struct RunConditions {
    /// 0 for one for each core.
    int jobs = 0;
    SandboxPolicy sandbox;
    /// Overrides the settings unless it is empty.
    QString interpreter;

    int workerCount() const;
};

/// A project made ready for the engine: copied, parsed and mutated. Throws if it cannot be.
class Workspace
{
public:
    /// With a commit, it is the project as it was then, under today's settings.
    Workspace(const QString& root, const RunConditions& conditions, const std::stop_token& stop,
              const QString& commit = {});

    const Settings& settings() const { return m_settings; }
    const Subject& subject() const { return m_subject; }
    /// The program's files, with nothing measured yet.
    RunState blankState() const;

private:
    QByteArray fingerprintOfSources() const;

    Settings m_settings;
    Snapshot m_snapshot;
    Sources m_sources;
    std::unique_ptr<TestFramework> m_framework;
    Program m_program;
    Subject m_subject;
};

} // namespace mutalens
