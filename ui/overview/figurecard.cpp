#include "ui/overview/figurecard.h"

#include "core/base/tr.h"
#include "ui/common/widgets.h"

namespace mutalens {

FigureCard::FigureCard(const QString& title)
    : m_figure(makeLabel({}, "figure")), m_change(makeLabel()), m_detail(makeLabel({}, "muted"))
{
    m_figure->setObjectName("figure");
    m_change->setContentsMargins(0, 11, 0, 0);
    m_change->setToolTip(Tr::tr("Points since the complete run before"));
    QVBoxLayout* layout = columnOf({makeSectionTitle(title), m_detail}, {16, 16, 16, 16}, 6);
    layout->insertLayout(1, rowOf({m_figure, m_change, nullptr}));
    setLayout(layout);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    setRole(this, "card");
}

void FigureCard::setFigure(const QString& figure, const QString& detail, Ratio now, Ratio before)
{
    const int tenths = now && before ? qRound((*now - *before) * 1000) : 0;
    m_figure->setText(figure);
    m_detail->setText(detail);
    m_change->setText(tenths == 0 ? QString()
                                  : (tenths > 0 ? "▲ " : "▼ ") + QLocale().toString(std::abs(tenths) / 10.0, 'f', 1));
    setRole(m_change, tenths > 0 ? "good" : "bad");
}

} // namespace mutalens
