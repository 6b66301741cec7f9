#pragma once

#include "core/languages/toolchain.h"
#include "core/model/settings.h"
#include "core/sandbox/sandbox.h"
#include "core/sandbox/watchdog.h"

#include <functional>
#include <set>

namespace mutalens {

/// How far the test process has come when a mutant is switched on.
struct Stage {
    enum class Kind {
        Loaded,          ///< The project and its tests are loaded.
        BeforeTestFiles, ///< All is loaded but for `testFiles`.
        BeforeFile,      ///< Loading has reached `file`, which is about to run.
        Start            ///< Nothing of the project is loaded.
    };

    Kind kind = Kind::Start;
    int file = -1;
    std::set<QString> testFiles;

    bool operator<(const Stage& other) const
    {
        return std::tie(kind, file, testFiles) < std::tie(other.kind, other.file, other.testFiles);
    }
    bool operator==(const Stage&) const = default;
};

struct TestRequest {
    /// Whether the mutant went on counting steps when it hung.
    enum class Hang { Unseen, Busy, Silent };

    /// Where the process cannot be forked at this stage, the mutant is on from the start.
    Stage stage;
    /// A switch number, or 0.
    int mutant = 0;
    /// In this order. Unset for the whole suite, less `skipped`.
    std::optional<QStringList> tests;
    QStringList skipped;
    /// Those of which `tests` has every test. They are run whatever a mutant makes of their tests' names.
    std::set<QString> wholeCompartments;
    bool isWoven = false;
    /// Running out of time would be the verdict, and no mere suspicion.
    bool isPatient = false;
    /// In an earlier run of these tests.
    Hang hang = Hang::Unseen;
    /// Past the first failure.
    bool keepGoing = false;
    /// Tests may be called without the framework's own reporting around them.
    bool shortcuts = false;
    /// Above zero, the run is traced.
    int probeCount = 0;
    /// The positions in `tests` after which to fingerprint what is left behind. -1 is before the first.
    std::vector<int> observed;
    bool findsChanges = false;
    /// For each test and for loading. 0 for no limit.
    qint64 stepBudget = 0;
    /// For the tests that need more. The empty name stands for loading.
    std::map<QString, qint64> largerStepBudgets;
    /// For the named test, or for loading when the name is empty.
    std::function<double(const QString&)> secondsAllowed;
    ResourceLimits limits;
};

struct TestResult {
    enum class Outcome { Passed, Skipped, Failed };

    QString name;
    Outcome outcome = Outcome::Passed;
    QString message;
    double seconds = 0;
    qint64 steps = 0;
    bool usedMutant = false;
    QString leftovers;
    /// With TestRequest::findsChanges, the names that lead to the long-lived state which the test changed.
    QStringList changedNames;
    /// Names the tests that share a process's state with it, such as those of its file. They run in their own order.
    /// Empty where the shim can fingerprint that state instead.
    QString compartment;
};

/// What the probes recorded during one part of a traced run.
struct TraceRecord {
    enum class Part {
        Load,
        Test,
        Shared ///< Any later test could see its effects: a shared fixture, or the end of the session.
    };

    Part part = Part::Test;
    QString test;
    /// While loading, the test file whose own code made the calls. Empty within the load of a source file.
    /// Where tests have compartments, the one that is loading or running a hook, or empty before any.
    QString testFile;
    std::vector<int> hitProbes;
    std::vector<int> directProbes;
    std::vector<int> calledMethods;
    std::vector<int> loadedFiles;
    /// Probes where a variant would have given another value, and those where that could not be told.
    std::vector<std::pair<int, QByteArray>> differences;
    std::vector<int> unsureProbes;
    /// Conditions that ran too often for all their values to be seen.
    std::vector<int> unwatchedProbes;
    std::vector<std::pair<int, QString>> samples;
    bool outlivesTest = false;
    bool inChildProcess = false;
    bool usedChance = false;
    bool usedFixedPort = false;
};

struct TestRun {
    enum class End {
        Completed, ///< With a completion record; single tests may have failed.
        Aborted,   ///< It crashed, exited early, could not load, or broke a cap.
        Endless,   ///< A loop was shown never to end.
        OutOfSteps,
        OutOfTime,
        Inconclusive ///< A selected test does not exist, or the mutant's code had run before the stage.
    };

    End end = End::Completed;
    std::vector<TestResult> results;
    /// The test that was running when the run was cut short.
    QString interruptedTest;
    QString lastCompartment;
    QString message;
    /// The stage could not be forked from, so this run loaded everything anew.
    bool missedStage = false;
    /// Not even the framework could be kept from run to run.
    bool startedAnew = false;
    /// The tests were collected.
    bool hasLoaded = false;
    double loadSeconds = 0;
    qint64 loadSteps = 0;
    QString leftoversOfLoad;
    /// Describes the files that the run left behind.
    QByteArray leftFiles;
    Usage peakUsage;

    std::vector<TraceRecord> trace;
    /// Source files that the tests loaded from elsewhere, and where from.
    std::map<QString, QString> foreignCopies;
    /// Passed to TestSession::preload.
    QStringList preloadable;

    const TestResult* firstFailure() const;
    bool passed() const { return end == End::Completed && !firstFailure(); }
    bool hung() const
    {
        return (end == End::Endless || end == End::OutOfSteps || end == End::OutOfTime) && !firstFailure();
    }
};

/// Runs tests in one sandbox, again and again. Each run starts clean.
class TestSession
{
public:
    virtual ~TestSession() = default;

    virtual TestRun run(const TestRequest& request) = 0;
    /// Loads, once, libraries that each run would otherwise load again.
    virtual void preload(const QStringList& /*libraries*/) {}
    /// Must be called before the sandbox's files are changed.
    virtual void unload() {}
};

/// One way to run a project's tests.
class TestFramework
{
public:
    virtual ~TestFramework() = default;

    /// What a user would type to run the same tests.
    virtual QString commandLine() const = 0;
    virtual const Toolchain& toolchain() const = 0;
    /// What keeps the tests from starting, as far as that can be seen without running anything.
    virtual QString problem() const = 0;
    /// Whether woven code can be run. If not, the whole suite is one test and each mutant is patched in.
    virtual bool canTrace() const = 0;
    /// Whether it runs commands that may check types, which only a change to the files can keep them from.
    virtual bool runsOwnCommands() const { return false; }
    virtual std::unique_ptr<TestSession> open(Sandbox& sandbox, std::stop_token stop) const = 0;
};

/// Runs nothing. `codeFolder` is the project at `root`, or a copy of it. `otherCode` is what else the project
/// has in the language of its sources.
std::unique_ptr<TestFramework> detectFramework(const QString& root, const QString& codeFolder, const Settings& settings,
                                               const QStringList& sources, const QStringList& otherCode);

} // namespace mutalens
