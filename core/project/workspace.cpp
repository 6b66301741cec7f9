#include "core/project/workspace.h"

#include "core/base/files.h"
#include "core/base/parallel.h"
#include "core/base/result.h"
#include "core/git/commits.h"
#include "core/git/head.h"
#include "core/languages/languagepack.h"
#include "core/project/settingsfile.h"

#include <QThread>

namespace mutalens {

namespace {

Snapshot::Exporter exporterOf(const QString& root, const QString& commit)
{
    if (commit.isEmpty())
        return {};
    return [=](const QStringList& presentFiles, const QString& folder) {
        exportCommit(root, commit, presentFiles, folder);
    };
}

} // namespace

int RunConditions::workerCount() const
{
    return jobs > 0 ? jobs : QThread::idealThreadCount();
}

Workspace::Workspace(const QString& root, const RunConditions& conditions, const std::stop_token& stop,
                     const QString& commit)
    : m_settings(readSettings(root, conditions.interpreter)),
      m_snapshot(root, folderRulesFor(m_settings), stop, exporterOf(root, commit)),
      m_sources(selectSources(m_snapshot.folder(), m_snapshot.tree().regularFiles(), m_settings)),
      m_framework(detectFramework(root, m_snapshot.folder(), m_settings, m_sources.paths, m_sources.leftOutPaths())),
      m_subject{m_snapshot, m_program, *m_framework}
{
    if (m_sources.paths.isEmpty())
        failInput(describeLackOfSources(m_sources));
    if (const QString problem = m_framework->problem(); !problem.isEmpty())
        failTests(problem);
    m_subject.sandbox = {chooseConfinement(conditions.sandbox), conditions.sandbox.allowNetwork,
                         m_framework->toolchain().neededPaths()};

    const IgnoreRules rules(m_settings);
    std::vector<ProgramFile> files(m_sources.paths.size());
    forEachIndex(static_cast<int>(files.size()), [&](int index) {
        throwIfStopped(stop);
        const QString& path = m_sources.paths.at(index);
        files[index] =
            analyseFile(path, readFile(m_snapshot.folder() + u'/' + path), m_sources.coverageExclusions, rules);
        if (m_sources.mutatedLines.contains(path))
            ignoreOutside(m_sources.mutatedLines.at(path), files[index].source);
    });
    for (ProgramFile& file : files)
        m_program.add(std::move(file));
}

QByteArray Workspace::fingerprintOfSources() const
{
    QStringList rules = m_sources.omissions;
    // Settings that only spell out what would be detected, as `init` writes them, change nothing.
    const bool isChosen = !m_settings.include.isEmpty() || !m_settings.exclude.isEmpty();
    if (isChosen && selectSources(m_snapshot.folder(), m_snapshot.tree().regularFiles(), {}).paths != m_sources.paths)
        rules << m_settings.include << "-" << m_settings.exclude;
    return contentHash(rules.join(u'\n').toUtf8()).left(12);
}

RunState Workspace::blankState() const
{
    const GitHead head = readGitHead(m_snapshot.projectRoot());
    RunState state{.info = {.started = QDateTime::currentDateTime(),
                            .commit = head.commit,
                            .branch = head.branch,
                            .confinement = confinementName(m_subject.sandbox.confinement),
                            .inputs = contentHash(m_snapshot.hash() + m_framework->commandLine().toUtf8()),
                            .configuration = fingerprintOf(m_settings) + fingerprintOfSources()}};
    for (const ProgramFile& file : m_program.files)
        state.files.push_back(file.source);
    return state;
}

} // namespace mutalens
