#pragma once

#include <QLabel>

namespace mutalens {

/// One line of plain text that gives way when there is no room.
class ElidedLabel final : public QLabel
{
public:
    ElidedLabel(const char* role, Qt::TextElideMode mode);

    QSize minimumSizeHint() const override { return {0, QLabel::minimumSizeHint().height()}; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Qt::TextElideMode m_mode;
};

} // namespace mutalens
