#include "ui/marks/markspage.h"

#include "core/triage/mutantview.h"
#include "ui/common/keybutton.h"
#include "ui/common/sortedtable.h"
#include "ui/common/widgets.h"
#include "ui/shell/markkeeper.h"
#include "ui/shell/projectsession.h"

#include <QAction>

namespace mutalens {
namespace {

constexpr int kMarkDateColumn = 5;
constexpr int kMostDamagedShown = 5;

CellTable::Row markRow(const RunState& state, const PlacedMark& placed)
{
    const Mark& mark = *placed.mark;
    const Standing standing = state.standingOf(placed);
    QString label = standingLabel(standingOf(mark.kind));
    QString place = Tr::tr("%1, gone").arg(mark.path);
    if (!placed.mutants.empty()) {
        const MutantRef ref = placed.mutants.front();
        place = state.files[ref.file].path + u':' + QString::number(state.mutant(ref).line);
        if (placed.isCertain && standing != Standing::Contradicted && isDetected(state.mutant(ref).outcome.verdict))
            label = Tr::tr("%1, now detected").arg(label);
    }
    if (standing == Standing::ToReview || standing == Standing::Contradicted)
        label = Tr::tr("%1: %2").arg(standingLabel(standing), label);
    return {{.text = mark.reason.simplified(), .toolTip = mark.reason},
            {.text = label, .toolTip = markAdvice(state, placed), .status = standing},
            {.text = mark.change, .toolTip = mark.line, .isCode = true},
            {.text = place,
             .tone = placed.mutants.empty() ? Tone::Muted : Tone::Link,
             .toolTip = place + u' ' + mark.symbol},
            {.text = mark.author, .toolTip = mark.author},
            {mark.date.toLocalTime().toString("yyyy-MM-dd HH:mm"), Tone::Muted, true, mark.date}};
}

} // namespace

MarksPage::MarksPage(const ProjectSession& session, MarkKeeper& marks, const Navigate& navigate)
    : m_session(session), m_marks(marks), m_view(new SortedTable("marks", Tr::tr("Marks"),
                                                                 {{Tr::tr("Reason")},
                                                                  {Tr::tr("Mark")},
                                                                  {Tr::tr("Mutant")},
                                                                  {Tr::tr("Place")},
                                                                  {Tr::tr("Author")},
                                                                  {Tr::tr("Date"), {}, true}},
                                                                 {200, 220, 240, 160, 130})),
      m_summary(makeLabel({}, "muted")), m_damaged(makeParagraph({}, "bad")), m_detail(makeParagraph({}, "muted")),
      m_refresher(this, [this] { refill(); })
{
    m_view->setSelectionMode(QAbstractItemView::ExtendedSelection);
    m_view->sortByColumn(kMarkDateColumn, Qt::DescendingOrder);
    m_damaged->setObjectName("damagedMarks");
    m_damaged->setContentsMargins(6, 4, 6, 8);
    QLineEdit* filter = makeField(Tr::tr("Filter by author, reason, mark or place"), "markFilter");
    filter->setClearButtonEnabled(true);
    filter->setFixedWidth(320);
    QAction* remove =
        m_view->addAction(Tr::tr("Remove"), QKeySequence(Qt::Key_Delete), this, &MarksPage::removeSelected);
    remove->setShortcutContext(Qt::WidgetShortcut);
    QHBoxLayout* foot = rowOf({m_detail, new KeyButton(remove)}, {6, 8, 4, 4});
    foot->setStretch(0, 1);
    QVBoxLayout* card = columnOf({makeFrame("", rowOf({filter, nullptr, m_summary}, {4, 4, 6, 6})), m_damaged, m_view,
                                  makeFrame("bottom-bar", foot)},
                                 {7, 7, 7, 7});
    card->setStretchFactor(m_view, 1);
    setLayout(columnOf({makeFrame("card", card)}, {14, 14, 14, 14}));
    setRole(this, "canvas");
    setFocusProxy(m_view);

    connect(filter, &QLineEdit::textChanged, m_view, &SortedTable::filterBy);
    connect(&session, &ProjectSession::stateReplaced, &m_refresher, &Refresher::request);
    connect(&session, &ProjectSession::marksChanged, &m_refresher, &Refresher::request);
    connect(m_view->selectionModel(), &QItemSelectionModel::selectionChanged, this, [this, remove] {
        const QModelIndexList rows = m_view->selectionModel()->selectedRows();
        remove->setEnabled(!rows.isEmpty());
        if (rows.size() != 1)
            return;
        const PlacedMark& placed = m_session.state().marks[m_view->rowOf(rows.front())];
        m_detail->setText(
            (markText(*placed.mark) + u'\n' + placed.mark->line + u'\n' + markAdvice(m_session.state(), placed))
                .trimmed());
    });
    remove->setEnabled(false);
    connect(m_view, &QTreeView::activated, this, [this, navigate](const QModelIndex& index) {
        if (const auto& refs = m_session.state().marks[m_view->rowOf(index)].mutants; !refs.empty())
            navigate({.mutantId = m_session.state().mutant(refs.front()).id});
    });
}

void MarksPage::refill()
{
    const RunState& state = m_session.state();
    std::vector<CellTable::Row> rows;
    rows.reserve(state.marks.size());
    for (const PlacedMark& placed : state.marks)
        rows.push_back(markRow(state, placed));
    // A row may now be another mark's, which Delete must not take.
    m_view->clearSelection();
    m_view->setRows(std::move(rows));
    m_summary->setText(marksText(state));
    m_detail->setText(
        state.marks.empty()
            ? Tr::tr("No mutant is marked yet. On the Triage page, T, E and A decide on one.")
            : Tr::tr("Enter or a double click shows a mark's mutant. Commit .mutalens/marks to share the marks."));
    QStringList damaged = state.markFiles.damaged.mid(0, kMostDamagedShown);
    if (const auto more = static_cast<int>(state.markFiles.damaged.size() - damaged.size()); more > 0)
        damaged << Tr::tr("and %Ln more", nullptr, more);
    m_damaged->setText(damaged.join(u'\n'));
    m_damaged->setVisible(!damaged.isEmpty());
}

void MarksPage::removeSelected()
{
    std::vector<std::shared_ptr<const Mark>> chosen;
    for (const QModelIndex& row : m_view->selectionModel()->selectedRows())
        chosen.push_back(m_session.state().marks[m_view->rowOf(row)].mark);
    m_marks.perform(Tr::tr("Mark removed"), planRemoval(chosen));
}

} // namespace mutalens
