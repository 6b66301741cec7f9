#include "core/project/measuring.h"

#include "core/import/amending.h"
#include "core/languages/languagepack.h"
#include "core/project/project.h"
#include "core/project/recording.h"

namespace mutalens {
namespace {

/// Our own mutants are no part of the imported run, so nobody is shown the state that has them.
class PhaseObserver final : public RunObserver
{
public:
    explicit PhaseObserver(RunObserver& next) : m_next(next) {}

    void phaseStarted(const QString& description) override { m_next.phaseStarted(description); }
    void noticed(const QString& notice) override { m_next.noticed(notice); }

private:
    RunObserver& m_next;
};

/// Adds the measured tests to the run's, and points the measured methods at them.
void takeTests(RunState& measured, RunState& state)
{
    QHash<QString, int> known;
    for (int index = 0; const TestCase& test : state.tests)
        known.insert(test.name, index++);
    for (const TestCase& test : measured.tests) {
        if (!known.contains(test.name)) {
            known.insert(test.name, static_cast<int>(state.tests.size()));
            state.tests.emplace_back();
        }
        state.tests[known[test.name]] = test;
    }
    for (SourceFile& file : measured.files) {
        for (Method& method : file.methods) {
            for (int& test : method.unitTests)
                test = known[measured.tests[test].name];
            std::ranges::sort(method.unitTests);
        }
    }
}

/// The two texts can differ in their line ends, and ours leaves out what is excluded from coverage.
void takeTrace(const SourceFile& measured, SourceFile& file)
{
    std::vector<int> methods;
    for (const Method& method : measured.methods) {
        const auto same = std::ranges::lower_bound(file.methods, method.line, {}, &Method::line);
        const bool isThere = same != file.methods.end() && same->line == method.line;
        methods.push_back(isThere ? static_cast<int>(same - file.methods.begin()) : -1);
        if (isThere)
            same->unitTests = method.unitTests;
    }
    file.statements = measured.statements;
    for (Statement& statement : file.statements)
        statement.method = statement.method < 0 ? -1 : methods[statement.method];
}

void addTrace(RunState measured, RunState& state)
{
    takeTests(measured, state);
    for (SourceFile& file : state.files) {
        if (!languageOf(file.path))
            continue;
        // One that is no source file by our own rules counts no lines.
        const int same = measured.fileIndex(file.path);
        takeTrace(same < 0 ? SourceFile() : measured.files[same], file);
        file.traced = true;
        file.reportedCoverage.reset();
    }
    std::erase_if(measured.files, [&](const SourceFile& file) { return state.fileIndex(file.path) >= 0; });
    for (SourceFile& file : measured.files) {
        file.mutants.clear();
        file.isForeign = true;
    }
    addFiles(state, std::move(measured.files));
}

void requireSameSource(const QString& root, const RunState& state)
{
    if (std::ranges::none_of(state.files, [](const SourceFile& file) { return languageOf(file.path); }))
        failInput(Tr::tr("Mutalens can only trace Python, JavaScript and TypeScript, and run %1 has no such file. "
                         "Import a coverage file instead.")
                      .arg(state.info.id));
    for (const SourceFile& file : state.files) {
        if (languageOf(file.path) && (!file.isInProject || hasChangedOnDisk(root, file)))
            failInput(Tr::tr("%1 is not as %2 judged it, so its coverage would not fit. Run %2 again first.")
                          .arg(file.path, state.info.tool));
    }
}

} // namespace

Result<RunState> measureProject(const QString& folder, const RunConditions& conditions, RunObserver& observer,
                                const std::stop_token& stop)
{
    return attempt([&] {
        const QString root = resolveRoot(folder);
        if (!RunStore::existsIn(root) || RunStore(root).current().value_or(RunInfo()).tool.isEmpty())
            return orThrow(runProject(root, {.conditions = conditions, .judgesMutants = false}, observer, stop));
        Recording recording(root);
        RunState state = recording.store().load().value_or(RunState());
        requireSameSource(root, state);
        observer.phaseStarted(Tr::tr("Reading the project"));
        const Workspace workspace(root, conditions, stop);
        RunState measured = workspace.blankState();
        PhaseObserver phases(observer);
        judgeMutants(workspace.subject(), {{}, conditions.workerCount(), workspace.settings().nonUnitFolders}, measured,
                     phases, stop);
        if (!std::ranges::all_of(measured.files, &SourceFile::traced))
            failTests(Tr::tr("These tests cannot be traced. Import a coverage file instead."));
        addTrace(std::move(measured), state);
        recording.store().finish(state);
        makeCurrent(root, state);
        return state;
    });
}

} // namespace mutalens
