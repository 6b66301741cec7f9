#include "ui/common/filterbar.h"

#include "core/history/trend.h"
#include "core/triage/wording.h"
#include "ui/common/widgets.h"
#include "ui/shell/projectsession.h"

#include <QMenu>

#include <ranges>

namespace mutalens {
namespace {

constexpr int kMostRunsOffered = 15;

template <typename Value>
void toggle(std::set<Value>& values, Value value)
{
    if (values.erase(value) == 0)
        values.insert(value);
}

/// How many of the choices that only the menu shows differ from the usual.
int hiddenChoices(const MutantFilter& filter)
{
    return static_cast<int>(std::ranges::any_of(filter.verdicts, std::not_fn(isUndetected)))
           + static_cast<int>(filter.standings != MutantFilter().standings)
           + static_cast<int>(!filter.operators.isEmpty());
}

} // namespace

FilterBar::FilterBar(ProjectSession& session, Qt::Orientation orientation)
    : m_session(session),
      m_survived(makeChip("chipSurvived", [](MutantFilter& filter) { toggle(filter.verdicts, Verdict::Survived); })),
      m_notCovered(
          makeChip("chipNoCoverage", [](MutantFilter& filter) { toggle(filter.verdicts, Verdict::NoCoverage); })),
      m_new(makeChip("chipNew", [](MutantFilter& filter) { filter.onlyNew = !filter.onlyNew; })),
      m_path(makeChip("chipPath", [](MutantFilter& filter) { filter.path.clear(); })), m_more(makeButton({}, "small")),
      m_text(makeField(Tr::tr("Filter by text"), "filterText")), m_menu(new QMenu(this))
{
    m_text->setProperty("role", "small");
    m_text->setClearButtonEnabled(true);
    m_more->setObjectName("moreFilters");
    m_more->setMenu(m_menu);
    if (orientation == Qt::Horizontal) {
        m_text->setFixedWidth(240);
        setLayout(rowOf({m_text, m_survived, m_notCovered, m_new, m_path, m_more}, {}, 6));
    } else {
        // The file tree is just above.
        m_path->setParent(this);
        m_path->setFixedSize(0, 0);
        m_path->setFocusPolicy(Qt::NoFocus);
        QVBoxLayout* layout = columnOf({}, {12, 0, 10, 6}, 6);
        layout->addLayout(rowOf({m_survived, m_notCovered, m_new, nullptr}, {}, 5));
        layout->addLayout(rowOf({m_text, m_more}, {}, 5));
        setLayout(layout);
    }
    connect(m_menu, &QMenu::aboutToShow, this, &FilterBar::fillMenu);
    connect(m_text, &QLineEdit::textChanged, this,
            [this](const QString& text) { change([&](MutantFilter& filter) { filter.text = text; }); });
    connect(&session, &ProjectSession::stateReplaced, this, &FilterBar::refresh);
    connect(&session, &ProjectSession::mutantsChanged, this, &FilterBar::refresh);
    connect(&session, &ProjectSession::filterChanged, this, &FilterBar::refresh);
}

QPushButton* FilterBar::makeChip(const char* name, const Edit& edit)
{
    QPushButton* chip = makeButton({}, "chip");
    chip->setObjectName(name);
    chip->setCheckable(true);
    connect(chip, &QPushButton::clicked, this, [this, edit] { change(edit); });
    return chip;
}

void FilterBar::change(const Edit& edit)
{
    MutantFilter filter = m_session.filter();
    edit(filter);
    m_session.setFilter(filter);
}

void FilterBar::addChoice(QMenu* menu, const QString& title, bool isOn, const Edit& edit)
{
    QAction* action = menu->addAction(withoutMnemonic(title), this, [this, edit] { change(edit); });
    action->setCheckable(true);
    action->setChecked(isOn);
}

void FilterBar::fillMenu()
{
    qDeleteAll(m_menu->findChildren<QMenu*>(Qt::FindDirectChildrenOnly));
    m_menu->clear();
    const MutantFilter& now = m_session.filter();
    QMenu* verdicts = m_menu->addMenu(Tr::tr("&Status"));
    for (const Verdict verdict : kVerdicts)
        addChoice(verdicts, verdictLabel(verdict), now.verdicts.contains(verdict),
                  [verdict](MutantFilter& filter) { toggle(filter.verdicts, verdict); });
    QMenu* standings = m_menu->addMenu(Tr::tr("&Mark"));
    for (const Standing standing : kStandings)
        addChoice(standings, standingLabel(standing), now.standings.contains(standing),
                  [standing](MutantFilter& filter) { toggle(filter.standings, standing); });
    addOperators(m_menu->addMenu(Tr::tr("&Operator")));
    addRuns(m_menu->addMenu(Tr::tr("&New Since")));
    m_menu->addSeparator();
    m_menu->addAction(Tr::tr("&Reset the Filter"), this, [this] { m_session.setFilter({}); })
        ->setEnabled(now != MutantFilter());
}

void FilterBar::addOperators(QMenu* menu)
{
    const QStringList chosen = m_session.filter().operators;
    std::set<QString> names(chosen.begin(), chosen.end());
    for (const SourceFile& file : m_session.state().files)
        std::ranges::transform(file.mutants, std::inserter(names, names.end()), &Mutant::operatorName);
    addChoice(menu, Tr::tr("All"), chosen.isEmpty(), [](MutantFilter& filter) { filter.operators.clear(); });
    menu->addSeparator();
    for (const QString& name : names) {
        addChoice(menu, name, chosen.contains(name), [name](MutantFilter& filter) {
            if (!filter.operators.removeOne(name))
                filter.operators << name;
        });
    }
}

void FilterBar::addRuns(QMenu* menu)
{
    std::vector<TrendPoint> trend = trendOf(m_session.history(), m_session.state().info.tool);
    std::erase_if(trend, std::mem_fn(&TrendPoint::isGap));
    for (const TrendPoint& point : trend | std::views::reverse | std::views::take(kMostRunsOffered)) {
        const bool isOn = m_session.filter().onlyNew && m_session.comparedRun() == point.run.id;
        addChoice(menu, runText(point.run), isOn, [this, isOn, run = point.run.id](MutantFilter& filter) {
            filter.onlyNew = !isOn;
            m_session.compareWith(run);
        });
    }
    menu->setEnabled(!menu->isEmpty());
}

void FilterBar::refresh()
{
    const MutantFilter& filter = m_session.filter();
    const Listing::Tally tally = m_session.listing().tally(m_session.state());
    const auto show = [](QPushButton* chip, const QString& label, int count, bool isOn) {
        chip->setText(label + u' ' + QLocale().toString(count));
        chip->setChecked(isOn);
    };
    for (const auto& [chip, verdict, count] : {std::tuple(m_survived, Verdict::Survived, tally.survived),
                                               std::tuple(m_notCovered, Verdict::NoCoverage, tally.notCovered)})
        show(chip, verdictSymbol(verdict) + u' ' + verdictLabel(verdict), count, filter.verdicts.contains(verdict));
    show(m_new, Tr::tr("New"), tally.fresh, filter.onlyNew);
    m_new->setVisible(m_session.comparedRun() || filter.onlyNew);
    m_new->setToolTip(Tr::tr("Not undetected in run %1").arg(m_session.comparedRun().value_or(0)));
    m_path->setText(withoutMnemonic(filter.path) + " ✕");
    m_path->setChecked(true);
    m_path->setVisible(!filter.path.isEmpty());
    const int hidden = hiddenChoices(filter);
    m_more->setText((hidden > 0 ? Tr::tr("More · %L1").arg(hidden) : Tr::tr("More")) + " ▾");
    if (m_text->text() != filter.text)
        m_text->setText(filter.text);
}

} // namespace mutalens
