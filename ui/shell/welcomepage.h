#pragma once

#include <QFrame>

namespace mutalens {

class CellTable;

/// What the window shows while no project is open.
class WelcomePage final : public QFrame
{
    Q_OBJECT

public:
    WelcomePage();

signals:
    void browseRequested();
    void reportRequested();
    void exampleRequested();
    void folderChosen(const QString& folder);

protected:
    void showEvent(QShowEvent* event) override;

private:
    QStringList m_folders;
    CellTable* m_recent;
    QWidget* m_recentCard = nullptr;
};

} // namespace mutalens
