#include "core/engine/suite.h"

#include <numeric>

namespace mutalens {
namespace {

struct Allowance {
    double seconds = 0;
    double timesUsualSeconds = 0;
    qint64 steps = 0;
    qint64 timesUsualSteps = 0;
};

constexpr Allowance allowanceFor(Patience patience)
{
    switch (patience) {
    case Patience::Short:
        return {0.2, 3, 3'000, 5};
    case Patience::Long:
        return {2, 5, 50'000'000, 100};
    case Patience::Unlimited:
        break;
    }
    return {900, 0, 0, 0};
}

} // namespace

void Suite::learn(const TestRun& run)
{
    m_tests = run.results;
    m_indexes.clear();
    m_compartments.clear();
    for (int index = 0; index < size(); ++index) {
        m_indexes.insert(m_tests[index].name, index);
        if (!m_tests[index].compartment.isEmpty())
            m_compartments[m_tests[index].compartment].push_back(index);
        m_slowestSeconds = std::max(m_slowestSeconds, m_tests[index].seconds);
    }
    m_loadSeconds = run.loadSeconds;
    m_startsAnew = run.startedAnew;
    m_leavesFiles = !run.leftFiles.isEmpty();
    m_loadSteps = run.loadSteps;
    m_limits = ResourceLimits::above(run.peakUsage);
}

void Suite::leaveOut(const QString& name, TestCase::State state, const QString& message)
{
    const std::scoped_lock lock(m_mutex);
    m_leftOut.try_emplace(name, TestCase{.name = name, .state = state, .message = message});
}

bool Suite::isLeftOut(const QString& name) const
{
    const std::scoped_lock lock(m_mutex);
    return m_leftOut.contains(name);
}

std::vector<TestCase> Suite::cases() const
{
    std::vector<TestCase> cases;
    for (const TestResult& test : m_tests) {
        const bool isSkipped = test.outcome == TestResult::Outcome::Skipped;
        cases.push_back({test.name, isSkipped ? TestCase::State::Skipped : TestCase::State::Passing, test.seconds});
    }
    const std::scoped_lock lock(m_mutex);
    for (const QString& name : m_plainOnly) {
        if (!m_leftOut.contains(name))
            cases.push_back({.name = name, .isUntraced = true});
    }
    for (const auto& [name, test] : m_leftOut)
        (indexOf(name) < 0 ? cases.emplace_back() : cases[indexOf(name)]) = test;
    return cases;
}

TestList Suite::all() const
{
    TestList tests(m_tests.size());
    std::iota(tests.begin(), tests.end(), 0);
    return withoutLeftOut(tests);
}

TestList Suite::inFiles(const std::set<QString>& paths) const
{
    TestList tests = paths.empty() ? TestList() : all();
    std::erase_if(tests, [&](int index) { return !paths.contains(testFileOf(m_tests[index].name)); });
    return tests;
}

TestList Suite::inCompartments(const TestList& tests, const std::set<QString>& names) const
{
    TestList found;
    QSet<QString> seen;
    const auto add = [&](const QString& name) {
        if (const auto members = m_compartments.find(name); members != m_compartments.end() && !seen.contains(name))
            found.insert(found.end(), members->second.begin(), members->second.end());
        seen.insert(name);
    };
    for (const int test : tests)
        add(m_tests[test].compartment);
    std::ranges::for_each(names, add);
    return withoutLeftOut(found);
}

TestList Suite::withoutLeftOut(TestList tests) const
{
    const std::scoped_lock lock(m_mutex);
    for (const auto& [name, test] : m_leftOut) {
        if (const int index = indexOf(name); index >= 0)
            std::erase(tests, index);
    }
    return tests;
}

double Suite::seconds(const TestList& tests) const
{
    return std::accumulate(tests.begin(), tests.end(), 0.0,
                           [&](double sum, int index) { return sum + m_tests[index].seconds; });
}

TestRequest Suite::request(const Stage& stage, const Selection& selection, Patience patience) const
{
    TestRequest request = plainRequest(patience);
    request.stage = stage;
    request.isWoven = true;
    request.shortcuts = m_shortcuts;
    request.skipped << m_plainOnly;
    const Allowance allowance = allowanceFor(patience);
    request.stepBudget = allowance.steps;
    const auto allow = [&](const QString& name, qint64 usualSteps) {
        if (allowance.timesUsualSteps * usualSteps > allowance.steps)
            request.largerStepBudgets[name] = allowance.timesUsualSteps * usualSteps;
    };
    allow({}, m_loadSteps);
    if (selection)
        request.tests.emplace();
    std::map<QString, size_t> counts;
    for (const int index : selection ? *selection : all()) {
        allow(m_tests[index].name, m_tests[index].steps);
        if (selection)
            *request.tests << m_tests[index].name;
        ++counts[m_tests[index].compartment];
    }
    for (const auto& [name, count] : counts) {
        if (hasCompartments() && count == inCompartments({}, {name}).size())
            request.wholeCompartments.insert(name);
    }
    return request;
}

std::function<double(const QString&)> Suite::allowance(Patience patience, double loadSeconds) const
{
    return [this, loadSeconds, allowed = allowanceFor(patience)](const QString& name) {
        const int index = indexOf(name);
        const double usual = index >= 0 ? m_tests[index].seconds : loadSeconds + m_slowestSeconds;
        return allowed.seconds + allowed.timesUsualSeconds * usual;
    };
}

TestRequest Suite::plainRequest(Patience patience) const
{
    TestRequest request{.isPatient = patience != Patience::Short,
                        .secondsAllowed = allowance(patience, m_loadSeconds),
                        .limits = m_limits};
    const std::scoped_lock lock(m_mutex);
    for (const auto& [name, test] : m_leftOut)
        request.skipped << name;
    return request;
}

} // namespace mutalens
