#include "ui/tests/testspage.h"

#include "core/triage/mutantview.h"
#include "ui/common/elidedlabel.h"
#include "ui/common/linklist.h"
#include "ui/common/sortedtable.h"
#include "ui/common/widgets.h"
#include "ui/shell/projectsession.h"
#include "ui/source/sourceview.h"

#include <QAction>
#include <QScopedValueRollback>

namespace mutalens {
namespace {

constexpr size_t kMostLinkedMutants = 200;

CellTable::Row testHeaders()
{
    const auto figure = [](const QString& title, const QString& help) {
        return Cell{.text = title, .isRightAligned = true, .toolTip = help};
    };
    return {{Tr::tr("Test")},
            {Tr::tr("Remark")},
            figure(Tr::tr("Methods"), Tr::tr("The public methods that it calls directly")),
            figure(Tr::tr("Reached"), Tr::tr("The mutants whose code it runs")),
            figure(Tr::tr("Killed"), Tr::tr("Without the full matrix, only those that it killed first")),
            figure(Tr::tr("Time"), {})};
}

CellTable::Row testRow(const TestCase& test, const TestScore& score, int order)
{
    const auto count = [&](size_t number) {
        return test.state != TestCase::State::Passing || test.isUntraced
                   ? Cell{.sortKey = -1}
                   : Cell{QLocale().toString(number), number == 0 ? Tone::Muted : Tone::Plain, true,
                          static_cast<int>(number)};
    };
    const Tone tone = test.isLeftOut()                                ? Tone::Danger
                      : score.worth == TestScore::Worth::KillsNothing ? Tone::Warning
                                                                      : Tone::Muted;
    return {{.text = test.name, .sortKey = order, .toolTip = test.name},
            {.text = testRemark(test, score), .tone = tone, .toolTip = test.message},
            count(score.methods.size()),
            count(score.reached),
            count(score.killed),
            {test.seconds > 0 ? Tr::tr("%1 ms").arg(QLocale().toString(test.seconds * 1000, 'f', 1)) : QString(),
             Tone::Muted, true, test.seconds}};
}

bool isChosenTest(const QString& choice, const TestCase& test, const TestScore& score)
{
    return choice == "all" || (choice == "leftOut" && test.isLeftOut())
           || (choice == "killsNothing" && score.worth == TestScore::Worth::KillsNothing)
           || (choice == "repeated" && score.worth == TestScore::Worth::Repeated);
}

std::vector<LinkList::Link> linksOfTest(const RunState& state, int test, const TestScore& score)
{
    std::vector<LinkList::Link> links;
    for (const auto& [file, method] : score.methods) {
        const Method& called = state.files[file].methods[method];
        links.push_back({{called.qualifiedName()},
                         Tr::tr("called directly"),
                         Destination{.path = state.files[file].path, .line = called.line}});
    }
    const auto isKilled = [&](const Outcome& outcome) {
        return outcome.allKillers ? std::ranges::binary_search(*outcome.allKillers, test)
                                  : outcome.killedBy == state.tests[test].name;
    };
    std::vector<MutantRef> refs = state.select([&](const SourceFile&, const Mutant& mutant) {
        return isKilled(mutant.outcome)
               || (mutant.isOpen() && std::ranges::binary_search(mutant.evidence.reachedBy, test));
    });
    std::ranges::stable_partition(refs, [&](MutantRef ref) { return state.mutant(ref).isOpen(); });
    refs.resize(std::min(refs.size(), kMostLinkedMutants));
    for (const MutantRef ref : refs) {
        const Mutant& mutant = state.mutant(ref);
        links.push_back(
            {{.text = changeText(state.files[ref.file], mutant), .status = statusOf(mutant), .isCode = true},
             mutant.symbol.section(u'.', -1) + u':' + QString::number(mutant.line),
             Destination{.mutantId = mutant.id}});
    }
    return links;
}

} // namespace

TestsPage::TestsPage(const ProjectSession& session, const Navigate& navigate, QAction* runMatrix)
    : m_session(session), m_table(new SortedTable("tests", Tr::tr("Tests"), testHeaders(), {190, 96, 96, 86, 96})),
      m_choice(makeChoice("testChoice", Tr::tr("Which tests"),
                          {{"all", Tr::tr("All tests")},
                           {"killsNothing", Tr::tr("That kill nothing")},
                           {"repeated", Tr::tr("That others repeat")},
                           {"leftOut", Tr::tr("Failing or flaky")}})),
      m_filter(makeField(Tr::tr("Filter by name"), "testFilter")), m_summary(new ElidedLabel("muted", Qt::ElideRight)),
      m_runMatrix(makeButton(Tr::tr("Run the full matrix"), "small")),
      m_title(new ElidedLabel("strong", Qt::ElideLeft)), m_message(makeParagraph({}, "bad")), m_source(new SourceView),
      m_links(new LinkList("testLinks", "card", navigate)), m_refresher(this, [this] { refill(); })
{
    m_table->sortByColumn(0, Qt::AscendingOrder);
    m_filter->setProperty("role", "small");
    m_filter->setFixedWidth(240);
    m_summary->setObjectName("testSummary");
    m_runMatrix->setObjectName("runMatrix");
    m_runMatrix->setToolTip(runMatrix->statusTip());
    m_source->setObjectName("testSource");
    m_message->setContentsMargins(6, 0, 6, 6);
    m_title->setContentsMargins(6, 4, 6, 8);
    m_links->setTitle(Tr::tr("Its methods, survivors and kills"));
    QWidget* list = makeFrame(
        "card",
        columnOf({makeFrame("", rowOf({m_filter, m_choice, nullptr, m_summary, m_runMatrix}, {4, 4, 4, 6})), m_table},
                 {7, 7, 7, 7}));
    QVBoxLayout* code = columnOf({m_title, m_message, m_source}, {7, 7, 7, 7});
    code->setStretchFactor(m_source, 1);
    setLayout(masterAndDetail("testParts", list, makeFrame("card", code), m_links));
    setRole(this, "canvas");
    setFocusProxy(m_table);

    connect(m_filter, &QLineEdit::textChanged, m_table, &SortedTable::filterBy);
    connect(m_choice, &QComboBox::currentIndexChanged, &m_refresher, &Refresher::request);
    connect(m_runMatrix, &QPushButton::clicked, runMatrix, &QAction::trigger);
    connect(runMatrix, &QAction::enabledChanged, m_runMatrix, &QWidget::setEnabled);
    connect(m_table->selectionModel(), &QItemSelectionModel::selectionChanged, this, [this] {
        if (!m_isRefilling)
            showSelected();
    });
    connect(&session, &ProjectSession::stateReplaced, &m_refresher, &Refresher::request);
    connect(&session, &ProjectSession::mutantsChanged, &m_refresher, &Refresher::requestSoon);
}

void TestsPage::choose(const QString& choice)
{
    m_selected = choice;
    m_filter->clear();
    m_choice->setCurrentIndex(std::max(0, m_choice->findData(choice)));
    m_refresher.request();
}

void TestsPage::refill()
{
    const QScopedValueRollback refilling(m_isRefilling, true);
    const RunState& state = m_session.state();
    m_scores = scoreTests(state);
    m_rows.clear();
    std::vector<CellTable::Row> rows;
    double seconds = 0;
    int selected = -1;
    for (int test = 0; test < std::ssize(state.tests); ++test) {
        seconds += state.tests[test].seconds;
        if (!isChosenTest(m_choice->currentData().toString(), state.tests[test], m_scores[test]))
            continue;
        selected = state.tests[test].name == m_selected ? static_cast<int>(rows.size()) : selected;
        rows.push_back(testRow(state.tests[test], m_scores[test], test));
        m_rows.push_back(test);
    }
    m_table->setRows(std::move(rows));
    if (const int row = m_rows.empty() ? -1 : std::max(selected, 0); m_table->selectedRows() != std::vector{row})
        m_table->selectRow(row);
    const bool isMatrix = hasFullMatrix(state);
    m_summary->setText(Tr::tr("%Ln test(s)", nullptr, static_cast<int>(state.tests.size())) + " · "
                       + Tr::tr("%1 s").arg(QLocale().toString(seconds, 'f', 1)) + " · "
                       + (isMatrix ? Tr::tr("full matrix") : Tr::tr("only first kills are known")));
    m_runMatrix->setVisible(!isMatrix && m_session.counts().untracedFiles == 0
                            && m_session.state().info.tool.isEmpty());
    showSelected();
}

void TestsPage::showSelected()
{
    const RunState& state = m_session.state();
    const std::vector<int> rows = m_table->selectedRows();
    m_finder.forget();
    m_message->hide();
    if (rows.empty()) {
        const bool needsMatrix =
            !hasFullMatrix(state) && m_choice->currentData() != "leftOut" && m_choice->currentData() != "all";
        m_title->setText(!m_rows.empty() ? Tr::tr("Select a test to see its code.")
                         : needsMatrix   ? Tr::tr("Only a run with the full matrix can tell.")
                                         : Tr::tr("There is no such test."));
        m_source->setFile(nullptr);
        m_links->setLinks({});
        return;
    }
    const int test = m_rows[rows.front()];
    m_selected = state.tests[test].name;
    m_title->setText(m_selected);
    m_message->setText(state.tests[test].message.section(u'\n', 0, 2));
    m_message->setVisible(!m_message->text().isEmpty());
    const std::vector<LinkList::Link> links = linksOfTest(state, test, m_scores[test]);
    m_links->setLinks(links, links.empty() ? Tr::tr("None.") : QString());
    m_finder.runLatest(
        [index = m_session.codeIndex(), name = m_selected] {
            return attempt([&] { return index->findTest(name); }).value_or(Excerpt());
        },
        [this](const Excerpt& excerpt) {
            if (m_source->source() && excerpt.file == m_excerpt.file && excerpt.line == m_excerpt.line)
                return;
            m_source->setFile(excerpt.file.get());
            m_excerpt = excerpt;
            if (excerpt.file)
                m_source->pickOut(excerpt.highlights, excerpt.extent);
            m_source->setTopLine(excerpt.line - 1);
        });
}

} // namespace mutalens
