#pragma once

#include "core/model/runstate.h"

#include <QStandardItemModel>

namespace mutalens {

class ProjectSession;

/// The project, its folders and its files, each with its undetected mutants and its EQS.
class FileTreeModel final : public QStandardItemModel
{
public:
    FileTreeModel(const ProjectSession& session, QObject* parent);

    /// Keeps the rows, and so a view's place, unless the files are others now. Returns whether they are.
    bool reload();
    void refresh(const std::vector<MutantRef>& judged);
    /// The empty path is the project.
    QModelIndex indexOf(const QString& path) const;

private:
    void addRow(QStandardItem* parent, const QString& path, const QString& name);
    void refresh(const QString& path);

    const ProjectSession& m_session;
    QStringList m_paths;
    std::map<QString, QList<QStandardItem*>> m_rows;
};

} // namespace mutalens
