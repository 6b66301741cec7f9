#pragma once

#include <QFrame>
#include <QPointer>

class QLineEdit;
class QTreeView;

namespace mutalens {

class CellTable;
class ProjectSession;

/// Floats over the window, and finds any file, method, command or line by a few typed letters.
class Palette final : public QFrame
{
    Q_OBJECT

public:
    Palette(const ProjectSession& session, QWidget* window);

    /// A `text` that starts with a colon asks for a line.
    void open(const QList<QAction*>& commands, const QString& text = {});

signals:
    /// The line is 0 for a whole file, and the path is empty for the file that is shown.
    void placeChosen(const QString& path, int line);

protected:
    bool eventFilter(QObject* field, QEvent* event) override;

private:
    struct Entry {
        QString title;
        QString remark;
        QString path;
        int line = 0;
        QAction* command = nullptr;
    };

    void search(const QString& text);
    void take(int row);
    void dismiss();

    const ProjectSession& m_session;
    QLineEdit* m_field;
    CellTable* m_table;
    QTreeView* m_list;
    std::vector<Entry> m_entries;
    std::vector<Entry> m_found;
    QPointer<QWidget> m_focusBefore;
};

} // namespace mutalens
