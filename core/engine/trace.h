#pragma once

#include "core/engine/suite.h"
#include "core/mutation/program.h"

namespace mutalens {

/// When something happened during the traced baseline.
struct Reach {
    /// In the suite's order.
    TestList tests;
    bool whileLoading = false;
    /// In something that later tests share, so that any of them could notice.
    bool isShared = false;
    /// The test files whose own code got here while loading. The empty name stands for any other loading.
    /// Where tests have compartments, it is those that are named.
    std::set<QString> loaders;
    /// The compartments whose hooks got here, outside any test.
    std::set<QString> hooks;

    bool isEmpty() const { return tests.empty() && !whileLoading && !isShared && hooks.empty(); }
    /// The compartments that got here while loading or in a hook.
    std::set<QString> outsideTests() const;
    Reach& operator+=(const Reach& other);
};

/// The traced baseline, arranged by place in the program.
class Trace
{
public:
    Trace(const Program& program, const Suite& suite, const std::vector<TraceRecord>& records,
          const QStringList& nonUnitFolders);

    /// When the mutated code would run.
    Reach reached(MutantRef ref) const;
    /// When the mutant could make a difference. It is certain to make none at any other time.
    Reach affected(MutantRef ref) const;
    /// The tests that run the mutant's method, or else its file. They are the best guess for a mutant that runs at
    /// load.
    TestList nearby(MutantRef ref) const;
    /// Empty for no method.
    const TestList& unitTests(MutantRef ref) const;
    const Reach& hits(int probe) const { return m_hits[probe]; }
    bool wasLoaded(int file) const { return !m_loads[file].isEmpty(); }
    bool hasCompartments() const { return m_suite.hasCompartments(); }
    /// Such a process may hold the program's code before any stage is reached.
    bool startsProcessesWhileLoading() const { return m_startsProcessesWhileLoading; }

    /// Fills in coverage, unit tests and evidence, from the tests that are not left out.
    void annotate(RunState& state) const;

private:
    const Site* siteOf(MutantRef ref) const;
    int probeOf(MutantRef ref) const;
    Reach differences(MutantRef ref) const;
    Reach counted(Reach reach) const;
    Evidence evidenceFor(MutantRef ref) const;

    const Program& m_program;
    const Suite& m_suite;
    /// By probe.
    std::vector<Reach> m_hits;
    std::vector<Reach> m_directHits;
    std::vector<Reach> m_doubts;
    std::vector<QStringList> m_samples;
    QSet<int> m_unwatched;
    std::map<std::pair<int, QByteArray>, Reach> m_differences;
    /// By method number.
    std::vector<Reach> m_directCalls;
    /// By file.
    std::vector<Reach> m_loads;
    std::vector<Reach> m_fileUses;
    bool m_startsProcessesWhileLoading = false;
};

} // namespace mutalens
