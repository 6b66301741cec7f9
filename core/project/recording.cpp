#include "core/project/recording.h"

#include "core/base/result.h"
#include "core/marks/markfile.h"
#include "core/marks/matching.h"

namespace mutalens {
namespace {

/// Stores a run as it goes, and passes everything on.
class Recorder final : public RunObserver
{
public:
    Recorder(RunStore& store, RunInfo& info, RunObserver& next) : m_store(store), m_info(info), m_next(next) {}

    void phaseStarted(const QString& description) override { m_next.phaseStarted(description); }
    void noticed(const QString& notice) override { m_next.noticed(notice); }

    void measured(const RunState& state) override
    {
        m_info.id = m_store.begin(state);
        m_next.measured(state);
    }

    void judged(const std::vector<Judgement>& judgements, const Progress& progress) override
    {
        m_store.addVerdicts(m_info.id, judgements);
        m_next.judged(judgements, progress);
    }

private:
    RunStore& m_store;
    RunInfo& m_info;
    RunObserver& m_next;
};

std::unique_ptr<QLockFile> lockProject(const QString& root)
{
    RunStore::prepareFolder(root);
    auto lock = std::make_unique<QLockFile>(RunStore::folderOf(root) + "/run.lock");
    lock->setStaleLockTime(0);
    if (lock->tryLock())
        return lock;
    qint64 process = 0;
    QString program;
    if (!lock->getLockInfo(&process, nullptr, &program))
        failInput(Tr::tr("Cannot write %1. Check that you may write there.").arg(lock->fileName()));
    failInput(Tr::tr("A run is under way in this project, in %1 (process %2). Wait for it, or cancel it there.")
                  .arg(program, QString::number(process)));
}

} // namespace

Recording::Recording(const QString& root) : m_lock(lockProject(root)), m_store(root) {}

void Recording::judge(const Subject& subject, const Assignment& assignment, const QString& marksRoot,
                      const QElapsedTimer& sinceStart, RunState& state, RunObserver& observer,
                      const std::stop_token& stop)
{
    attachMarks(state, readMarks(marksRoot));
    Recorder recorder(m_store, state.info, observer);
    const Result<void> result = attempt([&] { judgeMutants(subject, assignment, state, recorder, stop); });
    if (result)
        state.info.seconds = static_cast<double>(sinceStart.elapsed()) / 1000;
    attachMarks(state, readMarks(marksRoot));
    if (state.info.id != 0)
        m_store.finish(state);
    orThrow(result);
}

} // namespace mutalens
