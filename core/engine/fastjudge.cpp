#include "core/engine/fastjudge.h"

#include <span>

namespace mutalens {
namespace {

constexpr size_t kMostGuesses = 16;
constexpr size_t kMostGuessesWhileLoading = 3;
constexpr size_t kShortExcerpt = 4;
constexpr double kLongSuiteInLoads = 3;
constexpr double kForkSeconds = 0.005;
constexpr double kStartSeconds = 1;
constexpr double kFingerprintSeconds = 0.002;
/// A round of guesses is worth its risk while it costs this share of the round that settles the matter.
constexpr double kShareForGuesses = 0.25;
constexpr size_t kMostKeptControls = 64;
constexpr qint64 kMillisecondsToFindKill = 150;
constexpr int kWholeSuiteAttempts = 3;

} // namespace

std::optional<Outcome> judgeWithoutRun(const Trace& trace, MutantRef ref)
{
    if (trace.reached(ref).isEmpty())
        return Outcome{Verdict::NoCoverage};
    if (trace.affected(ref).isEmpty())
        return Outcome{Verdict::Survived};
    return std::nullopt;
}

Stage stageFor(const Trace& trace, MutantRef ref)
{
    const Reach affected = trace.affected(ref);
    if (!affected.whileLoading)
        return {Stage::Kind::Loaded};
    if (trace.startsProcessesWhileLoading() || trace.hasCompartments())
        return {};
    const std::set<QString> loaders = trace.reached(ref).loaders;
    if (affected.isShared || loaders.contains({}))
        return {Stage::Kind::BeforeFile, ref.file};
    return {.kind = Stage::Kind::BeforeTestFiles, .testFiles = loaders};
}

FastJudge::FastJudge(const Court& court, Worker& worker) : m_court(court), m_worker(worker)
{
    court.controls.trust(settingOf({}, {}));
}

std::optional<Outcome> FastJudge::judge(MutantRef ref, const std::optional<Hang>& hang)
{
    m_switch = m_court.program.files[ref.file].switchNumber(ref.mutant);
    if (const Stage stage = stageFor(m_court.trace, ref); std::exchange(m_stage, stage) != stage)
        m_excerptControls.clear();
    m_mayWait = hang || !m_court.suite.hasCompartments();
    m_postponed.reset();
    std::optional<Outcome> outcome = hang ? waitOut(*hang) : std::nullopt;
    if (!outcome)
        outcome = decide(ref);
    if (m_postponed)
        return std::nullopt;
    if (outcome && outcome->verdict == Verdict::Killed)
        m_court.killers.record(ref, outcome->killedBy);
    return outcome;
}

std::optional<Outcome> FastJudge::decide(MutantRef ref)
{
    const Suite& suite = m_court.suite;
    const Reach affected = m_court.trace.affected(ref);
    m_users = m_court.dependencies.usersOf(ref);
    if (suite.hasCompartments())
        return decideByCompartments(ref, affected);
    const bool isOutsideMethods =
        m_court.program.files[ref.file].outline.methodAt(m_court.program.mutant(ref).span) < 0;
    if (isLoadingProgram() || affected.isShared || isOutsideMethods) {
        Reach candidates = affected;
        candidates += {m_users.empty() ? m_court.trace.nearby(ref) : suite.withoutLeftOut(m_users)};
        m_untried = m_court.killers.rank(ref, candidates.tests);
        if (auto outcome = tryQuickKills(suite.all(), false))
            return outcome;
        return tryWholeSuite();
    }

    // Any test of a file could use what the file's own code made with the mutant.
    const TestList candidates = (Reach{suite.inFiles(m_stage.testFiles)} += affected).tests;
    const Excerpt excerpt = excerptAround(m_court.dependencies.closure(candidates));
    m_untried = m_court.killers.rank(ref, candidates);
    if (auto outcome = tryQuickKills(excerpt.tests, true))
        return outcome;
    if (auto outcome = excerpt.tests.empty() ? std::nullopt : tryExcerpt(excerpt, affected.tests))
        return outcome;
    return tryWholeSuite();
}

std::optional<Outcome> FastJudge::decideByCompartments(MutantRef ref, const Reach& affected)
{
    const Suite& suite = m_court.suite;
    // It runs in the build or in a global set-up, which come before any switch.
    if (affected.loaders.contains({}))
        return std::nullopt;
    const std::set<QString> others = affected.outsideTests();
    Reach candidates = affected;
    if (!others.empty())
        candidates += {m_users.empty() ? m_court.trace.nearby(ref) : suite.withoutLeftOut(m_users)};
    m_untried = m_court.killers.rank(ref, candidates.tests);

    const TestList first = m_untried.empty() ? TestList() : suite.inCompartments({m_untried.front()});
    TestList guesses = m_untried;
    std::erase_if(guesses, [&](int test) { return !std::ranges::binary_search(first, test); });
    // The likeliest goes alone, because its control is then seldom a new one.
    const double finalSeconds = suite.seconds(first);
    const double startSeconds = (others.empty() ? 0 : suite.loadSeconds()) + (suite.startsAnew() ? kStartSeconds : 0);
    for (const size_t most : {size_t(1), kMostGuesses}) {
        const double forks = most == 1 ? 1 : 4;
        if (guesses.empty() || finalSeconds - suite.test(guesses.front()).seconds < forks * kForkSeconds + startSeconds)
            break;
        if (auto outcome = tryGuesses(likeliest(guesses, most, finalSeconds)))
            return outcome;
        guesses.erase(guesses.begin());
    }
    // A file with no test to select can still fail as it loads.
    const bool isSelectable = !affected.isShared && std::ranges::none_of(others, [&](const QString& name) {
        return suite.inCompartments({}, {name}).empty();
    });
    if (auto outcome = !isSelectable ? std::nullopt : tryCompartments(suite.inCompartments(m_untried, others)))
        return outcome;
    return tryWholeSuite();
}

std::optional<Outcome> FastJudge::tryCompartments(const TestList& tests)
{
    if (tests.empty())
        return std::nullopt;
    const TestRun run = runMutant(tests, Patience::Short);
    if (!run.passed()) {
        // Only files can pass from one compartment to the next.
        const TestList last = m_court.suite.inCompartments({}, {run.lastCompartment});
        return convict(run, run.leftFiles.isEmpty() && !last.empty() ? last : tests, true);
    }
    if ((run.leftFiles.isEmpty() && !m_court.suite.leavesFiles()) || tests.size() == m_court.suite.all().size()
        || run.leftFiles == controlOf({tests}).leftFiles)
        return Outcome{Verdict::Survived};
    return std::nullopt;
}

std::optional<Outcome> FastJudge::tryQuickKills(const TestList& deciding, bool isExcerpt)
{
    const Suite& suite = m_court.suite;
    const bool startsWithBestGuess = !m_untried.empty() && !deciding.empty() && m_untried.front() == deciding.front();
    if (deciding.size() <= (startsWithBestGuess && isExcerpt ? kShortExcerpt : 1))
        return std::nullopt;
    // Each round loads the postponed files again.
    if (!m_stage.testFiles.empty() && suite.seconds(deciding) < suite.loadSeconds())
        return std::nullopt;
    const double finalSeconds = suite.seconds(deciding) + (isLoadingProgram() ? suite.loadSeconds() : 0);
    // While loading, each further test may cost the load of its file.
    if (auto outcome = tryGuesses(
            likeliest(m_untried, isLoadingProgram() ? kMostGuessesWhileLoading : kMostGuesses, finalSeconds)))
        return outcome;
    return tryGuesses(quickPart(deciding, finalSeconds));
}

bool FastJudge::isLoadingProgram() const
{
    return m_stage.kind == Stage::Kind::BeforeFile || m_stage.kind == Stage::Kind::Start;
}

TestList FastJudge::likeliest(const TestList& ranked, size_t most, double finalSeconds) const
{
    TestList guesses;
    double seconds = 0;
    for (const int test : std::span(ranked).first(std::min(most, ranked.size()))) {
        seconds += m_court.suite.test(test).seconds;
        if (!guesses.empty() && seconds > std::max(kShareForGuesses * finalSeconds, kForkSeconds))
            break;
        guesses.push_back(test);
    }
    if (!m_court.suite.hasCompartments())
        return m_court.dependencies.arrange(guesses, m_users);
    const TestList needed = m_court.dependencies.closure(guesses);
    TestList chosen = m_court.suite.inCompartments(guesses);
    std::erase_if(chosen, [&](int test) { return !std::ranges::binary_search(needed, test); });
    return chosen;
}

TestList FastJudge::quickPart(TestList tests, double finalSeconds) const
{
    const Suite& suite = m_court.suite;
    const double average = suite.seconds(tests) / static_cast<double>(tests.size());
    std::erase_if(tests, [&](int test) { return suite.test(test).seconds > average; });
    tests = m_court.dependencies.closure((Reach{tests} += {m_users}).tests);
    const double seconds =
        suite.seconds(tests) + (m_stage.kind == Stage::Kind::Loaded ? 2 * kForkSeconds : suite.loadSeconds());
    return seconds < kShareForGuesses * finalSeconds ? tests : TestList();
}

std::optional<Outcome> FastJudge::tryGuesses(const TestList& guesses)
{
    if (guesses.empty())
        return std::nullopt;
    const TestRun run = runMutant(guesses, Patience::Short);
    return run.passed() ? std::nullopt : convict(run, guesses);
}

std::optional<Outcome> FastJudge::tryExcerpt(const Excerpt& excerpt, const TestList& affected)
{
    TestRun run = runMutant(excerpt.tests, Patience::Short, excerpt.gaps);
    if (!run.passed())
        return convict(run, excerpt.tests);
    return leavesTheSameBehind(run, excerpt, affected) ? std::optional(Outcome{Verdict::Survived}) : std::nullopt;
}

std::optional<Outcome> FastJudge::tryWholeSuite()
{
    // Postponing changes the suite's order. And where all is loaded and run anyway, switches only slow a long suite
    // down.
    if (!m_stage.testFiles.empty()
        || (isLoadingProgram() && !m_court.suite.hasCompartments()
            && m_court.suite.seconds(m_court.suite.all()) > kLongSuiteInLoads * m_court.suite.loadSeconds()))
        return std::nullopt;
    for (int attempt = 0; attempt < kWholeSuiteAttempts && !m_court.suite.all().empty(); ++attempt) {
        const TestRun run = runMutant({}, Patience::Long);
        if (run.passed())
            return Outcome{Verdict::Survived};
        Outcome outcome = outcomeOfFailure(run);
        // A test that also fails alone needs no control of the whole suite.
        if (const int killer = m_court.suite.indexOf(outcome.killedBy); killer >= 0 && run.firstFailure()) {
            const TestList alone{killer};
            if (runMutant(alone, Patience::Short).firstFailure() && passesWithoutMutant(alone, outcome.killedBy))
                return outcome;
        }
        if (passesWithoutMutant({}, m_court.suite.indexOf(outcome.killedBy) < 0 ? QString() : outcome.killedBy))
            return outcome;
    }
    return std::nullopt;
}

std::optional<Outcome> FastJudge::convict(const TestRun& failed, const TestList& selection, bool isKeptWhole)
{
    if (failed.end == TestRun::End::Inconclusive)
        return std::nullopt;
    Outcome outcome = outcomeOfFailure(failed);
    TestList started = selection;
    if (const auto killer = std::ranges::find(started, m_court.suite.indexOf(outcome.killedBy));
        killer != started.end() && !isKeptWhole)
        started.erase(killer + 1, started.end());
    // A control of a whole compartment watches all its tests for flakiness at once.
    if (!passesWithoutMutant(started, isKeptWhole ? failed.lastCompartment : outcome.killedBy))
        return std::nullopt;
    if (!failed.hung() || failed.end == TestRun::End::Endless)
        return outcome;

    if (auto kill = findKillInsteadOfHang(failed))
        return kill;
    const Hang hang{started,
                    failed.end == TestRun::End::OutOfSteps ? TestRequest::Hang::Busy : TestRequest::Hang::Silent,
                    failed.interruptedTest.isEmpty() && m_stage.kind != Stage::Kind::Loaded};
    if (m_mayWait)
        return waitOut(hang);
    m_postponed = hang;
    return outcome;
}

std::optional<Outcome> FastJudge::waitOut(const Hang& hang)
{
    TestRequest request = m_court.suite.request(m_stage, hang.tests, Patience::Long);
    request.mutant = m_switch;
    request.hang = hang.kind;
    // The baseline's time is that of the slowest compartment, with nothing in any cache.
    if (hang.isWhileLoading && m_court.suite.hasCompartments())
        request.secondsAllowed = m_court.suite.allowance(Patience::Long, controlOf({hang.tests}).loadSeconds);
    const TestRun patient = m_worker.run(Weave::Switches, request);
    if (patient.passed() || patient.end == TestRun::End::Inconclusive
        || !passesWithoutMutant(hang.tests, outcomeOfFailure(patient).killedBy))
        return std::nullopt;
    return outcomeOfFailure(patient);
}

std::optional<Outcome> FastJudge::findKillInsteadOfHang(TestRun hang)
{
    QElapsedTimer timer;
    timer.start();
    while (hang.hung() && m_court.suite.indexOf(hang.interruptedTest) >= 0
           && !timer.hasExpired(kMillisecondsToFindKill)) {
        for (const TestResult& passed : hang.results)
            std::erase(m_untried, m_court.suite.indexOf(passed.name));
        if (std::erase(m_untried, m_court.suite.indexOf(hang.interruptedTest)) == 0)
            break;
        const TestList guesses = likeliest(m_untried, kMostGuesses, 1);
        if (guesses.empty())
            break;
        hang = runMutant(guesses, Patience::Short);
        if (hang.firstFailure() || hang.end == TestRun::End::Endless)
            return convict(hang, guesses);
    }
    return std::nullopt;
}

bool FastJudge::passesWithoutMutant(const Selection& selection, const QString& killer)
{
    return m_court.controls.clears(settingOf(m_stage, selection), killer, [&] {
        const Suite& suite = m_court.suite;
        const TestRequest request = suite.request(m_stage, selection, Patience::Long);
        TestRun control = m_worker.run(Weave::Switches, request);
        // Other steps than in the baseline mean that a test does something else without those before it.
        const auto strays = [&](const TestResult& result) {
            const int test = suite.indexOf(result.name);
            return test >= 0 && !request.wholeCompartments.contains(result.compartment)
                   && result.steps != suite.test(test).steps;
        };
        if (suite.hasCompartments() && std::ranges::any_of(control.results, strays))
            control.end = TestRun::End::Inconclusive;
        return control;
    });
}

const TestRun& FastJudge::controlOf(const Excerpt& excerpt)
{
    if (!m_excerptControls.contains(excerpt.tests)) {
        if (m_excerptControls.size() >= kMostKeptControls)
            m_excerptControls.clear();
        TestRequest request = m_court.suite.request(m_stage, excerpt.tests, Patience::Long);
        request.observed = excerpt.gaps;
        m_excerptControls[excerpt.tests] = m_worker.run(Weave::Switches, request);
    }
    return m_excerptControls[excerpt.tests];
}

bool FastJudge::leavesTheSameBehind(const TestRun& run, const Excerpt& excerpt, const TestList& affected)
{
    const Suite& suite = m_court.suite;
    if (excerpt.gaps.empty() && excerpt.tests == suite.all())
        return true;
    const TestRun& control = controlOf(excerpt);
    if (!control.passed() || control.leftFiles != run.leftFiles || control.leftoversOfLoad != run.leftoversOfLoad
        || run.results.size() != excerpt.tests.size())
        return false;
    for (size_t position = 0; position < excerpt.tests.size(); ++position) {
        const int test = excerpt.tests[position];
        const TestResult& result = run.results[position];
        // Other steps than in the baseline mean that the test does something else without those before it.
        if (result.leftovers != control.results[position].leftovers
            || control.results[position].steps != suite.test(test).steps
            || (!result.usedMutant && std::ranges::binary_search(affected, test)))
            return false;
    }
    return std::ranges::none_of(excerpt.gaps, [&](int position) {
        return (position < 0 ? run.leftoversOfLoad : run.results[position].leftovers).isEmpty();
    });
}

FastJudge::Excerpt FastJudge::excerptAround(const TestList& affected) const
{
    const Suite& suite = m_court.suite;
    Excerpt excerpt;
    if (!m_stage.testFiles.empty())
        excerpt.gaps.push_back(-1);
    for (auto test = affected.begin(); test != affected.end(); ++test) {
        excerpt.tests.push_back(*test);
        const int next = test + 1 == affected.end() ? suite.size() : *(test + 1);
        TestList between;
        double seconds = 0;
        for (int other = *test + 1; other < next && seconds <= kFingerprintSeconds; ++other) {
            between.push_back(other);
            seconds += suite.test(other).seconds;
        }
        if (seconds > kFingerprintSeconds)
            excerpt.gaps.push_back(static_cast<int>(excerpt.tests.size()) - 1);
        else
            std::ranges::copy(suite.withoutLeftOut(between), std::back_inserter(excerpt.tests));
    }
    return excerpt;
}

TestRun FastJudge::runMutant(const Selection& selection, Patience patience, const std::vector<int>& observed)
{
    TestRequest request = m_court.suite.request(m_stage, selection, patience);
    request.mutant = m_switch;
    request.observed = observed;
    return m_worker.run(Weave::Switches, request);
}

} // namespace mutalens
