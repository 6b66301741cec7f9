#include "ui/triage/triagepage.h"

#include "core/base/files.h"
#include "ui/common/filterbar.h"
#include "ui/common/widgets.h"
#include "ui/shell/markkeeper.h"
#include "ui/shell/projectsession.h"
#include "ui/source/sourcepane.h"
#include "ui/source/sourceview.h"
#include "ui/triage/decidepanel.h"
#include "ui/triage/detailpane.h"
#include "ui/triage/filetreemodel.h"
#include "ui/triage/queueview.h"
#include "ui/triage/triageactions.h"

#include <QAction>
#include <QApplication>

namespace mutalens {

TriagePage::TriagePage(ProjectSession& session, MarkKeeper& marks)
    : m_session(session), m_related(session), m_files(new FileTreeModel(session, this)),
      m_fileView(makeRowView(Tr::tr("Files"))), m_filterBar(new FilterBar(session, Qt::Vertical)),
      m_queue(new QueueView(session)), m_source(new SourcePane(session)), m_detail(new DetailPane(m_related)),
      m_panel(new DecidePanel), m_actions(std::make_unique<TriageActions>(session, marks, *this, *m_panel))
{
    QVBoxLayout* right = columnOf({m_detail, m_panel});
    right->setStretch(0, 1);
    QSplitter* columns = makeSplitter(Qt::Horizontal, "triageColumns",
                                      {makeLists(), m_source, makeFrame("panel", right)}, {320, 760, 360});
    columns->setStretchFactor(1, 1);
    setLayout(columnOf({columns}));
    setFocusProxy(m_queue);
    addGoActions();
    addViewActions();
    followRelatedCode();
    followSession();

    connect(m_queue, &QueueView::chosen, this, [this](MutantRef ref) { select(ref, true); });
    connect(m_queue->selectionModel(), &QItemSelectionModel::selectionChanged, m_actions.get(), &TriageActions::refresh,
            Qt::QueuedConnection);
    connect(&m_source->view(), &SourceView::mutantClicked, this, [this](int mutant) {
        const MutantRef ref{m_session.state().fileIndex(shownPath()), mutant};
        m_queue->follow(ref, true);
        select(ref, false);
    });
    connect(&marks, &MarkKeeper::revisited, this, [this](const QString& id) {
        reveal({.mutantId = id});
        m_panel->say({});
    });
    for (QAction* action : actions())
        action->setEnabled(false);
}

TriagePage::~TriagePage() = default;

QWidget* TriagePage::makeLists()
{
    m_fileView->setObjectName("files");
    m_fileView->setModel(m_files);
    m_fileView->setRootIsDecorated(true);
    setColumnWidths(m_fileView, {48, 50, 44});
    connect(m_fileView->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            [this](const QItemSelection& chosen) {
                MutantFilter filter = m_session.filter();
                filter.path = chosen.isEmpty() ? filter.path : chosen.front().topLeft().data(PathRole).toString();
                m_session.setFilter(filter);
            });
    connect(&m_filterBar->textField(), &QLineEdit::returnPressed, this, [this] {
        goToStart();
        setFocus();
    });
    return makeSplitter(
        Qt::Vertical, "triageLists",
        {makeFrame("panel", columnOf({makePanelTitle(Tr::tr("Files · listed · EQS")), m_fileView})),
         makeFrame("panel", columnOf({makePanelTitle(Tr::tr("Queue · most useful first")), m_filterBar, m_queue}))},
        {2900, 5100});
}

void TriagePage::addGoActions()
{
    const auto add = [this](const QString& text, const QString& keys, const std::function<void()>& work) {
        m_goActions << addAction(text, this, work);
        m_goActions.back()->setShortcuts(QKeySequence::listFromString(keys));
    };
    add(Tr::tr("&Next in the Queue"), "J; F8", [this] { m_queue->step(1, false); });
    add(Tr::tr("&Previous in the Queue"), "K; Shift+F8", [this] { m_queue->step(-1, false); });
    add(Tr::tr("Select the Next Too"), "Shift+J", [this] { m_queue->step(1, true); });
    add(Tr::tr("Select the Previous Too"), "Shift+K", [this] { m_queue->step(-1, true); });
    add(Tr::tr("Next in This File"), "L", [this] { stepInFile(1); });
    add(Tr::tr("Previous in This File"), "H", [this] { stepInFile(-1); });
    add(Tr::tr("&Unfold or Fold a Shared Cause"), "X", [this] {
        if (m_selected)
            m_queue->toggleFold(*m_selected);
    });
    add(Tr::tr("&Show the Next Test, Caller or Use"), "S", [this] { m_related.step(1); });
    add(Tr::tr("Show the Previous Test, Caller or Use"), "Shift+S", [this] { m_related.step(-1); });
    add(Tr::tr("F&ilter the Queue"), "/", [this] {
        m_filterBar->textField().selectAll();
        m_filterBar->textField().setFocus();
    });
    add(Tr::tr("&Find in This File"), "Ctrl+F", [this] { m_source->startFinding(); });
    add(Tr::tr("Find Next"), "F3", [this] { m_source->findAgain(1); });
    add(Tr::tr("Find Previous"), "Shift+F3", [this] { m_source->findAgain(-1); });
    add(Tr::tr("&Back to the Queue"), "Esc", [this] { escape(); });
}

void TriagePage::addViewActions()
{
    m_viewActions = {addAction(Tr::tr("Zoom &In"), this, [this] { m_source->zoom(1); }),
                     addAction(Tr::tr("Zoom Ou&t"), QKeySequence("Ctrl+-"), this, [this] { m_source->zoom(-1); }),
                     addAction(Tr::tr("&Usual Size"), QKeySequence("Ctrl+0"), this, [this] { m_source->zoom(0); })};
    m_viewActions.front()->setShortcuts({QKeySequence("Ctrl++"), QKeySequence("Ctrl+=")});
}

void TriagePage::followRelatedCode()
{
    connect(&m_related, &RelatedCode::opened, this, [this](const Excerpt& excerpt, const QString& remark) {
        m_source->showExcerpt(excerpt, remark);
        if (const auto use = std::exchange(m_awaitingExcerpt, {}))
            use(excerpt);
    });
    connect(&m_related, &RelatedCode::closed, m_source, &SourcePane::closeExcerpt);
    connect(m_source, &SourcePane::excerptDismissed, this, [this] { m_related.open(-1); });
    connect(&m_related, &RelatedCode::failed, this, [this](const QString& message) {
        m_awaitingExcerpt = {};
        m_panel->say(message, "bad");
    });
    connect(&m_related, &RelatedCode::changed, this, &TriagePage::describeSelection);
}

void TriagePage::followSession()
{
    connect(&m_session, &ProjectSession::stateReplaced, this, &TriagePage::reload);
    connect(&m_session, &ProjectSession::filterChanged, this, &TriagePage::followFilter);
    connect(&m_session, &ProjectSession::mutantsChanged, this, [this](const std::vector<MutantRef>& refs) {
        m_files->refresh();
        if (m_selected && std::ranges::contains(refs, *m_selected))
            m_related.setMutant(m_selected);
        if (m_selected && !m_queue->currentIndex().isValid())
            m_queue->follow(m_selected, false);
        m_actions->refresh();
    });
}

const QList<QAction*>& TriagePage::mutantActions() const
{
    return m_actions->all();
}

const QString& TriagePage::shownPath() const
{
    return m_source->shownPath();
}

void TriagePage::revealPlace(const QString& path, int line, const QString& methodName)
{
    const int file = m_session.state().fileIndex(path);
    if (file < 0) {
        m_panel->say(Tr::tr("%1 is no longer among the source files.").arg(path), "bad");
        return;
    }
    if (MutantFilter filter = m_session.filter(); !isWithin(path, filter.path)) {
        filter.path.clear();
        m_session.setFilter(filter);
    }
    const SourceFile& source = m_session.state().files[file];
    // The line may be that of an earlier run.
    if (const auto named = std::ranges::find(source.methods, methodName, &Method::qualifiedName);
        named != source.methods.end())
        line = named->line;
    const auto method = std::ranges::find(source.methods, line, &Method::line);
    const std::vector<int>& listed = m_session.listing().listedIn(file);
    std::optional<MutantRef> best;
    for (const int index : listed) {
        const Mutant& mutant = source.mutants[index];
        const bool isThere =
            line == 0 || (method == source.methods.end() ? mutant.line == line : method->span.contains(mutant.span));
        if (isThere && (!best || m_queue->queue().itemOf({file, index}) < m_queue->queue().itemOf(*best)))
            best = m_queue->queue().mutants(m_queue->queue().itemOf({file, index})).front();
    }
    m_source->showFile(file);
    m_source->view().scrollToLine(line);
    choose(best);
}

void TriagePage::reveal(const Destination& destination)
{
    if (const std::optional<MutantRef> ref = find(destination.mutantId))
        choose(ref);
    else if (!destination.path.isEmpty())
        revealPlace(destination.path, destination.line, destination.choice);
    else if (destination.mutantId.isEmpty())
        goToStart();
}

void TriagePage::savePlace(preferences::Place& place) const
{
    place.shownPath = shownPath();
    place.topLine = m_source->view().topLine();
    place.mutantId = m_selectedId;
}

void TriagePage::restorePlace(const preferences::Place& place)
{
    m_related.open(-1);
    m_panel->say({});
    const int file = m_session.state().fileIndex(place.shownPath);
    if (file < 0) {
        goToStart();
        return;
    }
    m_source->showFile(file);
    choose(find(place.mutantId));
    m_source->view().setTopLine(place.topLine);
}

std::vector<MutantRef> TriagePage::targets() const
{
    const std::vector<MutantRef> rows = m_queue->selectedMutants();
    if (!m_selected || rows.empty())
        return m_selected ? std::vector{*m_selected} : rows;
    const int item = m_queue->queue().itemOf(*m_selected);
    const bool isPickedFromFold = item >= 0 && m_queue->queue().mutants(item).front() != *m_selected;
    return isPickedFromFold ? std::vector{*m_selected} : rows;
}

std::vector<MutantRef> TriagePage::leads() const
{
    std::vector<MutantRef> refs = targets();
    refs.erase(std::ranges::unique(refs, {}, [&](MutantRef ref) { return m_queue->queue().itemOf(ref); }).begin(),
               refs.end());
    return refs;
}

void TriagePage::selectRowsOf(const QStringList& ids)
{
    const QSet<QString> wanted(ids.begin(), ids.end());
    QItemSelection rows;
    for (int row = 0; row < m_queue->queue().size(); ++row) {
        if (std::ranges::all_of(m_queue->queue().mutants(row),
                                [&](MutantRef ref) { return wanted.contains(m_session.state().mutant(ref).id); }))
            rows.select(m_queue->model()->index(row, 0), m_queue->model()->index(row, 1));
    }
    m_queue->selectionModel()->select(rows, QItemSelectionModel::ClearAndSelect);
}

void TriagePage::advanceAfter(const std::function<void()>& decide)
{
    const std::vector<MutantRef> decided = targets();
    std::vector<MutantRef> rest = m_queue->selectedMutants();
    const std::set<MutantRef> gone(decided.begin(), decided.end());
    std::erase_if(rest, [&](MutantRef ref) { return gone.contains(ref); });
    const std::optional<MutantRef> next = rest.empty() ? m_queue->afterSelection() : rest.front();
    decide();
    if (const int item = next ? m_queue->queue().itemOf(*next) : -1; item >= 0 || m_queue->queue().size() > 0)
        m_queue->goToRow(std::max(item, 0));
}

void TriagePage::withExcerpt(const std::function<void(const Excerpt&)>& use)
{
    if (const Excerpt* shown = m_source->excerpt()) {
        use(*shown);
        return;
    }
    m_awaitingExcerpt = use;
    m_related.step(1);
}

void TriagePage::showEvent(QShowEvent* /*event*/)
{
    for (QAction* action : m_goActions + m_viewActions)
        action->setEnabled(true);
    m_actions->refresh();
}

void TriagePage::hideEvent(QHideEvent* event)
{
    // A window that is minimised is still on this page.
    for (QAction* action : event->spontaneous() ? QList<QAction*>() : actions())
        action->setEnabled(false);
}

void TriagePage::reload()
{
    m_selected.reset();
    m_filterPath = m_session.filter().path;
    const QSignalBlocker quiet(m_fileView->selectionModel());
    if (m_files->reload()) {
        constexpr int kUsualCountWidth = 48;
        m_fileView->expandAll();
        m_fileView->setColumnWidth(
            1, std::max(kUsualCountWidth,
                        fontMetrics().horizontalAdvance(QLocale().toString(m_session.counts().scored()) + "000")));
    }
    m_fileView->setCurrentIndex(m_files->indexOf(m_filterPath));
    const std::optional<int> ordinal = std::exchange(m_previewed, {});
    if (ordinal) {
        for (const MutantRef ref : m_session.state().select([&](const SourceFile& file, const Mutant& mutant) {
                 return mutant.ordinal == *ordinal && file.path == shownPath();
             }))
            m_selectedId = m_session.state().mutant(ref).id;
    }
    if (shownPath().isEmpty() || (m_selectedId.isEmpty() && m_session.isRunning() && m_queue->queue().size() > 0)) {
        goToStart();
        return;
    }
    const std::optional<MutantRef> same = find(m_selectedId);
    // Finding the methods puts the queue in another order.
    m_queue->follow(same, ordinal.has_value());
    select(same, false);
}

void TriagePage::followFilter()
{
    m_files->refresh();
    if (std::exchange(m_filterPath, m_session.filter().path) != m_session.filter().path) {
        m_fileView->setCurrentIndex(m_files->indexOf(m_filterPath));
        goToStart();
    } else if (m_selected && !m_queue->currentIndex().isValid()) {
        m_queue->follow(m_selected, true);
    }
    m_actions->refresh();
}

void TriagePage::goToStart()
{
    if (m_queue->queue().size() > 0) {
        m_queue->goToRow(0);
        return;
    }
    const std::vector<SourceFile>& files = m_session.state().files;
    const auto first = std::ranges::find_if(files, [&](const SourceFile& file) {
        return isWithin(file.path, m_filterPath) && (!file.statements.empty() || file.isForeign);
    });
    m_source->showFile(first == files.end() ? -1 : static_cast<int>(first - files.begin()));
    choose(std::nullopt);
}

void TriagePage::select(std::optional<MutantRef> ref, bool reveal)
{
    m_selected = ref;
    m_previewed = ref && m_session.isPreview() ? std::optional(m_session.state().mutant(*ref).ordinal) : std::nullopt;
    if (const QString id = ref ? m_session.state().mutant(*ref).id : QString(); std::exchange(m_selectedId, id) != id) {
        m_actions->cancelQuestion();
        m_panel->say({});
    }
    if (ref)
        m_source->showFile(ref->file);
    m_source->view().select(ref ? ref->mutant : -1, reveal);
    m_related.setMutant(ref);
    m_actions->refresh();
}

void TriagePage::choose(std::optional<MutantRef> ref)
{
    m_queue->follow(ref, true);
    select(ref, true);
}

void TriagePage::describeSelection()
{
    if (!m_selected) {
        m_detail->showHint(
            Tr::tr("Select a mutant in the queue, or click a marked line. J and K move, and ? lists the keys."));
        return;
    }
    const Queue& queue = m_queue->queue();
    const int item = queue.itemOf(*m_selected);
    const bool isLead = item >= 0 && queue.mutants(item).front() == *m_selected;
    m_detail->showMutant(m_session.state(), *m_selected, isLead ? static_cast<int>(queue.mutants(item).size()) - 1 : 0);
}

void TriagePage::stepInFile(int direction)
{
    const AnnotatedSource* source = m_source->view().source();
    if (!source)
        return;
    const std::vector<int>& listed = source->listed();
    const auto index = (direction > 0 ? std::ranges::upper_bound(listed, source->selected()) - listed.begin()
                                      : std::ranges::lower_bound(listed, source->selected()) - listed.begin() - 1);
    if (index >= 0 && index < std::ssize(listed))
        choose(MutantRef{m_session.state().fileIndex(shownPath()), listed[index]});
}

void TriagePage::escape()
{
    const bool wasTyping = qobject_cast<QLineEdit*>(QApplication::focusWidget()) != nullptr;
    m_actions->cancelQuestion();
    if (!m_source->stopFinding() && !wasTyping) {
        m_related.open(-1);
        m_queue->follow(m_selected, true);
    }
    setFocus();
}

std::optional<MutantRef> TriagePage::find(const QString& id) const
{
    if (id.isEmpty())
        return std::nullopt;
    const std::vector<MutantRef> same =
        m_session.state().select([&](const SourceFile&, const Mutant& mutant) { return mutant.id == id; });
    return same.empty() ? std::nullopt : std::optional(same.front());
}

} // namespace mutalens
