#include "ui/methods/methodspage.h"

#include "core/base/files.h"
#include "ui/common/elidedlabel.h"
#include "ui/common/filterbar.h"
#include "ui/common/linklist.h"
#include "ui/common/sortedtable.h"
#include "ui/common/widgets.h"
#include "ui/shell/projectsession.h"
#include "ui/source/sourceview.h"

#include <QScopedValueRollback>

#include <span>

namespace mutalens {
namespace {

constexpr int kListedColumn = 8;
/// Those that the filter's text is looked for in.
constexpr int kTextColumns = 5;

CellTable::Row methodHeaders()
{
    const auto figure = [](const QString& title, const QString& help = {}) {
        return Cell{.text = title, .isRightAligned = true, .toolTip = help};
    };
    return {{Tr::tr("Method")},
            {Tr::tr("Class")},
            {Tr::tr("File")},
            {Tr::tr("Visibility")},
            {Tr::tr("Scope")},
            figure(Tr::tr("Tests"), Tr::tr("Its unit tests")),
            figure(Tr::tr("Statements"), Tr::tr("Those that ran in direct calls by the method's unit tests")),
            figure(Tr::tr("Mutation")),
            figure(Tr::tr("Listed"), Tr::tr("The mutants that pass the filter")),
            figure(Tr::tr("EQS"))};
}

Cell scopeCell(const Method& method, const MethodScore& score)
{
    const bool isInScope = score.scope == MethodScore::Scope::InScope;
    const bool isJudged = score.counts.scopeCoverage().has_value();
    QString text = (isInScope  ? "✓ "
                    : isJudged ? "✕ "
                               : "")
                   + (score.scope == MethodScore::Scope::NotPublic ? QString() : scopeText(method, score));
    if (score.pseudoTested)
        text += (text.isEmpty() ? "" : " · ") + Tr::tr("pseudo-tested");
    return {text,  score.pseudoTested ? Tone::Danger : isInScope ? Tone::Good : isJudged ? Tone::Warning : Tone::Muted,
            false, static_cast<int>(score.scope),
            {},    text};
}

CellTable::Row methodRow(const SourceFile& file, const Method& method, const MethodScore& score, int listed)
{
    constexpr int kLineDigits = 8;
    Cell statements{.isRightAligned = true, .sortKey = -1.0};
    if (score.counts.scopeCoverage()) {
        statements.text = Tr::tr("%L1 of %L2").arg(score.statementsCoveredDirectly).arg(score.statements);
        statements.sortKey = static_cast<double>(score.statementsCoveredDirectly) / score.statements;
    } else if (score.counts.untracedFiles > 0 && score.counts.coverage()) {
        statements.text = Tr::tr("%L1 of %L2").arg(score.counts.coveredLines).arg(score.counts.lines);
        statements.toolTip = Tr::tr("The lines that any test runs, by the coverage file");
        statements.sortKey = score.counts.coverage().value_or(0);
    }
    Cell eqs = Cell::ofRatio(score.counts.eqs());
    eqs.text = eqsFigure(score.counts);
    const QString line = QString::number(method.line);
    const QString place = file.path + u':' + line.rightJustified(kLineDigits);
    return {{method.name},
            {method.className, Tone::Muted, false, QString(method.className + u' ' + place)},
            {file.path + u':' + line, Tone::Muted, false, place, {}, file.path},
            {visibilityText(method), Tone::Muted},
            scopeCell(method, score),
            Cell::ofCount(static_cast<int>(method.unitTests.size())),
            statements,
            Cell::ofRatio(score.counts.mutationScore()),
            Cell::ofCount(listed, Tone::Danger),
            eqs};
}

bool isChosenMethod(const QString& choice, const MethodScore& score)
{
    const Counts& counts = score.counts;
    return choice == "all" || (choice == "public" && counts.publicMethods > 0)
           || (choice == "inScope" && counts.methodsInScope > 0)
           || (choice == "outOfScope" && counts.scopeCoverage() == 0.0)
           || (choice == "uncovered" && counts.coverage().value_or(1) < 1)
           || (choice == "pseudoTested" && score.pseudoTested);
}

} // namespace

MethodsPage::MethodsPage(ProjectSession& session, const Navigate& navigate)
    : m_session(session), m_navigate(navigate),
      m_table(new SortedTable("methods", Tr::tr("Methods"), methodHeaders(), {0, 0, 90, 0, 58, 96, 84, 66, 50})),
      m_choice(makeChoice("methodChoice", Tr::tr("Which methods"),
                          {{"all", Tr::tr("All methods")},
                           {"public", Tr::tr("Public")},
                           {"inScope", Tr::tr("In scope")},
                           {"outOfScope", Tr::tr("Not in scope")},
                           {"uncovered", Tr::tr("With lines never run")},
                           {"pseudoTested", Tr::tr("Pseudo-tested")}})),
      m_summary(new ElidedLabel("muted", Qt::ElideRight)), m_title(new ElidedLabel("strong", Qt::ElideRight)),
      m_source(new SourceView), m_tests(new LinkList("unitTests", "card", navigate)),
      m_refresher(this, [this] { refill(); })
{
    m_tests->setTitle(Tr::tr("Its unit tests"));
    setLayout(masterAndDetail("methodParts", makeTableCard(session), makeSourceCard(), m_tests));
    setRole(this, "canvas");
    setFocusProxy(m_table);

    connect(&session, &ProjectSession::stateReplaced, this, [this] {
        m_source->setFile(nullptr);
        m_refresher.request();
    });
    connect(&session, &ProjectSession::mutantsChanged, &m_refresher, &Refresher::requestSoon);
    connect(&session, &ProjectSession::filterChanged, &m_refresher, &Refresher::request);
    connect(m_choice, &QComboBox::currentIndexChanged, &m_refresher, &Refresher::request);
    connect(m_table->selectionModel(), &QItemSelectionModel::selectionChanged, this, [this] {
        if (!m_isRefilling)
            showSelected();
    });
}

QWidget* MethodsPage::makeTableCard(ProjectSession& session)
{
    auto* filter = new FilterBar(session, Qt::Horizontal);
    filter->textField().setObjectName("methodFilter");
    m_summary->setObjectName("methodSummary");
    m_summary->setContentsMargins(6, 6, 6, 2);
    m_table->sortByColumn(kListedColumn, Qt::DescendingOrder);
    return makeFrame("card",
                     columnOf({makeFrame("", rowOf({m_choice, filter, nullptr}, {4, 4, 6, 6}, 6)), m_table, m_summary},
                              {7, 7, 7, 7}));
}

QWidget* MethodsPage::makeSourceCard()
{
    m_source->setObjectName("methodSource");
    m_title->setObjectName("methodTitle");
    QPushButton* open = makeButton(Tr::tr("Triage its mutants"), "link");
    const auto triage = [this] {
        if (m_source->source())
            m_navigate({.path = m_selected.path, .line = m_selected.line});
    };
    connect(open, &QPushButton::clicked, this, triage);
    connect(m_table, &QTreeView::activated, this, triage);
    connect(
        m_source, &SourceView::mutantClicked, this,
        [this](int mutant) { m_navigate({.mutantId = m_source->source()->file().mutants[mutant].id}); },
        Qt::QueuedConnection);
    return makeFrame("card",
                     columnOf({makeFrame("", rowOf({m_title, nullptr, open}, {6, 2, 2, 6})), m_source}, {7, 7, 7, 7}));
}

void MethodsPage::choose(const QString& choice)
{
    m_choice->setCurrentIndex(std::max(0, m_choice->findData(choice)));
}

void MethodsPage::refill()
{
    const QScopedValueRollback refilling(m_isRefilling, true);
    const MutantFilter& filter = m_session.filter();
    // Unless the filter asks for certain mutants, a method with none to list still has its scope to show.
    const bool needsMutants = filter != MutantFilter{.path = filter.path, .text = filter.text};
    const QStringList words = filter.text.split(u' ', Qt::SkipEmptyParts);
    const QString choice = m_choice->currentData().toString();
    std::vector<CellTable::Row> rows;
    m_keys.clear();
    for (int index = 0; index < std::ssize(m_session.state().files); ++index) {
        const SourceFile& file = m_session.state().files[index];
        const std::vector<MethodScore> scores =
            isWithin(file.path, filter.path) ? scoreMethods(file) : std::vector<MethodScore>();
        std::vector<int> listed(file.methods.size());
        for (const int mutant : m_session.listing().listedIn(index)) {
            if (const int method = file.mutants[mutant].method; method >= 0)
                ++listed[method];
        }
        for (size_t method = 0; method < scores.size(); ++method) {
            CellTable::Row row = methodRow(file, file.methods[method], scores[method], listed[method]);
            const auto isInRow = [&](const QString& word) {
                return std::ranges::any_of(std::span(row).first(kTextColumns), [&](const Cell& cell) {
                    return cell.text.contains(word, Qt::CaseInsensitive);
                });
            };
            if (isChosenMethod(choice, scores[method])
                && (listed[method] > 0 || (!needsMutants && std::ranges::all_of(words, isInRow)))) {
                rows.push_back(std::move(row));
                m_keys.push_back({file.path, file.methods[method].qualifiedName(), file.methods[method].line});
            }
        }
    }
    m_table->setRows(std::move(rows));
    const auto same = std::ranges::min_element(m_keys, {}, [&](const Key& key) {
        return std::pair(key.path != m_selected.path || key.name != m_selected.name,
                         std::abs(key.line - m_selected.line));
    });
    const bool isThere = same != m_keys.end() && same->path == m_selected.path && same->name == m_selected.name;
    if (const int row =
            isThere ? static_cast<int>(same - m_keys.begin()) : m_table->rowOf(m_table->model()->index(0, 0));
        m_table->selectedRows() != std::vector{row})
        m_table->selectRow(row);
    summarise();
    showSelected();
}

void MethodsPage::summarise()
{
    const QString& path = m_session.filter().path;
    const Counts inScope = countInScopeMethods(m_session.state(), path);
    const Factor scope = factorsOf(m_session.counts(path)).back();
    m_summary->setText(Tr::tr("%1 %2: %3. Mutation score of the methods in scope %4: %5.")
                           .arg(scope.name, percentText(scope.ratio), scope.detail,
                                percentText(inScope.mutationScore()), factorsOf(inScope)[1].detail));
}

void MethodsPage::showSelected()
{
    const std::vector<int> rows = m_table->selectedRows();
    if (rows.empty()) {
        m_title->setText(m_keys.empty() ? Tr::tr("No method passes the filter.")
                                        : Tr::tr("Select a method to see which tests cover its lines."));
        m_source->setFile(nullptr);
        m_tests->setLinks({});
        return;
    }
    const Key before = std::exchange(m_selected, m_keys[rows.front()]);
    const RunState& state = m_session.state();
    const SourceFile& file = state.files[state.fileIndex(m_selected.path)];
    const auto method = std::ranges::find_if(file.methods, [&](const Method& each) {
        return each.line == m_selected.line && each.qualifiedName() == m_selected.name;
    });
    const bool isOther = !m_source->source() || before.path != m_selected.path || before.line != m_selected.line;
    if (!m_source->source() || &m_source->source()->file() != &file)
        m_source->setFile(&file);
    m_source->setFilter(m_session.filter());
    m_source->showCoverageOf(static_cast<int>(method - file.methods.begin()), isOther);
    m_title->setText(m_selected.name);

    std::vector<LinkList::Link> links;
    for (const int test : method->unitTests) {
        const QString& name = state.tests[test].name;
        links.push_back({{name.section("::", 1)},
                         testFileOf(name).section(u'/', -1),
                         Destination{.page = Page::Tests, .choice = name}});
    }
    const QString none = !file.traced                           ? Tr::tr("The tests were not traced.")
                         : method->kind == Method::Kind::Public ? Tr::tr("No test calls it directly.")
                                                                : Tr::tr("Only public methods have unit tests.");
    m_tests->setLinks(links, links.empty() ? none : QString());
}

} // namespace mutalens
