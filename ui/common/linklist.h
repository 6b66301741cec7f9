#pragma once

#include "ui/common/celltable.h"
#include "ui/shell/destination.h"

#include <QFrame>

class QLabel;
class QTreeView;

namespace mutalens {

/// A titled list whose rows each lead somewhere, by one click or Enter.
class LinkList final : public QFrame
{
public:
    struct Link {
        Cell title;
        QString remark;
        std::optional<Destination> destination;
    };

    /// `role` is its look, such as "card".
    LinkList(const char* name, const char* role, const Navigate& navigate);

    void setTitle(const QString& title);
    /// `note` stands below them, or in their place.
    void setLinks(std::vector<Link> links, const QString& note = {});

private:
    QLabel* m_title;
    QLabel* m_note;
    CellTable* m_table;
    QTreeView* m_view;
    std::vector<Link> m_links;
};

} // namespace mutalens
