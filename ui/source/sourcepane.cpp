#include "ui/source/sourcepane.h"

#include "ui/common/elidedlabel.h"
#include "ui/common/widgets.h"
#include "ui/shell/preferences.h"
#include "ui/shell/projectsession.h"
#include "ui/source/sourceview.h"

#include <QFile>
#include <QGuiApplication>

namespace mutalens {
namespace {

constexpr int kLeastZoom = -4;
constexpr int kMostZoom = 16;
constexpr int kWidthForTwoFiles = 1150;

} // namespace

SourcePane::SourcePane(const ProjectSession& session)
    : m_session(session), m_view(new SourceView), m_excerptView(new SourceView),
      m_title(new ElidedLabel("strong", Qt::ElideLeft)),
      m_changedOnDisk(makeLabel(Tr::tr("changed on disk"), "warning-chip")),
      m_product(new ElidedLabel("muted", Qt::ElideLeft)), m_eqs(makeLabel({}, "strong")),
      m_excerptTitle(new ElidedLabel("strong", Qt::ElideLeft)), m_excerptRemark(makeLabel({}, "muted")),
      m_findCount(makeLabel({}, "muted")), m_findText(makeField(Tr::tr("Find in this file"), "findText")),
      m_noSource(makeParagraph(Tr::tr("The source that the report speaks of was not found.\nThe queue and the Methods "
                                      "page still have this file's mutants."),
                               "muted")),
      m_findBar(makeFindBar()), m_excerptPart(makeExcerptPart()),
      m_splitter(makeSplitter(
          Qt::Vertical, "",
          {makeFrame("panel", columnOf({makeHeader(), m_findBar, m_noSource, m_view})), m_excerptPart}, {1200, 1000})),
      m_zoom(std::clamp(preferences::zoom(), kLeastZoom, kMostZoom))
{
    m_view->setObjectName("source");
    m_excerptView->setObjectName("excerpt");
    m_excerptView->setAccessibleName(Tr::tr("Related code"));
    setLayout(columnOf({m_splitter}));
    setMinimumWidth(360);
    m_noSource->setObjectName("noSource");
    m_noSource->setAlignment(Qt::AlignCenter);
    m_noSource->setMargin(40);
    m_noSource->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Expanding);
    m_noSource->hide();
    m_findBar->hide();
    m_excerptPart->hide();
    for (SourceView* view : {m_view, m_excerptView}) {
        view->setZoom(m_zoom);
        connect(view, &SourceView::zoomRequested, this, [this](int steps) {
            if (steps != 0)
                zoom(steps);
        });
    }

    connect(&m_watcher, &QFileSystemWatcher::fileChanged, this, &SourcePane::compareWithDisk);
    connect(qGuiApp, &QGuiApplication::applicationStateChanged, this, &SourcePane::compareWithDisk);
    connect(&session, &ProjectSession::stateReplaced, this, [this] {
        const int top = m_view->topLine();
        m_view->setFile(nullptr);
        m_view->setFilter(m_session.filter());
        showFile(m_session.state().fileIndex(m_path));
        m_view->setTopLine(top);
    });
    connect(&session, &ProjectSession::filterChanged, this, [this] { m_view->setFilter(m_session.filter()); });
    connect(&session, &ProjectSession::mutantsChanged, this, [this](const std::vector<MutantRef>& refs) {
        if (std::ranges::contains(refs, m_session.state().fileIndex(m_path), &MutantRef::file)) {
            m_view->setFilter(m_session.filter());
            refreshFigures();
        }
    });
}

QWidget* SourcePane::makeHeader()
{
    m_title->setObjectName("sourceTitle");
    m_changedOnDisk->setObjectName("changedOnDisk");
    m_changedOnDisk->setToolTip(Tr::tr("This is the file as it was judged. A run brings it up to date."));
    m_changedOnDisk->hide();
    m_product->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_product->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    QHBoxLayout* header = rowOf({m_title, m_changedOnDisk, m_product, m_eqs}, {12, 0, 12, 0});
    header->setStretchFactor(m_product, 1);
    QFrame* bar = makeFrame("top-bar", header);
    bar->setFixedHeight(37);
    return bar;
}

QWidget* SourcePane::makeFindBar()
{
    m_findCount->setObjectName("findCount");
    QPushButton* previous = makeButton(Tr::tr("Previous"), "link");
    QPushButton* next = makeButton(Tr::tr("Next"), "link");
    QPushButton* close = makeButton(Tr::tr("Close"), "link");
    connect(m_findText, &QLineEdit::textChanged, this, [this](const QString& text) {
        m_view->find(text);
        describeFind();
    });
    connect(m_findText, &QLineEdit::returnPressed, this,
            [this] { findAgain(QGuiApplication::keyboardModifiers().testFlag(Qt::ShiftModifier) ? -1 : 1); });
    connect(previous, &QPushButton::clicked, this, [this] { findAgain(-1); });
    connect(next, &QPushButton::clicked, this, [this] { findAgain(1); });
    connect(close, &QPushButton::clicked, this, &SourcePane::stopFinding);
    return makeFrame("top-bar", rowOf({m_findText, m_findCount, previous, next, close}, {12, 5, 8, 6}, 6));
}

QWidget* SourcePane::makeExcerptPart()
{
    m_excerptTitle->setObjectName("excerptTitle");
    m_excerptRemark->setObjectName("excerptRemark");
    QPushButton* close = makeButton(Tr::tr("Close"), "link");
    connect(close, &QPushButton::clicked, this, &SourcePane::excerptDismissed);
    QFrame* bar = makeFrame("sub-bar", rowOf({m_excerptTitle, m_excerptRemark, nullptr, close}, {12, 0, 8, 0}));
    bar->setFixedHeight(37);
    return makeFrame("panel", columnOf({bar, m_excerptView}));
}

void SourcePane::showFile(int file)
{
    const SourceFile* source = file < 0 ? nullptr : &m_session.state().files[file];
    if (m_view->source() && &m_view->source()->file() == source)
        return;
    m_view->setFile(source);
    m_noSource->setVisible(source && source->lacksSource());
    m_view->setHidden(source && source->lacksSource());
    m_path = source ? source->path : QString();
    m_title->setText(m_path);
    m_title->setToolTip(plainToolTip(m_path));
    if (m_findBar->isVisible()) {
        m_view->find(m_findText->text());
        describeFind();
    }
    refreshFigures();
    compareWithDisk();
}

void SourcePane::showExcerpt(const Excerpt& excerpt, const QString& remark)
{
    m_excerptView->setFile(excerpt.file.get());
    m_excerpt = excerpt;
    m_excerptTitle->setText(excerpt.file->path + u':' + QString::number(excerpt.line));
    m_excerptRemark->setText(remark);
    m_excerptPart->show();
    // Both views need their new size before they can scroll.
    QCoreApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
    m_excerptView->pickOut(excerpt.highlights, excerpt.extent);
    m_excerptView->setTopLine(excerpt.line - (remark.isEmpty() ? 3 : 1));
    if (m_view->source())
        m_view->select(m_view->source()->selected(), true);
}

void SourcePane::closeExcerpt()
{
    m_excerptPart->hide();
    m_excerptView->setFile(nullptr);
    m_excerpt = {};
}

void SourcePane::startFinding()
{
    m_findBar->show();
    m_findText->selectAll();
    m_findText->setFocus();
    m_view->find(m_findText->text());
    describeFind();
}

void SourcePane::findAgain(int direction)
{
    if (!m_findBar->isVisible())
        startFinding();
    m_view->findAgain(direction);
    describeFind();
}

bool SourcePane::stopFinding()
{
    if (!m_findBar->isVisible())
        return false;
    m_findBar->hide();
    m_view->find({});
    return true;
}

void SourcePane::zoom(int steps)
{
    m_zoom = steps == 0 ? 0 : std::clamp(m_zoom + steps, kLeastZoom, kMostZoom);
    preferences::setZoom(m_zoom);
    m_view->setZoom(m_zoom);
    m_excerptView->setZoom(m_zoom);
}

void SourcePane::resizeEvent(QResizeEvent* /*event*/)
{
    m_splitter->setOrientation(width() >= kWidthForTwoFiles ? Qt::Horizontal : Qt::Vertical);
}

void SourcePane::refreshFigures()
{
    const int file = m_session.state().fileIndex(m_path);
    m_product->setText(file < 0 ? QString() : productText(m_session.countsOfFile(file)));
    m_eqs->setText(file < 0 ? QString() : Tr::tr("EQS %1").arg(eqsText(m_session.countsOfFile(file))));
}

void SourcePane::compareWithDisk()
{
    // An editor that saves by renaming ends the old watch.
    if (const QStringList watched = m_watcher.files(); !watched.isEmpty())
        m_watcher.removePaths(watched);
    const QString root = m_session.project().root;
    if (m_view->source() && m_view->source()->file().isInProject && QFile::exists(root + u'/' + m_path))
        m_watcher.addPath(root + u'/' + m_path);
    m_changedOnDisk->setVisible(m_view->source() && hasChangedOnDisk(root, m_view->source()->file()));
}

void SourcePane::describeFind()
{
    const size_t count = m_view->source() ? m_view->source()->pickedOut().size() : 0;
    m_findCount->setText(m_findText->text().isEmpty() ? QString()
                         : count == 0                 ? Tr::tr("not found")
                                                      : Tr::tr("%L1 of %L2").arg(m_view->currentFind() + 1).arg(count));
}

} // namespace mutalens
