#include "core/engine/trace.h"

namespace mutalens {
namespace {

constexpr int kMostSamples = 8;

bool isBelowAny(const QString& testName, const QStringList& folderNames)
{
    const QStringList folders = testFileOf(testName).section(u'/', 0, -2).split(u'/');
    return std::ranges::any_of(
        folders, [&](const QString& folder) { return folderNames.contains(folder, Qt::CaseInsensitive); });
}

void note(Reach& reach, const TraceRecord& record, int test)
{
    if (const auto place = std::ranges::lower_bound(reach.tests, test);
        test >= 0 && (place == reach.tests.end() || *place != test))
        reach.tests.insert(place, test);
    if (record.part == TraceRecord::Part::Shared && !record.testFile.isEmpty()) {
        reach.hooks.insert(record.testFile);
        return;
    }
    if (record.part == TraceRecord::Part::Load) {
        reach.whileLoading = true;
        reach.loaders.insert(record.testFile);
    }
    // A test whose name differs from process to process, such as one with the time in it, cannot be selected.
    const bool isNameless = record.part == TraceRecord::Part::Test && test < 0;
    reach.isShared |= record.part == TraceRecord::Part::Shared || record.outlivesTest || isNameless;
}

} // namespace

std::set<QString> Reach::outsideTests() const
{
    std::set<QString> names = loaders;
    names.insert(hooks.begin(), hooks.end());
    return names;
}

Reach& Reach::operator+=(const Reach& other)
{
    TestList both;
    std::ranges::set_union(tests, other.tests, std::back_inserter(both));
    tests = std::move(both);
    whileLoading |= other.whileLoading;
    isShared |= other.isShared;
    loaders.insert(other.loaders.begin(), other.loaders.end());
    hooks.insert(other.hooks.begin(), other.hooks.end());
    return *this;
}

Trace::Trace(const Program& program, const Suite& suite, const std::vector<TraceRecord>& records,
             const QStringList& nonUnitFolders)
    : m_program(program), m_suite(suite), m_hits(program.probeCount), m_directHits(program.probeCount),
      m_doubts(program.probeCount), m_samples(program.probeCount), m_directCalls(program.methodCount),
      m_loads(program.files.size()), m_fileUses(program.files.size())
{
    for (const TraceRecord& record : records) {
        const int test = suite.indexOf(record.test);
        const auto noteAll = [&](const std::vector<int>& numbers, std::vector<Reach>& reaches) {
            for (const int number : numbers)
                note(reaches.at(number), record, test);
        };
        noteAll(record.hitProbes, m_hits);
        noteAll(record.unsureProbes, m_doubts);
        for (const int probe : record.unwatchedProbes) {
            note(m_doubts.at(probe), record, test);
            m_unwatched.insert(probe);
        }
        noteAll(record.loadedFiles, m_loads);
        if (test >= 0 && suite.test(test).outcome == TestResult::Outcome::Passed
            && !isBelowAny(record.test, nonUnitFolders)) {
            noteAll(record.directProbes, m_directHits);
            noteAll(record.calledMethods, m_directCalls);
        }
        for (const int probe : record.hitProbes) {
            const auto next = std::ranges::upper_bound(program.files, probe, {}, &ProgramFile::firstProbe);
            note(m_fileUses[std::prev(next)->index], record, test);
        }
        for (const auto& difference : record.differences)
            note(m_differences[difference], record, test);
        for (const auto& [probe, text] : record.samples) {
            if (m_samples.at(probe).size() < kMostSamples && !m_samples[probe].contains(text))
                m_samples[probe] << text;
        }
        m_startsProcessesWhileLoading |= record.part == TraceRecord::Part::Load && record.inChildProcess;
    }
}

const Site* Trace::siteOf(MutantRef ref) const
{
    const int site = m_program.plan(ref).site;
    return site < 0 ? nullptr : &m_program.files[ref.file].mutations.sites[site];
}

int Trace::probeOf(MutantRef ref) const
{
    const ProgramFile& file = m_program.files[ref.file];
    const MutantPlan& plan = m_program.plan(ref);
    if (plan.site >= 0)
        return file.siteProbe(plan.site);
    return plan.statement >= 0 ? file.statementProbe(plan.statement) : -1;
}

Reach Trace::reached(MutantRef ref) const
{
    const int probe = probeOf(ref);
    return counted(probe >= 0 ? m_hits[probe] : m_loads[ref.file]);
}

Reach Trace::differences(MutantRef ref) const
{
    const auto found = m_differences.find({probeOf(ref), m_program.plan(ref).variant});
    return found == m_differences.end() ? Reach() : counted(found->second);
}

Reach Trace::affected(MutantRef ref) const
{
    const Site* site = siteOf(ref);
    if (!site || (site->watch != Site::Watch::Operands && site->watch != Site::Watch::PureTruth))
        return reached(ref);
    return differences(ref) += counted(m_doubts[probeOf(ref)]);
}

TestList Trace::nearby(MutantRef ref) const
{
    const ProgramFile& file = m_program.files[ref.file];
    const int method = m_program.mutant(ref).method;
    const auto first = std::ranges::find(file.source.statements, method, &Statement::method);
    if (method < 0 || first == file.source.statements.end())
        return counted(m_fileUses[ref.file]).tests;
    return counted(m_hits[file.statementProbe(static_cast<int>(first - file.source.statements.begin()))]).tests;
}

const TestList& Trace::unitTests(MutantRef ref) const
{
    static const TestList none;
    const int method = m_program.mutant(ref).method;
    return method < 0 ? none : m_directCalls[m_program.files[ref.file].methodNumber(method)].tests;
}

Reach Trace::counted(Reach reach) const
{
    reach.tests = m_suite.withoutLeftOut(std::move(reach.tests));
    return reach;
}

Evidence Trace::evidenceFor(MutantRef ref) const
{
    Reach reach = reached(ref);
    const Site* site = siteOf(ref);
    Evidence evidence{.reachedWhileLoading = reach.whileLoading};
    if (site && site->watch != Site::Watch::Reach && !reach.isEmpty()) {
        // A doubt about a condition concerns its side effects; one about operands concerns the value itself.
        const bool isValueKnown = site->watch == Site::Watch::Operands ? m_doubts[probeOf(ref)].isEmpty()
                                                                       : !m_unwatched.contains(probeOf(ref));
        if (!differences(ref).isEmpty())
            evidence.change = Evidence::Change::Sometimes;
        else if (isValueKnown)
            evidence.change = Evidence::Change::Never;
        evidence.samples = m_samples[probeOf(ref)];
    }
    evidence.reachedBy = {reach.tests.begin(), reach.tests.end()};
    return evidence;
}

void Trace::annotate(RunState& state) const
{
    for (const ProgramFile& file : m_program.files) {
        SourceFile& source = state.files[file.index];
        source.traced = true;
        for (int index = 0; index < std::ssize(source.statements); ++index) {
            source.statements[index].covered = !counted(m_hits[file.statementProbe(index)]).isEmpty();
            source.statements[index].coveredDirectly = !counted(m_directHits[file.statementProbe(index)]).tests.empty();
        }
        for (int index = 0; index < std::ssize(source.methods); ++index) {
            const TestList tests = counted(m_directCalls[file.methodNumber(index)]).tests;
            source.methods[index].unitTests = {tests.begin(), tests.end()};
        }
        for (int index = 0; index < std::ssize(source.mutants); ++index) {
            if (source.mutants[index].outcome.verdict != Verdict::Ignored)
                source.mutants[index].evidence = evidenceFor({file.index, index});
        }
    }
}

} // namespace mutalens
