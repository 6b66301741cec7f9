#include "ui/triage/triagepage.h"

#include "core/base/files.h"
#include "core/triage/wording.h"
#include "ui/common/celldelegate.h"
#include "ui/common/widgets.h"
#include "ui/shell/projectsession.h"
#include "ui/source/sourceview.h"
#include "ui/triage/detailpane.h"
#include "ui/triage/filetreemodel.h"
#include "ui/triage/queuefilter.h"
#include "ui/triage/queuemodel.h"

#include <QAction>
#include <QScrollBar>

namespace mutalens {
namespace {

QWidget* paddedTitle(const QString& text)
{
    QLabel* title = makeSectionTitle(text);
    title->setContentsMargins(12, 12, 12, 8);
    return title;
}

} // namespace

TriagePage::TriagePage(const ProjectSession& session)
    : m_session(session), m_files(new FileTreeModel(session, this)), m_queue(new QueueModel(session, this)),
      m_fileView(makeRowView(Tr::tr("Files"))), m_queueView(makeRowView(Tr::tr("Queue"))), m_filter(new QueueFilter),
      m_source(new SourceView), m_detail(new DetailPane), m_title(makeLabel({}, "strong")),
      m_changedOnDisk(makeLabel(Tr::tr("changed on disk since this run"), "bad")), m_product(makeLabel({}, "muted")),
      m_eqs(makeLabel({}, "strong"))
{
    m_detail->setObjectName("detail");
    addWidget(makeLists());
    addWidget(makeSourceColumn());
    addWidget(m_detail);
    setHandleWidth(1);
    setChildrenCollapsible(false);
    setStretchFactor(0, 1);
    setStretchFactor(1, 2);
    setStretchFactor(2, 1);
    m_source->setMinimumWidth(380);
    setSizes({340, 740, 360});
    setFocusProxy(m_queueView);

    addAction(Tr::tr("&Next Mutant"), this, [this] {
        step(1);
    })->setShortcuts({QKeySequence(Qt::Key_F8), QKeySequence(Qt::Key_J)});
    addAction(Tr::tr("&Previous Mutant"), this, [this] {
        step(-1);
    })->setShortcuts({QKeySequence("Shift+F8"), QKeySequence(Qt::Key_K)});
    connect(&session, &ProjectSession::stateReplaced, this, &TriagePage::reload);
    connect(&session, &ProjectSession::verdictsArrived, this, &TriagePage::followVerdicts);
}

QWidget* TriagePage::makeLists()
{
    m_fileView->setObjectName("files");
    m_fileView->setModel(m_files);
    m_fileView->setRootIsDecorated(true);
    setColumnWidths(m_fileView, {46, 62, 40});
    m_queueView->setObjectName("queue");
    m_queueView->setModel(m_queue);
    setColumnWidths(m_queueView, {128});
    connect(m_fileView->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            [this](const QItemSelection& selected) {
                if (!selected.isEmpty())
                    chooseScope(selected.front().topLeft().data(PathRole).toString());
            });
    connect(m_queueView->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            [this](const QItemSelection& selected) {
                if (!selected.isEmpty() && m_queue->refAt(selected.front().top()) != m_selected)
                    select(m_queue->refAt(selected.front().top()), true);
            });
    connect(m_filter, &QueueFilter::changed, this, &TriagePage::fillQueue);

    auto* lists = new QSplitter(Qt::Vertical);
    lists->addWidget(makeFrame("panel", columnOf({paddedTitle(Tr::tr("Files · undetected · EQS")), m_fileView})));
    lists->addWidget(makeFrame("panel", columnOf({paddedTitle(Tr::tr("Queue")), m_filter, m_queueView})));
    lists->setHandleWidth(1);
    lists->setChildrenCollapsible(false);
    lists->setSizes({330, 470});
    return lists;
}

QWidget* TriagePage::makeSourceColumn()
{
    m_title->setObjectName("sourceTitle");
    m_title->setMinimumWidth(120);
    m_product->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_product->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    m_changedOnDisk->hide();
    connect(m_source, &SourceView::mutantClicked, this,
            [this](int mutant) { select(MutantRef{m_session.fileIndex(m_shownPath), mutant}, false); });
    QHBoxLayout* header = rowOf({m_title, m_changedOnDisk, m_product, m_eqs}, {12, 10, 12, 10});
    header->setStretchFactor(m_product, 1);
    return makeFrame("panel", columnOf({makeFrame("top-bar", header), m_source}));
}

void TriagePage::reveal(const QString& path, int line)
{
    m_fileView->setCurrentIndex(m_files->indexOf(path));
    const int file = m_session.fileIndex(path);
    if (file < 0)
        return;
    const SourceFile& source = m_session.state().files[file];
    const auto from = std::ranges::lower_bound(source.mutants, line, {}, &Mutant::line);
    const int row = m_queue->rowFrom({file, static_cast<int>(from - source.mutants.begin())});
    const auto method = std::ranges::find(source.methods, line, &Method::line);
    const bool isThere = row < m_queue->rowCount()
                         && (method == source.methods.end()
                             || method->span.contains(m_session.state().mutant(m_queue->refAt(row)).span));
    showFile(file);
    m_source->scrollToLine(line);
    select(isThere ? std::optional(m_queue->refAt(row)) : std::nullopt, true);
}

void TriagePage::reload()
{
    // Nothing may look at the old state's indexes while the models catch up.
    const QString id = m_selectedId;
    const int queuePosition = m_queueView->verticalScrollBar()->value();
    m_selected.reset();
    m_queue->show({}, {});
    const int file = m_session.fileIndex(m_shownPath);
    m_source->setFile(file < 0 ? nullptr : &m_session.state().files[file]);
    if (m_files->reload()) {
        m_fileView->expandAll();
        m_scope = m_files->indexOf(m_scope).isValid() ? m_scope : QString();
        const QSignalBlocker quiet(m_fileView->selectionModel());
        m_fileView->setCurrentIndex(m_files->indexOf(m_scope));
    }
    fillQueue();
    m_queueView->doItemsLayout();
    m_queueView->verticalScrollBar()->setValue(queuePosition);

    const std::vector<MutantRef> same =
        m_session.state().select([&](const SourceFile&, const Mutant& mutant) { return mutant.id == id; });
    if (file < 0) {
        chooseScope(m_scope);
        return;
    }
    showFile(file);
    select(same.empty() ? std::nullopt : std::optional(same.front()), false);
}

void TriagePage::followVerdicts(const std::vector<MutantRef>& judged)
{
    m_files->refresh(judged);
    m_queue->refresh(judged, m_selected);
    if (std::ranges::count(judged, m_session.fileIndex(m_shownPath), &MutantRef::file) > 0)
        m_source->verdictsChanged();
    if (m_selected)
        m_detail->showMutant(m_session.state(), *m_selected);
    refreshFigures();
}

void TriagePage::chooseScope(const QString& path)
{
    m_scope = path;
    fillQueue();
    if (m_queue->rowCount() > 0) {
        select(m_queue->refAt(0), true);
        return;
    }
    const std::vector<SourceFile>& files = m_session.state().files;
    const auto first = std::ranges::find_if(
        files, [&](const SourceFile& file) { return isWithin(file.path, path) && !file.statements.empty(); });
    showFile(first == files.end() ? -1 : static_cast<int>(first - files.begin()));
    select(std::nullopt, false);
}

void TriagePage::fillQueue()
{
    m_queue->show(m_scope, m_filter->verdicts());
    if (m_selected)
        m_queueView->setCurrentIndex(m_queue->indexOf(*m_selected));
    refreshFigures();
}

void TriagePage::showFile(int file)
{
    const SourceFile* source = file < 0 ? nullptr : &m_session.state().files[file];
    if (!m_source->source() || &m_source->source()->file() != source)
        m_source->setFile(source);
    m_shownPath = source ? source->path : QString();
    m_title->setText(m_shownPath);
    m_changedOnDisk->setVisible(source && hasChangedOnDisk(m_session.project().root, *source));
    refreshFigures();
}

void TriagePage::select(std::optional<MutantRef> ref, bool reveal)
{
    m_selected = ref;
    m_selectedId = ref ? m_session.state().mutant(*ref).id : QString();
    if (ref) {
        showFile(ref->file);
        m_detail->showMutant(m_session.state(), *ref);
    } else {
        m_detail->showHint(Tr::tr(
            "Select a mutant in the queue, or click a marked line. J and K go to the next and the previous one."));
    }
    m_source->select(ref ? ref->mutant : -1, reveal);
    m_queueView->setAutoScroll(reveal);
    m_queueView->selectionModel()->setCurrentIndex(ref ? m_queue->indexOf(*ref) : QModelIndex(),
                                                   QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
    m_queueView->setAutoScroll(true);
}

void TriagePage::step(int direction)
{
    if (!isVisible())
        return;
    int row = 0;
    if (m_selected)
        row =
            m_queue->rowFrom(*m_selected) + (direction < 0 || m_queue->indexOf(*m_selected).isValid() ? direction : 0);
    if (row >= 0 && row < m_queue->rowCount())
        select(m_queue->refAt(row), true);
}

void TriagePage::refreshFigures()
{
    m_filter->setCounts(m_session.counts(m_scope));
    const int file = m_session.fileIndex(m_shownPath);
    m_product->setText(file < 0 ? QString() : productText(m_session.countsOfFile(file)));
    m_eqs->setText(file < 0 ? QString() : Tr::tr("EQS %1").arg(eqsText(m_session.countsOfFile(file))));
}

} // namespace mutalens
