#include "ui/overview/overviewpage.h"

#include "core/triage/wording.h"
#include "ui/common/widgets.h"
#include "ui/overview/figurecard.h"
#include "ui/shell/projectsession.h"
#include "ui/trends/trendchart.h"

#include <QHeaderView>

namespace mutalens {

OverviewPage::OverviewPage(const ProjectSession& session)
    : m_session(session), m_eqs(new FigureCard(Tr::tr("EQS"))), m_chart(new TrendChart), m_refresher(this, [this] {
          refreshFigures();
          refreshLists();
      })
{
    m_eqs->setObjectName("eqs");
    QHBoxLayout* figures = rowOf({}, {}, 10);
    figures->addWidget(m_eqs, 1);
    for (size_t index = 0; index < m_factors.size(); ++index) {
        m_factors.at(index) = new FigureCard(factorsOf({}).at(index).name);
        figures->addWidget(makeLabel(index == 0 ? "=" : "×", "operator"));
        figures->addWidget(m_factors.at(index), 1);
    }
    QVBoxLayout* layout = columnOf({}, {14, 14, 14, 14}, 12);
    layout->addLayout(figures);
    layout->addWidget(makeCard(Tr::tr("Trend"), m_chart), 6);
    layout->addLayout(rowOf({makeList(Tr::tr("Files with most open mutants"), m_files),
                             makeList(Tr::tr("Public methods out of scope"), m_methods),
                             makeList(Tr::tr("Tests that prove little"), m_tests)},
                            {}, 12),
                      5);
    setLayout(layout);
    setRole(this, "canvas");

    connect(&session, &ProjectSession::mutantsChanged, &m_refresher, &Refresher::request);
    connect(&session, &ProjectSession::stateReplaced, &m_refresher, &Refresher::request);
    connect(&session, &ProjectSession::stateReplaced, this, [this] { m_chart->setPoints(m_session.trend()); });
}

QWidget* OverviewPage::makeList(const QString& title, List& list)
{
    list.table = new CellTable({{}, {}}, this);
    QTreeView* view = makeRowView(title);
    view->setModel(list.table);
    view->header()->setSectionResizeMode(QHeaderView::Stretch);
    onRowChosen(view, [this, &list](const QModelIndex& index) {
        if (index.row() < std::ssize(list.entries) && !list.entries[index.row()].path.isEmpty())
            emit placeChosen(list.entries[index.row()].path, list.entries[index.row()].line);
    });
    return makeCard(title, view);
}

void OverviewPage::List::set(std::vector<Entry> all, const QString& ifEmpty)
{
    entries = std::move(all);
    std::ranges::stable_sort(entries, std::greater(), &Entry::weight);
    std::vector<CellTable::Row> rows;
    rows.reserve(entries.size());
    for (const Entry& entry : entries)
        rows.push_back(
            {{.text = entry.title, .tone = entry.path.isEmpty() ? Tone::Plain : Tone::Link, .toolTip = entry.title},
             {.text = entry.remark, .tone = Tone::Muted, .isRightAligned = true, .toolTip = entry.remark}});
    if (rows.empty())
        rows.push_back({{ifEmpty, Tone::Muted}, {}});
    table->setRows(std::move(rows));
}

void OverviewPage::refreshFigures()
{
    const Counts now = m_session.counts();
    const std::vector<TrendPoint>& trend = m_session.trend();
    const auto earlier = std::find_if(trend.rbegin(), trend.rend(), [&](const TrendPoint& point) {
        return point.run.id != m_session.state().info.id;
    });
    // Half a result compared with a whole one would show a change that is not there.
    const Counts before = earlier != trend.rend() && now.isComplete() ? earlier->counts : Counts();
    m_eqs->setFigure(eqsText(now),
                     now.isComplete() ? Tr::tr("%Ln open mutant(s)", nullptr, now.open()) : incompletenessText(now),
                     now.eqs(), before.eqs());
    for (size_t index = 0; index < m_factors.size(); ++index) {
        const Factor factor = factorsOf(now).at(index);
        m_factors.at(index)->setFigure(percentText(factor.ratio), factor.detail, factor.ratio,
                                       factorsOf(before).at(index).ratio);
    }

    std::vector<Entry> files;
    for (int file = 0; file < std::ssize(m_session.state().files); ++file) {
        const Counts& counts = m_session.countsOfFile(file);
        const QString& path = m_session.state().files[file].path;
        if (counts.open() > 0)
            files.push_back(
                {path, Tr::tr("%L1 · EQS %2").arg(counts.open()).arg(pointsText(counts.eqs())), counts.open(), path});
    }
    m_files.set(std::move(files), Tr::tr("None found"));
}

void OverviewPage::refreshLists()
{
    std::vector<Entry> methods;
    std::vector<Entry> tests;
    for (const TestCase& test : m_session.state().tests) {
        if (test.isLeftOut())
            tests.push_back({test.name.section(u'/', -1), Tr::tr("left out: %1").arg(leftOutReason(test))});
    }
    for (const SourceFile& file : m_session.state().files) {
        const std::vector<MethodScore> scores = scoreMethods(file);
        for (size_t index = 0; index < scores.size(); ++index) {
            const Method& method = file.methods[index];
            const MethodScore& score = scores[index];
            if (score.counts.scopeCoverage() == 0.0)
                methods.push_back(
                    {method.qualifiedName(), scopeText(method, score), score.counts.open(), file.path, method.line});
            if (score.pseudoTested)
                tests.push_back({method.qualifiedName(), Tr::tr("pseudo-tested"), 0, file.path, method.line});
        }
    }
    m_methods.set(std::move(methods),
                  m_session.counts().untracedFiles > 0 ? Tr::tr("Not measured") : Tr::tr("None found"));
    m_tests.set(std::move(tests), Tr::tr("None found"));
}

} // namespace mutalens
