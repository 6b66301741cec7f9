#pragma once

#include "ui/common/celldelegate.h"

#include <QStandardItemModel>

namespace mutalens {

class ProjectSession;

/// The project, its folders and its files, each with the mutants that the filter lists, and its EQS.
class FileTreeModel final : public QStandardItemModel
{
public:
    FileTreeModel(const ProjectSession& session, QObject* parent);

    /// Keeps the rows, and so a view's place, unless the files are others now. Returns whether they are.
    bool reload();
    /// The figures are worked out as they are asked for, so this only says that they have changed.
    void refresh();
    /// The empty path is the project.
    QModelIndex indexOf(const QString& path) const;

    QVariant data(const QModelIndex& index, int role) const override;

private:
    void addRow(QStandardItem* parent, const QString& path, const QString& name);

    const ProjectSession& m_session;
    QStringList m_paths;
    std::map<QString, QStandardItem*> m_rows;
};

} // namespace mutalens
