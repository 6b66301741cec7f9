#include "ui/shell/banner.h"

#include "core/base/tr.h"
#include "ui/common/widgets.h"

namespace mutalens {

Banner::Banner() : m_text(makeParagraph())
{
    m_text->setObjectName("bannerText");
    QPushButton* close = makeButton(Tr::tr("Dismiss"), "link");
    connect(close, &QPushButton::clicked, this, &QWidget::hide);
    QHBoxLayout* layout = rowOf({m_text, close}, {13, 9, 9, 9});
    layout->setStretch(0, 1);
    layout->setAlignment(close, Qt::AlignTop);
    setLayout(layout);
    hide();
}

void Banner::present(const QString& message, const char* role)
{
    constexpr int kMostLines = 6;
    const QStringList lines = message.split(u'\n', Qt::SkipEmptyParts);
    m_text->setText(lines.size() <= kMostLines ? lines.join(u'\n')
                                               : (lines.first(1) << "…" << lines.last(kMostLines - 3)
                                                                 << Tr::tr("The log has the whole message."))
                                                     .join(u'\n'));
    setRole(this, role);
    show();
}

} // namespace mutalens
