#pragma once

#include "core/project/sources.h"

#include <QTreeWidget>

namespace mutalens {

/// A project's files with a tick on those that are mutated, and the reason beside the others.
class SourceChooser final : public QTreeWidget
{
public:
    SourceChooser();

    void setSources(const Sources& sources);
    /// Sorted.
    QStringList tickedPaths() const;

private:
    QTreeWidgetItem* itemFor(const QString& path);

    std::map<QString, QTreeWidgetItem*> m_items;
};

} // namespace mutalens
