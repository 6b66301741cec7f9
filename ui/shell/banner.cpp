#include "ui/shell/banner.h"

#include "core/base/tr.h"
#include "ui/common/widgets.h"

#include <QAction>

namespace mutalens {

Banner::Banner() : m_text(makeParagraph()), m_offer(makeButton({}, "link"))
{
    m_text->setObjectName("bannerText");
    QPushButton* close = makeButton(Tr::tr("Dismiss"), "link");
    connect(close, &QPushButton::clicked, this, &QWidget::hide);
    m_offer->setObjectName("bannerOffer");
    connect(m_offer, &QPushButton::clicked, this, [this] { m_offered->trigger(); });
    QHBoxLayout* layout = rowOf({m_text, m_offer, close}, {13, 9, 9, 9});
    layout->setStretch(0, 1);
    layout->setAlignment(close, Qt::AlignTop);
    layout->setAlignment(m_offer, Qt::AlignTop);
    setLayout(layout);
    hide();
}

void Banner::showOffer(const QString& message, QAction* action)
{
    showNotice(message);
    m_offered = action;
    m_offer->setText(action ? action->iconText() : QString());
    m_offer->setVisible(action != nullptr);
}

void Banner::present(const QString& message, const char* role)
{
    constexpr int kMostLines = 6;
    const QStringList lines = message.split(u'\n', Qt::SkipEmptyParts);
    m_text->setText(lines.size() <= kMostLines ? lines.join(u'\n')
                                               : (lines.first(1) << "…" << lines.last(kMostLines - 3)
                                                                 << Tr::tr("The log has the whole message."))
                                                     .join(u'\n'));
    m_offer->hide();
    setRole(this, role);
    show();
}

} // namespace mutalens
