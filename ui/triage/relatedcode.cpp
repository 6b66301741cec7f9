#include "ui/triage/relatedcode.h"

#include "core/triage/mutantview.h"
#include "ui/shell/projectsession.h"

namespace mutalens {
namespace {

QString roleOf(const ReachingTest& test, const SourceFile& file)
{
    if (!file.traced)
        return {};
    return test.isUnitTest ? Tr::tr("unit") : Tr::tr("indirect");
}

} // namespace

void RelatedCode::setMutant(std::optional<MutantRef> ref)
{
    const RunState& state = m_session.state();
    const bool isSame = ref && m_id == state.mutant(*ref).id;
    const QString openTest = m_open >= 0 && m_open < std::ssize(m_tests) ? m_tests[m_open].name : QString();
    m_id = ref ? state.mutant(*ref).id : QString();
    m_tests.clear();
    if (!isSame) {
        m_references = {};
        m_referenceFinder.forget();
    }
    if (ref) {
        const Mutant& mutant = state.mutant(*ref);
        const QString killer = isDetected(mutant.outcome.verdict) ? mutant.outcome.killedBy : QString();
        if (!killer.isEmpty())
            m_tests.push_back({killer, Tr::tr("killed it")});
        for (const ReachingTest& test : testsReaching(state, *ref)) {
            if (test.name != killer)
                m_tests.push_back({test.name, roleOf(test, state.files[ref->file])});
        }
        m_referenceFinder.runLatest(
            [index = m_session.codeIndex(), file = ref->file, span = mutant.span] {
                return attempt([&] { return index->referencesOf(file, span); }).value_or(References());
            },
            [this](References references) {
                m_references = std::move(references);
                emit changed();
            });
    }
    // Someone who reads the tests beside the code wants the next mutant's test too.
    const auto same = std::ranges::find(m_tests, openTest, &Test::name);
    if (m_open >= 0)
        open(m_tests.empty() ? -1 : isSame && same != m_tests.end() ? static_cast<int>(same - m_tests.begin()) : 0);
    else
        emit changed();
}

void RelatedCode::open(int place)
{
    m_open = place < placeCount() ? place : -1;
    m_testFinder.forget();
    const auto tests = static_cast<int>(m_tests.size());
    const auto callers = static_cast<int>(m_references.callers.size());
    if (m_open < 0) {
        emit closed();
    } else if (m_open >= tests) {
        emit opened(m_open < tests + callers ? m_references.callers[m_open - tests]
                                             : m_references.uses[m_open - tests - callers],
                    {});
    } else {
        m_testFinder.runLatest([index = m_session.codeIndex(),
                                name = m_tests[m_open].name] { return attempt([&] { return index->findTest(name); }); },
                               [this](const Result<Excerpt>& test) {
                                   if (!test) {
                                       emit closed();
                                       emit failed(test.error().message);
                                   } else if (test->symbol.isEmpty()) {
                                       emit opened(*test, Tr::tr("the test was not found in its file"));
                                   } else {
                                       emit opened(*test, m_session.state().fileIndex(test->file->path) >= 0
                                                              ? Tr::tr("a test within the source")
                                                          : test->highlights.empty()
                                                              ? Tr::tr("no assertion of its own")
                                                              : Tr::tr("%Ln assertion(s)", nullptr,
                                                                       static_cast<int>(test->highlights.size())));
                                   }
                               });
    }
    emit changed();
}

void RelatedCode::step(int direction)
{
    if (const int count = placeCount(); count > 0)
        open(((m_open < 0 && direction < 0 ? 0 : m_open) + direction + count) % count);
    else
        emit failed(Tr::tr("No test, caller or use was found for this mutant."));
}

int RelatedCode::placeCount() const
{
    return static_cast<int>(m_tests.size() + m_references.callers.size() + m_references.uses.size());
}

} // namespace mutalens
