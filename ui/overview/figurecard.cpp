#include "ui/overview/figurecard.h"

#include "ui/common/elidedlabel.h"
#include "ui/common/widgets.h"

namespace mutalens {

FigureCard::FigureCard(const char* name, const QString& help)
    : m_labels{makeSectionTitle({}), makeLabel({}, "figure"), makeLabel(), new ElidedLabel("muted", Qt::ElideRight)}
{
    const auto [title, figure, change, detail] = m_labels;
    setObjectName(name);
    setToolTip(help);
    change->setContentsMargins(0, 11, 0, 0);
    QVBoxLayout* layout = columnOf({title, detail}, {16, 14, 16, 14}, 4);
    layout->insertLayout(1, rowOf({figure, change, nullptr}));
    setLayout(layout);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    setCursor(Qt::PointingHandCursor);
    setFocusPolicy(Qt::TabFocus);
    setRole(this, "figure-card");
}

void FigureCard::setTexts(const std::array<QString, 4>& texts)
{
    for (size_t index = 0; index < texts.size(); ++index)
        m_labels.at(index)->setText(index == 0 ? QLocale().toUpper(texts[0]) : texts.at(index));
    setRole(m_labels[2], texts[2].startsWith(u'▲') ? "good" : "bad");
    setAccessibleName(QStringList(texts.begin(), texts.end()).join(u' '));
}

QSize FigureCard::sizeHint() const
{
    return layout()->sizeHint();
}

} // namespace mutalens
