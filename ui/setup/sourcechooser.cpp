#include "ui/setup/sourcechooser.h"

#include "core/base/tr.h"
#include "ui/common/celldelegate.h"
#include "ui/common/widgets.h"

namespace mutalens {

SourceChooser::SourceChooser()
{
    setAccessibleName(Tr::tr("Source files"));
    setColumnCount(2);
    setHeaderHidden(true);
    setUniformRowHeights(true);
    setItemDelegate(new CellDelegate(this));
    setColumnWidths(this, {240});
}

void SourceChooser::setSources(const Sources& sources)
{
    const QSignalBlocker quiet(this);
    clear();
    m_items.clear();
    for (const QString& path : sources.paths) {
        QTreeWidgetItem* item = itemFor(path);
        item->setCheckState(0, Qt::Checked);
        while ((item = item->parent()) && !item->isExpanded())
            item->setExpanded(true);
    }
    for (const auto& [path, reason] : sources.leftOut) {
        QTreeWidgetItem* item = itemFor(path);
        item->setCheckState(0, Qt::Unchecked);
        // A folder that is left out whole gives the reason of its first file.
        for (; item && !item->isExpanded() && item->text(1).isEmpty(); item = item->parent())
            item->setText(1, reason);
    }
}

QStringList SourceChooser::tickedPaths() const
{
    QStringList paths;
    for (const auto& [path, item] : m_items) {
        if (item->childCount() == 0 && item->checkState(0) == Qt::Checked)
            paths << path;
    }
    return paths;
}

QTreeWidgetItem* SourceChooser::itemFor(const QString& path)
{
    QTreeWidgetItem* item = invisibleRootItem();
    const QStringList names = path.split(u'/');
    for (qsizetype depth = 0; depth < names.size(); ++depth) {
        QTreeWidgetItem*& child = m_items[names.first(depth + 1).join(u'/')];
        if (!child) {
            child = new QTreeWidgetItem(item, {names[depth]});
            child->setFlags(child->flags() | Qt::ItemIsAutoTristate);
            child->setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
            child->setData(1, ToneRole, static_cast<int>(Tone::Muted));
        }
        item = child;
    }
    return item;
}

} // namespace mutalens
