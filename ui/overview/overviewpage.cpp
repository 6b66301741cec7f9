#include "ui/overview/overviewpage.h"

#include "core/formats/digest.h"
#include "core/git/churn.h"
#include "core/history/trend.h"
#include "ui/charts/hotspotchart.h"
#include "ui/charts/trendchart.h"
#include "ui/common/elidedlabel.h"
#include "ui/common/widgets.h"
#include "ui/overview/figurecard.h"
#include "ui/overview/overviewlinks.h"
#include "ui/shell/projectsession.h"

#include <QMenu>

namespace mutalens {

OverviewPage::OverviewPage(const ProjectSession& session, const Navigate& navigate, QMenu* exports)
    : m_session(session), m_gates(makeParagraph()), m_trendTitle(new ElidedLabel("section", Qt::ElideRight)),
      m_trend(new TrendChart(false)), m_hotChart(new HotSpotChart), m_caveat(makeParagraph({}, "muted")),
      m_hotList(new LinkList("hotSpots", "", navigate)), m_ranked(makeButton(Tr::tr("Ranked list"), "chip")),
      m_steps(new LinkList("nextSteps", "card", navigate)), m_changes(new LinkList("changes", "card", navigate)),
      m_weakTests(new LinkList("weakTests", "card", navigate)), m_refresher(this, [this] { refill(); })
{
    m_gates->setObjectName("gates");
    m_steps->setTitle(Tr::tr("Best next steps · EQS gained"));
    m_weakTests->setTitle(Tr::tr("Tests that prove little"));
    QPushButton* send = makeButton(Tr::tr("Export") + " ▾", "link");
    send->setMenu(exports);
    QWidget* trendCard = makeFrame(
        "card", columnOf({makeFrame("", rowOf({m_trendTitle, nullptr, send}, {6, 0, 0, 0})), m_trend}, {7, 8, 7, 7}));
    QHBoxLayout* charts = rowOf({}, {}, 12);
    charts->addWidget(trendCard, 3);
    charts->addWidget(makeHotSpotCard(navigate), 2);
    trendCard->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Expanding);

    QVBoxLayout* layout = columnOf({}, {14, 14, 14, 14}, 12);
    layout->addLayout(makeFigures(navigate));
    layout->addWidget(m_gates);
    layout->addLayout(charts, 6);
    QHBoxLayout* lists = rowOf({}, {}, 12);
    for (LinkList* list : {m_steps, m_changes, m_weakTests})
        lists->addWidget(list, 1);
    layout->addLayout(lists, 5);
    setLayout(layout);
    setRole(this, "canvas");

    connect(m_trend, &TrendChart::runChosen, this,
            [navigate](qint64 run) { navigate({.page = Page::Trends, .run = run}); });
    connect(&session, &ProjectSession::mutantsChanged, &m_refresher, &Refresher::requestSoon);
    connect(&session, &ProjectSession::marksChanged, &m_refresher, &Refresher::requestSoon);
    connect(&session, &ProjectSession::stateReplaced, &m_refresher, &Refresher::request);
}

QLayout* OverviewPage::makeFigures(const Navigate& navigate)
{
    const std::array<std::tuple<const char*, QString, Destination>, 4> cards{
        {{"eqs", Tr::tr("Show the open mutants, the most useful first"), {.filter = MutantFilter()}},
         {"coverage",
          Tr::tr("Show the methods with lines that never run"),
          {.page = Page::Methods, .filter = MutantFilter(), .choice = "uncovered"}},
         {"mutation", Tr::tr("Show the open mutants, the most useful first"), {.filter = MutantFilter()}},
         {"scope",
          Tr::tr("Show the public methods that are not in scope"),
          {.page = Page::Methods, .filter = MutantFilter(), .choice = "outOfScope"}}}};
    QHBoxLayout* row = rowOf({}, {}, 10);
    for (size_t index = 0; const auto& [name, help, destination] : cards) {
        if (index > 0)
            row->addWidget(makeLabel(index == 1 ? "=" : "×", "operator"));
        FigureCard* card = m_figures.at(index++) = new FigureCard(name, help);
        connect(card, &QPushButton::clicked, this, [navigate, to = destination] { navigate(to); });
        row->addWidget(card, 1);
    }
    return row;
}

QWidget* OverviewPage::makeHotSpotCard(const Navigate& navigate)
{
    auto* title = new ElidedLabel("section", Qt::ElideRight);
    title->setText(QLocale().toUpper(Tr::tr("Hot spots · open mutants against commits, %L1 days").arg(kChurnDays)));
    m_ranked->setObjectName("ranked");
    m_ranked->setCheckable(true);
    m_caveat->setObjectName("churnCaveat");
    m_caveat->setContentsMargins(6, 4, 6, 2);
    connect(m_ranked, &QPushButton::toggled, this, &OverviewPage::showHotSpots);
    connect(m_hotChart, &HotSpotChart::fileChosen, this,
            [navigate](const QString& path) { navigate({.filter = MutantFilter{.path = path}}); });
    QWidget* card = makeFrame("card", columnOf({makeFrame("", rowOf({title, nullptr, m_ranked}, {6, 0, 2, 4})),
                                                m_hotChart, m_hotList, m_caveat},
                                               {7, 8, 7, 7}));
    card->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Expanding);
    return card;
}

void OverviewPage::refill()
{
    const RunState& state = m_session.state();
    const std::shared_ptr<const RunState> earlier = m_session.earlierState();
    const Digest digest{.state = state,
                        .comparison = earlier ? std::optional(compare(*earlier, state)) : std::nullopt,
                        .gates = m_session.gates()};
    for (size_t index = 0; const auto& texts : digest.figures())
        m_figures.at(index++)->setTexts(texts);
    showGates();

    const QString& branch = state.info.branch;
    m_trendTitle->setText(QLocale().toUpper((branch.isEmpty() ? Tr::tr("Trend") : Tr::tr("Trend on %1").arg(branch))
                                            + " · " + Tr::tr("click a point to compare with that run")));
    m_trend->setPoints(withCurrentCounts(trendOf(m_session.history(), state.info.tool, branch), state),
                       {.eqsGate = digest.gates.minEqs, .scoreGate = digest.gates.minScore});
    showHotSpots();
    std::vector<LinkList::Link> steps = nextStepLinks(state);
    const QString noStep = m_session.counts().open() == 0 && m_session.counts().eqs() == 1.0
                               ? Tr::tr("Nothing is left to gain.")
                               : Tr::tr("No single step raises EQS yet.");
    m_steps->setLinks(steps, steps.empty() ? noStep : QString());
    m_changes->setTitle(
        earlier ? Tr::tr("Since run %1 · %2")
                      .arg(QString::number(earlier->info.id), earlier->info.started.toString("yyyy-MM-dd HH:mm"))
                : Tr::tr("Since the last run"));
    m_changes->setLinks(
        changeLinks(state, digest.comparison),
        earlier ? QString() : Tr::tr("Change the code or the tests and run again, and this lists what came of it."));
    const std::vector<LinkList::Link> weak = weakTestLinks(state);
    m_weakTests->setLinks(weak, weak.empty() ? Tr::tr("None found.") : QString());
}

void OverviewPage::showGates()
{
    const std::vector<GateResult> results =
        m_session.isRunning() && !m_session.counts().isComplete() ? std::vector<GateResult>() : m_session.gateResults();
    QStringList texts;
    for (const GateResult& gate : results)
        texts << gateText(gate.hasPassed, gate.text);
    m_gates->setText(texts.join("    "));
    setRole(m_gates, std::ranges::all_of(results, &GateResult::hasPassed) ? "good" : "bad");
    m_gates->setVisible(!results.empty());
}

void OverviewPage::showHotSpots()
{
    const RunState& state = m_session.state();
    const std::vector<HotSpot> spots = hotSpots(state);
    const bool canChart = state.churn.source != Churn::Source::None && !spots.empty();
    m_ranked->setVisible(canChart);
    m_hotChart->setVisible(canChart && !m_ranked->isChecked());
    m_hotChart->setSpots(state, spots);
    m_hotList->setVisible(m_hotChart->isHidden());
    m_hotList->setLinks(hotSpotLinks(state, spots), spots.empty() ? Tr::tr("No file has an open mutant.") : QString());
    m_caveat->setText(spots.empty() ? QString() : churnCaveat(state.churn));
    m_caveat->setVisible(!m_caveat->text().isEmpty());
}

} // namespace mutalens
