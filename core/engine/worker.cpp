#include "core/engine/worker.h"

#include "core/base/files.h"
#include "core/base/parallel.h"
#include "core/languages/languagepack.h"

#include <QLoggingCategory>

namespace mutalens {
namespace {

Q_LOGGING_CATEGORY(runLog, "mutalens.runs", QtWarningMsg)

} // namespace

Worker::Worker(const Subject& subject, int index, const std::stop_token& stop)
    : m_program(subject.program), m_sandbox(subject.snapshot, subject.sandbox, index),
      m_session(subject.framework.open(m_sandbox, stop)), m_evadesChecks(subject.framework.runsOwnCommands())
{
    const LanguagePack& language = *m_program.files.front().language;
    for (const QString& path : subject.snapshot.tree().regularFiles()) {
        if (!m_evadesChecks || !language.handles(path))
            continue;
        const QByteArray text = readFile(subject.snapshot.folder() + u'/' + path);
        if (const QByteArray unchecked = language.withoutChecks(path, text); unchecked != text)
            m_sandbox.place(path, unchecked);
    }
}

TestRun Worker::run(Weave form, const TestRequest& request)
{
    placeAll(form);
    return execute(request);
}

TestRun Worker::runPatched(MutantRef ref, const TestRequest& request)
{
    placeAll(Weave::Plain);
    const Mutant& mutant = m_program.mutant(ref);
    place(ref.file, spliced(m_program.files[ref.file].source.text, mutant.span, mutant.replacement));
    m_edited = {ref.file};
    return execute(request);
}

TestRun Worker::runCanary(const TestRequest& request)
{
    for (const ProgramFile& file : m_program.files) {
        place(file.index, file.language->canary());
        m_edited.push_back(file.index);
    }
    return execute(request);
}

TestRun Worker::execute(const TestRequest& request)
{
    QElapsedTimer timer;
    timer.start();
    TestRun run = m_session->run(request);
    const TestResult* failure = run.firstFailure();
    qCDebug(runLog).nospace() << "us=" << timer.nsecsElapsed() / 1000 << " form=" << static_cast<int>(m_form)
                              << " stage=" << static_cast<int>(request.stage.kind) << " mutant=" << request.mutant
                              << " selected=" << (request.tests ? request.tests->size() : -1)
                              << " observed=" << request.observed.size() << " ran=" << run.results.size()
                              << " end=" << static_cast<int>(run.end) << " passed=" << run.passed() << ' '
                              << (failure ? failure->name + ": " + failure->message
                                          : run.interruptedTest + ": " + run.message);
    return run;
}

void Worker::placeAll(Weave form)
{
    if (std::exchange(m_form, form) != form) {
        m_edited.resize(m_program.files.size());
        std::iota(m_edited.begin(), m_edited.end(), 0);
    }
    for (const int index : std::exchange(m_edited, {})) {
        const ProgramFile& file = m_program.files[index];
        place(index, file.language->weave(m_program, file, form, m_sandbox.harnessFolder()));
    }
}

void Worker::place(int file, const QByteArray& content)
{
    m_session->unload();
    const QString& path = m_program.files[file].source.path;
    m_sandbox.place(path, m_evadesChecks ? m_program.files[file].language->withoutChecks(path, content) : content);
}

WorkerPool::WorkerPool(const Subject& subject, int size, const std::stop_token& stop)
    : m_subject(subject), m_passOnCancel(stop, [this] { abandon(); }), m_workers(size)
{
}

Worker& WorkerPool::operator[](int index)
{
    if (!m_workers[index]) {
        m_workers[index] = std::make_unique<Worker>(m_subject, index, m_stop.get_token());
        m_workers[index]->preload(m_preloads);
    }
    return *m_workers[index];
}

void WorkerPool::preload(const QStringList& libraries)
{
    m_preloads = libraries;
    for (const auto& worker : m_workers) {
        if (worker)
            worker->preload(libraries);
    }
}

void WorkerPool::together(int count, const std::function<void(int)>& work)
{
    inParallel(std::min(count, size()), work, [this] { abandon(); });
}

} // namespace mutalens
