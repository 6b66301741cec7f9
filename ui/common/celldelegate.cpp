#include "ui/common/celldelegate.h"

#include "core/triage/wording.h"
#include "ui/common/theme.h"
#include "ui/common/widgets.h"

#include <QApplication>
#include <QPainter>

namespace mutalens {
namespace {

constexpr int kPadding = 5;
constexpr int kSymbolWidth = 18;
constexpr qreal kBarHeight = 6;

QColor colourOf(Tone tone)
{
    const Theme& colours = theme();
    return std::array{colours.text, colours.muted, colours.accent, colours.good, colours.warning, colours.danger}.at(
        static_cast<size_t>(tone));
}

void paintBar(QPainter& painter, const QRectF& area, double ratio)
{
    QRectF bar(area.left(), area.center().y() - kBarHeight / 2, area.width(), kBarHeight);
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme().track);
    painter.drawRoundedRect(bar, kBarHeight / 2, kBarHeight / 2);
    painter.setClipRect(bar.adjusted(0, 0, (ratio - 1) * bar.width(), 0), Qt::IntersectClip);
    painter.setBrush(theme().good);
    painter.drawRoundedRect(bar, kBarHeight / 2, kBarHeight / 2);
}

} // namespace

QVariant Cell::data(int role) const
{
    switch (role) {
    case Qt::DisplayRole:
        return text;
    case Qt::TextAlignmentRole:
        return static_cast<int>((isRightAligned ? Qt::AlignRight : Qt::AlignLeft) | Qt::AlignVCenter);
    case Qt::ToolTipRole:
        return plainToolTip(toolTip);
    case ToneRole:
        return static_cast<int>(tone);
    case BarRole:
        return bar ? QVariant(*bar) : QVariant();
    case SortRole:
        return sortKey.isValid() ? sortKey : text;
    default:
        return {};
    }
}

Cell Cell::ofCount(int count, Tone toneAboveZero)
{
    return {count > 0 ? QLocale().toString(count) : QString(), toneAboveZero, true, count};
}

Cell Cell::ofRatio(Ratio ratio)
{
    return {percentText(ratio), ratio ? Tone::Plain : Tone::Muted, true, ratio.value_or(-1)};
}

Cell Cell::ofBar(Ratio ratio)
{
    return {.sortKey = ratio.value_or(-1), .bar = ratio};
}

void CellDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const
{
    QStyleOptionViewItem cell = option;
    initStyleOption(&cell, index);
    const QStyle* style = cell.widget->style();
    QRect area =
        style->subElementRect(QStyle::SE_ItemViewItemText, &cell, cell.widget).adjusted(kPadding, 0, -kPadding, 0);
    const QString text = std::exchange(cell.text, {});
    cell.state.setFlag(QStyle::State_HasFocus, false);
    style->drawControl(QStyle::CE_ItemViewItem, &cell, painter, cell.widget);

    painter->save();
    painter->setRenderHint(QPainter::Antialiasing);
    if (const QVariant verdict = index.data(VerdictRole); verdict.isValid()) {
        paintVerdict(*painter, QRectF(area.left(), area.top(), kSymbolWidth, area.height()),
                     static_cast<Verdict>(verdict.toInt()));
        area.setLeft(area.left() + kSymbolWidth + kPadding);
    }
    painter->setFont(cell.font);
    painter->setPen(colourOf(static_cast<Tone>(index.data(ToneRole).toInt())));

    painter->drawText(area, static_cast<int>(cell.displayAlignment),
                      cell.fontMetrics.elidedText(text, Qt::ElideMiddle, area.width()));
    if (const QVariant bar = index.data(BarRole); bar.isValid())
        paintBar(*painter, area, bar.toDouble());
    painter->restore();
}

void paintVerdict(QPainter& painter, const QRectF& area, Verdict verdict)
{
    const QColor colour = theme().colourOf(verdict);
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(colour, 1.6));
    if (isUndetected(verdict)) {
        const qreal radius = std::min(area.width(), area.height()) * 0.24;
        painter.setBrush(verdict == Verdict::Survived ? QBrush(colour) : QBrush());
        painter.drawEllipse(area.center(), radius, radius);
    } else {
        painter.setFont(smallFont(QFont::Bold));
        painter.drawText(area, Qt::AlignCenter, verdictSymbol(verdict));
    }
    painter.restore();
}

} // namespace mutalens
