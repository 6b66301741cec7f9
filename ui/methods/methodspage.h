#pragma once

#include "ui/common/refresher.h"
#include "ui/shell/destination.h"

#include <QFrame>

class QComboBox;
class QLabel;

namespace mutalens {

class LinkList;
class ProjectSession;
class SortedTable;
class SourceView;

/// Every method with its scope coverage and its mutants, and for the selected one which tests cover which lines.
class MethodsPage final : public QFrame
{
public:
    MethodsPage(ProjectSession& session, const Navigate& navigate);

    void choose(const QString& choice);

private:
    /// Outlasts a run, unlike an index.
    struct Key {
        QString path;
        QString name;
        int line = 0;
    };

    QWidget* makeTableCard(ProjectSession& session);
    QWidget* makeSourceCard();
    void refill();
    void summarise();
    void showSelected();

    const ProjectSession& m_session;
    Navigate m_navigate;
    SortedTable* m_table;
    QComboBox* m_choice;
    QLabel* m_summary;
    QLabel* m_title;
    SourceView* m_source;
    LinkList* m_tests;
    std::vector<Key> m_keys;
    Key m_selected;
    bool m_isRefilling = false;
    Refresher m_refresher;
};

} // namespace mutalens
