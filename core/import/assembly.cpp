#include "core/import/assembly.h"

#include "core/base/files.h"
#include "core/base/result.h"
#include "core/import/amending.h"
#include "core/import/joining.h"

#include <QDir>

#include <ranges>
#include <set>

namespace mutalens {
namespace {

constexpr int kMutantsWorthAPreview = 20'000;

/// Several reports can speak of one file: shards, a list of mutants beside their outcomes, or a page beside its JSON.
class Assembler
{
public:
    Assembler(const ProjectFiles& project, const QStringList& knownPaths)
        : m_project(project), m_matcher(project.matcher())
    {
        m_matcher.add(knownPaths);
    }

    void add(ToolReport& report)
    {
        const QString nearby = QDir(m_project.root).relativeFilePath(QFileInfo(report.path).path());
        const QList<int> tests = addTests(report, nearby);
        for (const auto& [function, indexes] : report.testsByFunction.asKeyValueRange())
            m_testsByFunction[function] = renumbered(indexes, tests);
        const std::vector<PathMatcher::Match> matches = m_matcher.match(report.filePaths(), report.roots, nearby);
        for (size_t index = 0; ReportedFile& file : report.files) {
            const PathMatcher::Match& match = matches[index++];
            // It is one of several files of the project, and another report may mean another of them.
            file.source.path = match.isAmbiguous && m_ambiguous.try_emplace(match.path, nearby).first->second != nearby
                                   ? QFileInfo(report.path).dir().dirName() + u'/' + match.path
                                   : match.path;
            adoptMutants(file, tests);
            if (report.kind == ToolReport::Kind::Mutation)
                m_mutated << file.source.path;
            if (const auto [known, isNew] = m_files.try_emplace(file.source.path, std::move(file)); !isNew)
                merge(known->second, file,
                      report.path); // NOLINT(bugprone-use-after-move): it is only moved if it is new.
        }
    }

    /// So that coverage finds files that the project lacks too.
    void endMutationReports() { m_matcher.add(m_mutated); }

    void finish(RunState& state, Pace& pace, const Preview& preview)
    {
        std::vector<ReportedFile*> files;
        files.reserve(m_files.size());
        for (auto& [path, file] : m_files)
            files.push_back(&file);
        pace.forEach(files.size(), [&](int index) { findSource(files[index]->source); });
        state.tests = std::move(m_tests);
        state.files.resize(files.size());
        if (preview && m_mutants >= kMutantsWorthAPreview) {
            RunState sketch = state;
            pace.forEach(files.size(), [&](int index) { sketch.files[index] = sketchOf(*files[index]); });
            closeCoverage(sketch);
            preview(std::move(sketch));
        }
        pace.begin(Tr::tr("Finding the methods"));
        std::vector<char> isOtherText(files.size());
        pace.forEach(files.size(), [&](int index) {
            const bool hadText = !files[index]->source.text.isEmpty();
            state.files[index] = joinWithSource(std::move(*files[index]));
            isOtherText[index] = static_cast<char>(hadText && state.files[index].lacksSource());
        });
        addNotices(state, isOtherText);
        closeCoverage(state);
    }

private:
    void findSource(SourceFile& source) const
    {
        source.isInProject = m_project.paths.contains(source.path);
        if (!source.isEmbedded)
            source.text = m_project.textOf(source.path);
    }

    void addNotices(RunState& state, const std::vector<char>& isOtherText) const
    {
        QStringList missing;
        QStringList other;
        for (size_t index = 0; const SourceFile& file : state.files) {
            if (isOtherText[index++] != 0)
                other << file.path;
            else if (file.lacksSource() && !file.isInProject)
                missing << file.path;
        }
        QStringList& notices = state.info.notices;
        if (!missing.isEmpty())
            notices << Tr::tr("The source of %Ln file(s) is neither in the report nor in the project: %1", nullptr,
                              static_cast<int>(missing.size()))
                           .arg(someOf(missing));
        if (!other.isEmpty())
            notices << Tr::tr("%Ln file(s) changed since the report was made, and so the source is not shown: %1",
                              nullptr, static_cast<int>(other.size()))
                           .arg(someOf(other));
        if (m_overruled > 0)
            notices << Tr::tr(
                "The reports disagree on %Ln mutant(s), and the newest counts. For a trend, import them one at a time.",
                nullptr, m_overruled);
    }

    static QList<int> renumbered(QList<int> indexes, const QList<int>& numbers)
    {
        for (int& index : indexes)
            index = numbers[index];
        return asTestList(indexes);
    }

    /// Returns the number of each of the report's tests.
    QList<int> addTests(const ToolReport& report, const QString& nearby)
    {
        QHash<QString, QString> found;
        for (const ReportedTest& test : report.tests)
            found.insert(test.path, {});
        found.remove({});
        const QStringList paths = found.keys();
        for (qsizetype index = 0; const PathMatcher::Match& match : m_matcher.match(paths, report.roots, nearby))
            found[paths[index++]] = match.path + "::";
        QList<int> numbers;
        for (auto [path, test] : report.tests) {
            test.name.prepend(found.value(path));
            if (!m_testNumbers.contains(test.name)) {
                m_testNumbers.insert(test.name, static_cast<int>(m_tests.size()));
                m_tests.push_back(test);
            }
            numbers << m_testNumbers[test.name];
        }
        m_keepsNumbers = std::ranges::equal(numbers, std::views::iota(0, static_cast<int>(numbers.size())));
        return numbers;
    }

    void adoptMutants(ReportedFile& file, const QList<int>& tests)
    {
        for (size_t index = 0; Mutant& mutant : file.source.mutants) {
            mutant.ordinal = m_mutants++;
            // Tools stop at the first failure or not, and do not say which.
            if (const std::optional<QList<int>> killers = std::exchange(mutant.outcome.allKillers, {});
                killers && !killers->isEmpty())
                mutant.outcome.killedBy = m_tests[tests[killers->front()]].name;
            if (file.leads[index++].kind == Lead::Kind::InFunction)
                mutant.evidence.reachedBy = m_testsByFunction.value(mutant.description.section("__mutmut_", 0, -2));
            else if (!m_keepsNumbers)
                mutant.evidence.reachedBy = renumbered(mutant.evidence.reachedBy, tests);
        }
    }

    void merge(ReportedFile& into, ReportedFile& file, const QString& reportPath)
    {
        SourceFile& source = file.source;
        if (source.reportedCoverage) {
            std::ranges::copy(source.reportedCoverage->lines, std::back_inserter(into.coverage().lines));
            into.setTotals(source.reportedCoverage->otherLines, source.reportedCoverage->otherCoveredLines);
        }
        if (source.mutants.empty())
            return;
        if (source.text != into.source.text || file.columns != into.columns)
            failInput(Tr::tr("%1 has another version of %2 than a report before it. Import them one at a time.")
                          .arg(reportPath, source.path));
        const auto keyOf = [](const ReportedFile& owner, size_t index) {
            const Mutant& mutant = owner.source.mutants[index];
            return std::tuple(owner.leads[index].start, owner.leads[index].end, mutant.operatorName, mutant.replacement,
                              mutant.symbol, mutant.description);
        };
        std::multimap<decltype(keyOf(into, 0)), size_t> unmatched;
        for (size_t index = 0; index < into.leads.size(); ++index)
            unmatched.emplace(keyOf(into, index), index);
        for (size_t index = 0; index < file.leads.size(); ++index) {
            Mutant& mutant = source.mutants[index];
            const auto [same, end] = unmatched.equal_range(keyOf(file, index));
            if (same == end) {
                into.add(std::move(mutant), file.leads[index]);
                continue;
            }
            Mutant& earlier = into.source.mutants[unmatched.extract(same).mapped()];
            if (mutant.outcome.verdict == Verdict::Pending)
                continue;
            m_overruled +=
                earlier.outcome.verdict != Verdict::Pending && earlier.outcome.verdict != mutant.outcome.verdict ? 1
                                                                                                                 : 0;
            earlier = std::move(mutant);
        }
    }

    const ProjectFiles& m_project;
    PathMatcher m_matcher;
    std::map<QString, ReportedFile> m_files;
    QStringList m_mutated;
    /// By path, the folder of the first report that had it.
    std::map<QString, QString> m_ambiguous;
    std::vector<TestCase> m_tests;
    QHash<QString, int> m_testNumbers;
    bool m_keepsNumbers = true;
    QHash<QString, QList<int>> m_testsByFunction;
    int m_mutants = 0;
    int m_overruled = 0;
};

template <typename Predicate>
QByteArrayList hashesOf(const std::vector<ToolReport>& reports, const char* role, Predicate isWanted)
{
    std::set<QByteArray> hashes;
    for (const ToolReport& report : reports) {
        if (std::invoke(isWanted, report))
            hashes.insert(role + (':' + report.hash.toHex()));
    }
    return {hashes.begin(), hashes.end()};
}

RunInfo describeReports(const std::vector<ToolReport>& reports)
{
    const bool hasMutants = std::ranges::contains(reports, ToolReport::Kind::Mutation, &ToolReport::kind);
    RunInfo info{.seconds = 0};
    QStringList tools;
    for (const ToolReport& report : reports) {
        if (report.kind != (hasMutants ? ToolReport::Kind::Mutation : ToolReport::Kind::Coverage))
            continue;
        // Scores of parts do not add up.
        info.toolScore = tools.isEmpty() ? report.info.toolScore : std::nullopt;
        info.started = report.info.started;
        info.seconds = std::max(info.seconds, report.info.seconds);
        info.kind = std::max(info.kind, report.info.kind);
        tools << report.info.tool;
    }
    tools.sort();
    tools.removeDuplicates();
    info.tool = tools.join(" + ");
    info.inputs = quickHash(definingHashes(reports).join()).toHex();
    info.imports = (definingHashes(reports) + coverageHashes(reports)).join(' ');
    return info;
}

} // namespace

QByteArrayList definingHashes(const std::vector<ToolReport>& reports)
{
    QByteArrayList hashes = hashesOf(reports, "m", &ToolReport::holdsVerdicts);
    if (hashes.isEmpty())
        hashes =
            hashesOf(reports, "m", [](const ToolReport& report) { return report.kind == ToolReport::Kind::Mutation; });
    return hashes.isEmpty() ? hashesOf(reports, "o", [](const ToolReport&) { return true; }) : hashes;
}

QByteArrayList coverageHashes(const std::vector<ToolReport>& reports)
{
    return hashesOf(reports, "c", [](const ToolReport& report) { return report.kind == ToolReport::Kind::Coverage; });
}

RunState assembleRun(std::vector<ToolReport> reports, const ProjectFiles& project, Pace& pace,
                     const QStringList& knownPaths, const Preview& preview)
{
    using enum ToolReport::Kind;
    for (ToolReport& report : reports)
        report.info.started =
            report.info.started.isValid() ? report.info.started : QFileInfo(report.path).lastModified();
    std::ranges::stable_sort(
        reports, {}, [](const ToolReport& report) { return std::pair(report.holdsVerdicts(), report.info.started); });
    RunState state{describeReports(reports)};
    Assembler assembler(project, knownPaths);
    for (const ToolReport::Kind kind : {Companion, Mutation, Coverage}) {
        if (kind == Coverage)
            assembler.endMutationReports();
        for (ToolReport& report : reports) {
            if (report.kind == kind)
                assembler.add(report);
        }
    }
    assembler.finish(state, pace, preview);
    return state;
}

} // namespace mutalens
