#include "core/project/reporting.h"

#include "core/base/files.h"
#include "core/base/pathpattern.h"
#include "core/formats/csvreport.h"
#include "core/formats/elementsreport.h"
#include "core/formats/htmlreport.h"
#include "core/formats/markdownreport.h"
#include "core/formats/sarifreport.h"
#include "core/formats/summaryreport.h"
#include "core/formats/textreport.h"
#include "core/git/churn.h"
#include "core/history/trend.h"
#include "core/project/history.h"
#include "core/project/importing.h"
#include "core/project/project.h"
#include "core/project/settingsfile.h"

#include <QDir>

namespace mutalens {
namespace {

bool isRunNumber(const QString& text)
{
    static const QRegularExpression digits(R"(^\d{1,18}$)");
    return text.contains(digits);
}

QByteArray writeAs(ReportFormat format, const Digest& digest)
{
    switch (format) {
    case ReportFormat::Summary:
        return writeSummaryReport(digest.state, digest.comparison);
    case ReportFormat::Elements:
        return writeElementsReport(digest.state);
    case ReportFormat::Sarif:
        return writeSarifReport(digest);
    case ReportFormat::Markdown:
        return writeMarkdownReport(digest).toUtf8();
    case ReportFormat::Html:
        return writeHtmlReport(digest).toUtf8();
    case ReportFormat::Csv:
        return writeCsvReport(digest.state);
    case ReportFormat::Text:
        break;
    }
    return writeTextReport(digest).toUtf8();
}

} // namespace

QStringList reportFormatNames()
{
    return {"text", "summary", "elements", "sarif", "markdown", "html", "csv"};
}

Result<Report> makeReport(const QString& folder, const ReportOptions& options)
{
    return attempt([&] {
        const QString root = resolveRoot(folder);
        RunState state = requireState(root, options.run);
        Digest digest{state, QDir(root).dirName()};
        const bool isForPeople = options.format == ReportFormat::Text || options.format == ReportFormat::Markdown
                                 || options.format == ReportFormat::Html;
        QString against = options.against;
        if (isForPeople) {
            state.churn = readChurn(root, options.run ? state.info.commit : QString());
            const Result<Gatekeeper> gatekeeper = gatekeeperOf(root, against);
            digest.gates = gatekeeper ? gatekeeper->gates() : Gates();
            digest.gateResults = judgeGates(gatekeeper, state);
        }
        if (options.format == ReportFormat::Html) {
            const std::vector<TrendPoint> history = orThrow(loadHistory(root));
            digest.trend = withCurrentCounts(trendOf(history, state.info.tool, state.info.branch), state);
            std::erase_if(digest.trend,
                          [&](const TrendPoint& point) { return point.run.started > state.info.started; });
            if (const std::optional<qint64> run = runBeforeLastChange(history, state.info); run && against.isEmpty())
                against = QString::number(*run);
        }
        if (!against.isEmpty()) {
            const RunState baseline = loadBaseline(root, against);
            flagNewSurvivors(baseline, state);
            digest.comparison = compare(baseline, state);
        }
        return Report{writeAs(options.format, digest), warningsAbout(state)};
    });
}

RunState loadBaseline(const QString& root, const QString& against)
{
    if (isRunNumber(against))
        return requireState(root, against.toLongLong());
    RunObserver unobserved;
    return Import({{against}}, unobserved, {}).read(listProjectFiles(root));
}

Gatekeeper::Gatekeeper(const QString& folder, const Gates& given)
{
    const QString root = resolveRoot(folder);
    const Gates set = readSettings(root).gates;
    const QString setAgainst = set.against.isEmpty() || isRunNumber(set.against)
                                   ? set.against
                                   : QDir(root).filePath(cleanRelativePath(set.against));
    m_gates = {given.minEqs ? given.minEqs : set.minEqs, given.minScore ? given.minScore : set.minScore,
               given.failsOnNew || set.failsOnNew,
               given.against.isEmpty() && (given.failsOnNew || set.failsOnNew) ? setAgainst : given.against};
    if (m_gates.failsOnNew && m_gates.against.isEmpty())
        failInput(Tr::tr(
            "fail-on-new needs something to compare with. Give --against with the number of a run, or with a file that "
            "`mutalens report --format elements` wrote."));
    if (m_gates.against.isEmpty())
        return;
    Result<RunState> baseline = attempt([&] { return loadBaseline(root, m_gates.against); });
    if (!baseline && given.against.isEmpty())
        failInput(baseline.error().message + u' '
                  + Tr::tr("It is named by `against` under [gates] in mutalens.toml. Make it with `mutalens report "
                           "--format elements`, or take that gate out for the first run."));
    m_baseline = orThrow(std::move(baseline));
}

std::vector<GateResult> Gatekeeper::judge(const RunState& state) const
{
    if (!m_baseline)
        return judgeGates(m_gates, state, nullptr);
    const Comparison comparison = compare(*m_baseline, state);
    return judgeGates(m_gates, state, &comparison);
}

Result<Gatekeeper> gatekeeperOf(const QString& root, const QString& against)
{
    return attempt([&] {
        const Gates set = readSettings(root).gates;
        return Gatekeeper(root, {.against = set.failsOnNew && set.against.isEmpty() ? against : QString()});
    });
}

std::vector<GateResult> judgeGates(const Result<Gatekeeper>& gatekeeper, const RunState& state)
{
    if (!gatekeeper)
        return {{false, gatekeeper.error().message}};
    return gatekeeper->judge(state);
}

QStringList warningsAbout(const RunState& state)
{
    QStringList paths;
    for (const SourceFile& file : state.files) {
        if (file.hasChangedOnDisk)
            paths << file.path;
    }
    QStringList warnings = state.markFiles.damaged;
    if (!paths.isEmpty())
        warnings << Tr::tr("Changed since the last run, so lines may have moved: %1").arg(paths.join(", "));
    return warnings;
}

} // namespace mutalens
