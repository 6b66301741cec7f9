#include "ui/trends/trendspage.h"

#include "core/triage/wording.h"
#include "ui/common/celltable.h"
#include "ui/common/widgets.h"
#include "ui/shell/projectsession.h"
#include "ui/trends/trendchart.h"

#include <QComboBox>

#include <ranges>

namespace mutalens {
namespace {

CellTable::Row runHeaders()
{
    return {{Tr::tr("Run")},
            {Tr::tr("Commit")},
            {Tr::tr("Undetected"), {}, true},
            {Tr::tr("Coverage"), {}, true},
            {Tr::tr("Mutation"), {}, true},
            {Tr::tr("Scope"), {}, true},
            {Tr::tr("EQS"), {}, true}};
}

} // namespace

TrendsPage::TrendsPage(const ProjectSession& session)
    : m_session(session), m_scope(new QComboBox), m_chart(new TrendChart), m_runs(new CellTable(runHeaders(), this))
{
    m_chart->setObjectName("trend");
    m_scope->setObjectName("trendScope");
    m_scope->setAccessibleName(Tr::tr("Folder or file"));
    m_scope->setFixedWidth(340);
    QTreeView* runs = makeRowView(Tr::tr("Complete runs"));
    runs->setObjectName("runs");
    runs->setModel(m_runs);
    runs->setHeaderHidden(false);
    setColumnWidths(runs, {320, 120, 120, 120, 120, 120});
    QVBoxLayout* chart =
        columnOf({makeFrame("", rowOf({makeSectionTitle(Tr::tr("Trend")), nullptr, m_scope}, {6, 2, 4, 0})), m_chart},
                 {7, 7, 7, 7});
    chart->setStretch(1, 1);
    QVBoxLayout* layout =
        columnOf({makeFrame("card", chart), makeCard(Tr::tr("Complete runs"), runs)}, {14, 14, 14, 14}, 12);
    layout->setStretch(0, 3);
    layout->setStretch(1, 2);
    setLayout(layout);
    setRole(this, "canvas");
    setFocusProxy(runs);

    connect(&session, &ProjectSession::opened, this, &TrendsPage::listScopes);
    connect(m_scope, &QComboBox::activated, this, &TrendsPage::loadScope);
}

void TrendsPage::listScopes()
{
    const QVariant chosen = m_scope->currentData();
    QStringList paths;
    for (const auto& [folder, counts] : countFolders(m_session.state()))
        paths << folder;
    std::ranges::transform(m_session.state().files, std::back_inserter(paths), &SourceFile::path);
    paths.sort();
    m_scope->clear();
    m_scope->addItem(Tr::tr("Whole project"), QString());
    for (const QString& path : paths)
        m_scope->addItem(path, path);
    m_scope->setCurrentIndex(std::max(0, m_scope->findData(chosen)));
    loadScope();
}

void TrendsPage::loadScope()
{
    m_loader.forget();
    if (m_scope->currentIndex() == 0) {
        showPoints(m_session.trend());
        return;
    }
    m_loader.runLatest(
        [root = m_session.project().root, path = m_scope->currentData().toString()] { return loadTrend(root, path); },
        [this](const Result<std::vector<TrendPoint>>& points) {
            showPoints(points.value_or(std::vector<TrendPoint>()));
        });
}

void TrendsPage::showPoints(const std::vector<TrendPoint>& points)
{
    std::vector<CellTable::Row> rows;
    rows.reserve(points.size());
    for (const auto& [run, counts] : std::views::reverse(points)) {
        rows.push_back({{QString::number(run.id) + " · " + QLocale().toString(run.started, QLocale::ShortFormat)},
                        {headText(run), Tone::Muted},
                        Cell::ofCount(counts.undetected(), Tone::Danger),
                        Cell::ofRatio(counts.coverage()),
                        Cell::ofRatio(counts.mutationScore()),
                        Cell::ofRatio(counts.scopeCoverage()),
                        {eqsText(counts), Tone::Plain, true}});
    }
    m_runs->setRows(std::move(rows));
    m_chart->setPoints(points);
}

} // namespace mutalens
