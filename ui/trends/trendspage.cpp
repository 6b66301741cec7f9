#include "ui/trends/trendspage.h"

#include "core/history/trend.h"
#include "core/project/history.h"
#include "ui/charts/trendchart.h"
#include "ui/common/keybutton.h"
#include "ui/common/sortedtable.h"
#include "ui/common/widgets.h"
#include "ui/shell/projectsession.h"
#include "ui/trends/comparisonlist.h"

#include <QAction>
#include <QFileDialog>
#include <QInputDialog>
#include <QMessageBox>
#include <QScopedValueRollback>

namespace mutalens {
namespace {

CellTable::Row runHeaders()
{
    return {{Tr::tr("Run")},
            {Tr::tr("Commit")},
            {Tr::tr("Open"), {}, true},
            {Tr::tr("Coverage"), {}, true},
            {Tr::tr("Mutation"), {}, true},
            {Tr::tr("Scope"), {}, true},
            {Tr::tr("EQS"), {}, true}};
}

CellTable::Row runRow(const TrendPoint& point, int order)
{
    const Counts& counts = point.counts;
    QStringList parts{QString::number(point.run.id), point.run.started.toString("yyyy-MM-dd HH:mm"), point.run.label,
                      runRemark(point)};
    parts.removeAll(QString());
    const bool isPoint = point.run.seconds && counts.isComplete() && point.isInScope;
    CellTable::Row row{
        {.text = parts.join(" · "), .sortKey = order, .toolTip = point.isGap() ? point.run.failure : parts.join(" · ")},
        {headText(point.run), Tone::Muted},
        Cell::ofCount(counts.open(), Tone::Danger),
        Cell::ofRatio(counts.coverage()),
        Cell::ofRatio(counts.mutationScore()),
        Cell::ofRatio(counts.scopeCoverage()),
        {eqsFigure(counts), Tone::Plain, true, counts.eqs().value_or(-1)}};
    for (Cell& cell : row)
        cell.tone = isPoint ? cell.tone : Tone::Muted;
    return row;
}

/// Keeps the choice where it is still offered.
void offer(QComboBox* choice, const QString& all, const QStringList& names, const QVariant& wanted)
{
    choice->clear();
    choice->addItem(all);
    choice->addItems(names);
    choice->setCurrentIndex(static_cast<int>(wanted.isValid() ? names.indexOf(wanted.toString()) + 1 : 0));
}

QVariant chosenIn(const QComboBox* choice)
{
    return choice->currentIndex() > 0 ? choice->currentText() : QVariant();
}

} // namespace

TrendsPage::TrendsPage(ProjectSession& session, const Navigate& navigate, QAction* backfill)
    : m_session(session), m_path(makeChoice("trendPath", Tr::tr("Folder or file"), {})),
      m_method(makeChoice("trendMethod", Tr::tr("Method"), {})),
      m_branch(makeChoice("trendBranch", Tr::tr("Branch"), {})), m_tool(makeChoice("trendTool", Tr::tr("Tool"), {})),
      m_figures(makeChoice("trendFigures", Tr::tr("Figures"),
                           {{"scores", Tr::tr("EQS and factors")}, {"verdicts", Tr::tr("Verdict counts")}})),
      m_axis(makeChoice("trendAxis", Tr::tr("Axis"), {{"date", Tr::tr("By date")}, {"commit", Tr::tr("By commit")}})),
      m_chart(new TrendChart(true)),
      m_runs(new SortedTable("runs", Tr::tr("Runs"), runHeaders(), {140, 60, 86, 86, 66, 54})),
      m_comparison(new ComparisonList(navigate)), m_refresher(this, [this] { listChoices(); })
{
    setLayout(masterAndDetail("trendParts", makeChartCard(backfill), makeRunsCard(), m_comparison));
    setRole(this, "canvas");
    setFocusProxy(m_runs);

    connect(&session, &ProjectSession::opened, &m_refresher, &Refresher::request);
    connect(&session, &ProjectSession::marksChanged, &m_refresher, &Refresher::requestSoon);
    connect(m_path, &QComboBox::activated, this, &TrendsPage::listMethods);
    connect(m_method, &QComboBox::activated, this, &TrendsPage::loadScope);
    for (QComboBox* choice : {m_branch, m_tool, m_figures, m_axis})
        connect(choice, &QComboBox::activated, this, &TrendsPage::showHistory);
    connect(m_chart, &TrendChart::runChosen, this, &TrendsPage::showRun);
    connect(m_runs->selectionModel(), &QItemSelectionModel::selectionChanged, this, &TrendsPage::compareSelected);
}

QWidget* TrendsPage::makeChartCard(QAction* backfill)
{
    m_chart->setObjectName("trend");
    m_chart->setToolTip(Tr::tr("The wheel zooms, dragging moves, and a double click shows all."));
    for (QComboBox* choice : {m_path, m_method, m_branch}) {
        choice->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        choice->setMinimumContentsLength(choice == m_branch ? 8 : 16);
    }
    QPushButton* measure = makeButton(Tr::tr("Measure earlier commits…"), "small");
    QPushButton* save = makeButton(Tr::tr("Save…"), "small");
    measure->setObjectName("backfill");
    save->setObjectName("saveChart");
    connect(measure, &QPushButton::clicked, backfill, &QAction::trigger);
    connect(backfill, &QAction::enabledChanged, measure, &QWidget::setEnabled);
    connect(save, &QPushButton::clicked, this, &TrendsPage::saveChart);
    return makeFrame(
        "card",
        columnOf({makeFrame("", rowOf({m_path, m_method, m_branch, m_tool, m_figures, m_axis, nullptr, measure, save},
                                      {4, 4, 4, 4}, 6)),
                  m_chart},
                 {7, 7, 7, 7}));
}

QWidget* TrendsPage::makeRunsCard()
{
    m_runs->setSelectionMode(QAbstractItemView::ExtendedSelection);
    m_runs->sortByColumn(0, Qt::DescendingOrder);
    m_label = m_runs->addAction(Tr::tr("Label"), QKeySequence(Qt::Key_F2), this, &TrendsPage::labelSelected);
    m_delete = m_runs->addAction(Tr::tr("Delete"), QKeySequence(Qt::Key_Delete), this, &TrendsPage::deleteSelected);
    for (QAction* action : m_runs->actions())
        action->setShortcutContext(Qt::WidgetShortcut);
    return makeFrame("card",
                     columnOf({makeFrame("", rowOf({makeSectionTitle(Tr::tr("Runs · select one or two to compare")),
                                                    nullptr, new KeyButton(m_label), new KeyButton(m_delete)},
                                                   {6, 0, 2, 0}, 6)),
                               m_runs},
                              {7, 7, 7, 7}));
}

void TrendsPage::showRun(qint64 run)
{
    if (!std::ranges::contains(m_listed, run, &RunInfo::id)) {
        m_branch->setCurrentIndex(0);
        m_tool->setCurrentIndex(m_tool->findData(m_session.state().info.tool));
        showHistory();
    }
    const auto found = std::ranges::find(m_listed, run, &RunInfo::id);
    m_runs->selectRow(found == m_listed.end() ? -1 : static_cast<int>(found - m_listed.begin()));
}

Scope TrendsPage::scope() const
{
    return {chosenIn(m_path).toString(), chosenIn(m_method).toString()};
}

void TrendsPage::listChoices()
{
    const RunState& state = m_session.state();
    QStringList paths;
    for (const auto& [folder, counts] : countFolders(state))
        paths << folder;
    std::ranges::transform(state.files, std::back_inserter(paths), &SourceFile::path);
    paths.sort();
    QStringList branches;
    for (const TrendPoint& point : m_session.history())
        branches << point.run.branch;
    branches.removeDuplicates();
    branches.removeAll(QString());
    const bool isFirst =
        std::exchange(m_root, m_session.project().root) != m_session.project().root || m_branch->count() <= 1;
    offer(m_branch, Tr::tr("All branches"), branches, isFirst ? state.info.branch : chosenIn(m_branch));
    m_branch->setVisible(!branches.isEmpty());
    listTools();
    offer(m_path, Tr::tr("Whole project"), paths, chosenIn(m_path));
    listMethods();
}

void TrendsPage::listTools()
{
    const QString current = m_session.state().info.tool;
    const QString wanted = std::exchange(m_currentTool, current) == current && m_tool->count() > 0
                               ? m_tool->currentData().toString()
                               : current;
    std::set<QString> names{current};
    for (const TrendPoint& point : m_session.history())
        names.insert(point.run.tool);
    m_tool->clear();
    for (const QString& name : names)
        m_tool->addItem(name.isEmpty() ? "Mutalens" : name, name);
    m_tool->setCurrentIndex(m_tool->findData(names.contains(wanted) ? wanted : current));
    m_tool->setVisible(names.size() > 1);
}

void TrendsPage::listMethods()
{
    QStringList names;
    if (const int file = m_session.state().fileIndex(scope().path); file >= 0)
        std::ranges::transform(m_session.state().files[file].methods, std::back_inserter(names),
                               &Method::qualifiedName);
    names.removeDuplicates();
    offer(m_method, Tr::tr("All methods"), names, chosenIn(m_method));
    m_method->setVisible(!names.isEmpty());
    loadScope();
}

void TrendsPage::loadScope()
{
    m_loader.forget();
    if (scope() == Scope()) {
        m_history = m_session.history();
        showHistory();
        return;
    }
    m_loader.runLatest([root = m_root, chosen = scope()] { return loadHistory(root, chosen); },
                       [this](const Result<std::vector<TrendPoint>>& history) {
                           m_history = history.value_or(std::vector<TrendPoint>());
                           showHistory();
                           if (!history)
                               emit failed(history.error().message);
                       });
}

void TrendsPage::showHistory()
{
    const std::optional<QString> branch =
        chosenIn(m_branch).isValid() ? std::optional(m_branch->currentText()) : std::nullopt;
    // The gates are the whole project's.
    const Gates gates = scope() == Scope() ? m_session.gates() : Gates();
    const QString tool = m_tool->currentData().toString();
    m_chart->setPoints(withCurrentCounts(trendOf(m_history, tool, branch), m_session.state(), scope()),
                       {m_figures->currentIndex() > 0, m_axis->currentIndex() > 0, gates.minEqs, gates.minScore});

    std::vector<RunInfo> listed;
    std::vector<CellTable::Row> rows;
    for (const TrendPoint& point : m_history) {
        if (point.run.tool == tool && point.run.branch == branch.value_or(point.run.branch)) {
            rows.push_back(runRow(point, static_cast<int>(rows.size())));
            listed.push_back(point.run);
        }
    }
    {
        const QScopedValueRollback refilling(m_isRefilling, true);
        // A row may now be another run's, which Delete must not take.
        if (!std::ranges::equal(listed, m_listed, {}, &RunInfo::id, &RunInfo::id))
            m_runs->clearSelection();
        m_listed = std::move(listed);
        m_runs->setRows(std::move(rows));
    }
    compareSelected();
}

void TrendsPage::compareSelected()
{
    if (m_isRefilling)
        return;
    const std::vector<int> rows = m_runs->selectedRows();
    m_label->setEnabled(rows.size() == 1);
    m_delete->setEnabled(!rows.empty());
    const bool isCurrent = rows.empty() || (rows.size() == 1 && m_listed[rows.front()].id == m_session.state().info.id);
    if (rows.size() == 2)
        m_comparison->compareRuns(m_root, m_listed[rows.front()].id, m_listed[rows.back()].id, scope());
    else if (rows.size() == 1 && !isCurrent && m_session.hasResults())
        m_comparison->compareRuns(m_root, m_listed[rows.front()].id, {}, scope());
    else if (const std::optional<qint64> earlier = m_session.comparedRun(); earlier && isCurrent)
        m_comparison->compareRuns(m_root, *earlier, {}, scope());
    else
        m_comparison->showHint(Tr::tr("Select a run to compare it with now, or with Ctrl two runs to compare them."));
}

void TrendsPage::labelSelected()
{
    const RunInfo run = m_listed[m_runs->selectedRows().front()];
    auto* dialog = new QInputDialog(this);
    dialog->setWindowTitle(Tr::tr("Label run %1").arg(run.id));
    dialog->setLabelText(Tr::tr("A label, such as a release or what was changed:"));
    dialog->setTextValue(run.label);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &QInputDialog::textValueSelected, this, [this, id = run.id](const QString& label) {
        m_session.change([root = m_root, id, label] { return labelRun(root, id, label); });
    });
    dialog->open();
}

void TrendsPage::deleteSelected()
{
    std::vector<qint64> runs;
    for (const int row : m_runs->selectedRows())
        runs.push_back(m_listed[row].id);
    auto* question = new QMessageBox(QMessageBox::NoIcon, Tr::tr("Delete runs"),
                                     (runs.size() == 1 ? Tr::tr("Delete run %1 for good?").arg(runs.front())
                                                       : Tr::tr("Delete these %L1 runs for good?").arg(runs.size()))
                                         + u' '
                                         + (std::ranges::contains(runs, m_session.state().info.id)
                                                ? Tr::tr("The results shown will be those of an earlier run.")
                                                : Tr::tr("Marks are not affected.")),
                                     QMessageBox::Cancel, this);
    question->setAttribute(Qt::WA_DeleteOnClose);
    QPushButton* confirm = question->addButton(Tr::tr("Delete"), QMessageBox::DestructiveRole);
    confirm->setObjectName("confirmDelete");
    connect(confirm, &QPushButton::clicked, this,
            [this, runs] { m_session.change([root = m_root, runs] { return deleteRuns(root, runs); }); });
    question->open();
}

void TrendsPage::saveChart()
{
    askWhereToSave(this, Tr::tr("Save the chart"), "trend.png",
                   {Tr::tr("PNG picture (*.png)"), Tr::tr("PDF document (*.pdf)")}, [this](const QString& path) {
                       if (const Result<void> saved = m_chart->save(path); !saved)
                           emit failed(saved.error().message);
                   });
}

} // namespace mutalens
