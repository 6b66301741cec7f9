#pragma once

#include <QPushButton>

class QLabel;

namespace mutalens {

/// One large figure with its change and its counts. A click leads to what is behind it.
class FigureCard final : public QPushButton
{
public:
    FigureCard(const char* name, const QString& help);

    /// A name, the figure, its change and its counts.
    void setTexts(const std::array<QString, 4>& texts);
    QSize sizeHint() const override;

private:
    std::array<QLabel*, 4> m_labels;
};

} // namespace mutalens
