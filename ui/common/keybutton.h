#pragma once

#include <QPushButton>

namespace mutalens {

/// A button for an action, which shows the action's key on a cap.
class KeyButton final : public QPushButton
{
public:
    explicit KeyButton(QAction* action, const char* role = "key");

    QSize sizeHint() const override;
    QSize minimumSizeHint() const override { return sizeHint(); }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    int capWidth() const;

    QString m_key;
};

} // namespace mutalens
