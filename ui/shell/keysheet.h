#pragma once

#include <QFrame>

class QMenuBar;

namespace mutalens {

/// Floats over the window and lists the keys of the menus' actions, until any key or click.
class KeySheet final : public QFrame
{
public:
    KeySheet(const QMenuBar& menus, QWidget* window);

protected:
    bool event(QEvent* event) override;

private:
    QWidget* m_focusBefore;
};

} // namespace mutalens
