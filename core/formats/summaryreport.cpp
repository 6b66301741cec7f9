#include "core/formats/summaryreport.h"

#include "core/scoring/testscores.h"

namespace mutalens {
namespace {

constexpr int kSummaryVersion = 1;

Json orNull(const std::optional<double>& number)
{
    return number ? Json(*number) : Json();
}

Json orNull(const QString& text)
{
    return text.isEmpty() ? Json() : Json(text);
}

Json summariseFile(const SourceFile& file)
{
    static const std::array kScopes{"inScope", "linesMissed", "onlyIndirectly", "neverRun", "notPublic", "notMeasured"};
    const std::vector<MethodScore> scores = scoreMethods(file);
    Json summary = summaryOf(countFile(file));
    summary["classes"] = summary["functions"] = Json::array();
    for (const Class& scope : file.classes) {
        summary["classes"].push_back(summaryOf(countClass(file, scores, scope)));
        summary["classes"].back().update({{"name", scope.name}, {"line", scope.firstLine}});
    }
    for (size_t index = 0; index < scores.size(); ++index) {
        summary["functions"].push_back(summaryOf(scores[index].counts));
        summary["functions"].back().update({{"name", file.methods[index].qualifiedName()},
                                            {"line", file.methods[index].line},
                                            {"scope", kScopes.at(static_cast<size_t>(scores[index].scope))},
                                            {"pseudoTested", scores[index].pseudoTested}});
    }
    return summary;
}

} // namespace

Json summaryOf(const Counts& counts)
{
    Json mutants;
    for (const Verdict verdict : kVerdicts) {
        const QString name = verdictName(verdict);
        mutants[(name.left(1).toLower() + name.mid(1)).toStdString()] = counts[verdict];
    }
    return {
        {"mutants", mutants},
        {"outOfDate", counts.outOfDate},
        {"marked", {{"equivalent", counts.equivalent}, {"accepted", counts.accepted}, {"needsTest", counts.needsTest}}},
        {"lines", {{"covered", counts.coveredLines}, {"total", counts.lines}}},
        {"methods", {{"inScope", counts.methodsInScope}, {"public", counts.publicMethods}}},
        {"coverage", orNull(counts.coverage())},
        {"mutationScore", orNull(counts.mutationScore())},
        {"mutationScoreWithoutMarks", orNull(counts.scoreWithoutMarks())},
        {"scopeCoverage", orNull(counts.scopeCoverage())},
        {"eqs", orNull(counts.eqs())}};
}

Json describeRun(const RunInfo& info)
{
    return {{"id", info.id},
            {"started", info.started.toUTC().toString(Qt::ISODateWithMs)},
            {"seconds", orNull(info.seconds)},
            {"commit", orNull(info.commit)},
            {"branch", orNull(info.branch)},
            {"label", orNull(info.label)},
            {"tool", orNull(info.tool)},
            {"toolScore", orNull(info.toolScore)},
            {"configuration", info.configuration},
            {"confinement", info.confinement}};
}

QByteArray writeSummaryReport(const RunState& state, const std::optional<Comparison>& comparison)
{
    Json summary = summaryOf(countPath(state));
    summary["formatVersion"] = kSummaryVersion;
    summary["run"] = describeRun(state.info);
    summary["marked"].update({{"toReview", countMarks(state, Standing::ToReview)},
                              {"contradicted", countMarks(state, Standing::Contradicted)},
                              {"damaged", state.markFiles.damaged.size()}});
    summary["rawStatuses"] = Json::object();
    for (const auto& [status, count] : countRawStatuses(state))
        summary["rawStatuses"][status.toStdString()] = count;
    summary["testsLeftOut"] = Json::array();
    for (const TestCase& test : state.tests) {
        if (test.isLeftOut())
            summary["testsLeftOut"].push_back({{"name", test.name}, {"flaky", test.state == TestCase::State::Flaky}});
    }
    if (comparison) {
        const auto ids = [&](const std::vector<MutantRef>& refs) {
            QStringList list;
            for (const MutantRef ref : refs)
                list << state.mutant(ref).id;
            return list;
        };
        summary["against"] = {{"run", describeRun(comparison->earlier)},
                              {"eqsChange", orNull(comparison->change(&Counts::eqs))},
                              {"eqsChangeByMarks", orNull(comparison->changeByMarks())},
                              {"newSurvivors", ids(comparison->newSurvivors)},
                              {"newlyKilled", ids(comparison->newlyKilled)}};
    }
    summary["mutationScoreInScope"] = orNull(countInScopeMethods(state).mutationScore());
    summary["fullMatrix"] = hasFullMatrix(state);
    summary["tests"] = Json::array();
    for (size_t index = 0; const TestScore& score : scoreTests(state)) {
        static const std::array<Json, 4> kWorths{Json(), "needed", "killsNothing", "repeated"};
        const TestCase& test = state.tests[index++];
        summary["tests"].push_back({{"name", test.name},
                                    {"seconds", test.seconds},
                                    {"methods", score.methods.size()},
                                    {"reached", score.reached},
                                    {"killed", score.killed},
                                    {"worth", kWorths.at(static_cast<size_t>(score.worth))}});
    }
    summary["files"] = summary["folders"] = Json::object();
    for (const SourceFile& file : state.files)
        summary["files"][file.path.toStdString()] = summariseFile(file);
    for (const auto& [folder, counts] : countFolders(state))
        summary["folders"][folder.toStdString()] = summaryOf(counts);
    return toText(summary, 2) + '\n';
}

} // namespace mutalens
