#pragma once

#include "core/model/runstate.h"

#include <QSplitter>

class QLabel;
class QTreeView;

namespace mutalens {

class DetailPane;
class FileTreeModel;
class ProjectSession;
class QueueFilter;
class QueueModel;
class SourceView;

/// Files and the queue of mutants on the left, the source in the middle, the selected mutant on the right.
/// Its actions go to the next and the previous mutant.
class TriagePage final : public QSplitter
{
public:
    explicit TriagePage(const ProjectSession& session);

    /// Opens a file, at the first listed mutant from that line on.
    void reveal(const QString& path, int line);
    const QString& shownPath() const { return m_shownPath; }

private:
    QWidget* makeLists();
    QWidget* makeSourceColumn();
    void reload();
    void followVerdicts(const std::vector<MutantRef>& judged);
    void chooseScope(const QString& path);
    void fillQueue();
    void showFile(int file);
    void select(std::optional<MutantRef> ref, bool reveal);
    void step(int direction);
    void refreshFigures();

    const ProjectSession& m_session;
    FileTreeModel* m_files;
    QueueModel* m_queue;
    QTreeView* m_fileView;
    QTreeView* m_queueView;
    QueueFilter* m_filter;
    SourceView* m_source;
    DetailPane* m_detail;
    QLabel* m_title;
    QLabel* m_changedOnDisk;
    QLabel* m_product;
    QLabel* m_eqs;

    /// The file or folder that the queue lists.
    QString m_scope;
    QString m_shownPath;
    std::optional<MutantRef> m_selected;
    /// Finds the selected mutant again in the next run's state.
    QString m_selectedId;
};

} // namespace mutalens
