#include "ui/common/linklist.h"

#include "ui/common/elidedlabel.h"
#include "ui/common/widgets.h"

#include <QHeaderView>

namespace mutalens {

LinkList::LinkList(const char* name, const char* role, const Navigate& navigate)
    : m_title(new ElidedLabel("section", Qt::ElideRight)), m_note(makeParagraph({}, "muted")),
      m_table(new CellTable({{}, {}}, this)), m_view(makeRowView({}))
{
    m_title->setContentsMargins(6, 0, 0, 0);
    m_note->setContentsMargins(6, 2, 6, 4);
    m_note->setAlignment(Qt::AlignTop);
    m_note->setObjectName(name);
    m_view->setObjectName(name);
    m_view->setProperty("role", "ruled");
    m_view->setModel(m_table);
    m_view->setMinimumHeight(30);
    m_view->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setColumnWidths(m_view, {});
    QVBoxLayout* column = columnOf({m_title, m_view, m_note, nullptr}, {7, 12, 7, 7}, 7);
    column->setStretchFactor(m_view, 1000);
    setLayout(column);
    m_view->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Expanding);
    setRole(this, role);
    onRowChosen(m_view, [this, navigate](const QModelIndex& index) {
        // Going there can refill this list.
        if (const std::optional<Destination> destination = m_links[index.row()].destination)
            navigate(*destination);
    });
}

void LinkList::setTitle(const QString& title)
{
    m_title->setText(QLocale().toUpper(title));
    m_view->setAccessibleName(title);
}

void LinkList::setLinks(std::vector<Link> links, const QString& note)
{
    constexpr int kWidestRemark = 210;
    constexpr int kMeasured = 50;
    m_links = std::move(links);
    std::vector<CellTable::Row> rows;
    int widest = 0;
    for (Link& link : m_links) {
        link.title.tone = link.destination ? Tone::Link : link.title.tone;
        link.title.toolTip = link.title.text;
        rows.push_back(
            {link.title, {.text = link.remark, .tone = Tone::Muted, .isRightAligned = true, .toolTip = link.remark}});
        widest = rows.size() > kMeasured ? widest : std::max(widest, fontMetrics().horizontalAdvance(link.remark));
    }
    m_table->setRows(std::move(rows));
    m_view->header()->resizeSection(1, std::min(widest, kWidestRemark) + 20);
    m_title->setVisible(!m_title->text().isEmpty());
    layout()->setContentsMargins(m_title->text().isEmpty() ? QMargins() : QMargins(7, 12, 7, 7));
    m_view->setVisible(!m_links.empty());
    m_note->setText(note);
    m_note->setVisible(!note.isEmpty() || m_links.empty());
}

} // namespace mutalens
