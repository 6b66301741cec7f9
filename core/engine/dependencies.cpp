#include "core/engine/dependencies.h"

#include <set>

namespace mutalens {

Dependencies::Dependencies(const Program& program, const Suite& suite, const Trace& trace)
    : m_program(program), m_suite(suite), m_trace(trace), m_reads(suite.size())
{
    for (const ProgramFile& file : program.files) {
        const Outline& outline = file.outline;
        for (const Span token : outline.parsed.tokens) {
            const int statement = outline.statementAround(token);
            if (statement < 0)
                continue;
            std::vector<int>& probes = m_probesByWord[slice(file.source.text, token)];
            if (probes.empty() || probes.back() != file.statementProbe(statement))
                probes.push_back(file.statementProbe(statement));
        }
    }

    std::map<QString, TestList> writersByName;
    for (int test = 0; test < suite.size(); ++test) {
        for (const QString& name : suite.test(test).changedNames)
            writersByName[name].push_back(test);
    }
    for (const auto& [name, writers] : writersByName) {
        for (const int reader : testsNaming(name.toUtf8()))
            m_reads[reader].push_back(static_cast<int>(m_writers.size()));
        m_writers.push_back(writers);
    }
}

TestList Dependencies::usersOf(MutantRef ref) const
{
    const Mutant& mutant = m_program.mutant(ref);
    return mutant.method < 0 ? testsNaming(mutant.symbol.section(u'.', -1).toUtf8()) : TestList();
}

TestList Dependencies::closure(const TestList& tests) const
{
    std::set<int> needed(tests.begin(), tests.end());
    // From the last test back, so each name's writers are added once, for its last reader.
    std::set<int> seenNames;
    for (auto test = needed.end(); test != needed.begin();) {
        for (const int name : m_reads[*--test]) {
            if (seenNames.insert(name).second)
                needed.insert(m_writers[name].begin(), std::ranges::lower_bound(m_writers[name], *test));
        }
    }
    return m_suite.withoutLeftOut({needed.begin(), needed.end()});
}

TestList Dependencies::arrange(const TestList& guesses, const TestList& alsoBefore) const
{
    TestList arranged;
    for (const int guess : guesses) {
        TestList needed(alsoBefore.begin(), std::ranges::lower_bound(alsoBefore, guess));
        needed.push_back(guess);
        needed = closure(needed);
        std::erase_if(needed, [&](int test) { return std::ranges::contains(arranged, test); });
        const auto spoils = [&](int earlier, int test) {
            return earlier > test && std::ranges::any_of(m_reads[test], [&](int name) {
                       return std::ranges::binary_search(m_writers[name], earlier);
                   });
        };
        const auto isSpoilt = [&](int test) {
            return std::ranges::any_of(arranged, [&](int earlier) { return spoils(earlier, test); });
        };
        if (std::ranges::none_of(needed, isSpoilt))
            arranged.insert(arranged.end(), needed.begin(), needed.end());
    }
    return arranged;
}

TestList Dependencies::testsNaming(const QByteArray& name) const
{
    Reach reach;
    for (const int probe : m_probesByWord.value(name))
        reach += m_trace.hits(probe);
    return reach.tests;
}

} // namespace mutalens
