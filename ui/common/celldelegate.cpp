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

/// A change reads best with the start of each of its sides.
QString elidedChange(const QFontMetrics& metrics, const QString& text, int width)
{
    const qsizetype arrow = text.indexOf(" → ");
    const qsizetype split = arrow >= 0 ? arrow : text.lastIndexOf(u' ');
    if (split <= 0 || metrics.horizontalAdvance(text) <= width)
        return metrics.elidedText(text, Qt::ElideMiddle, width);
    const QString tail = metrics.elidedText(text.mid(split), Qt::ElideRight,
                                            std::max(width / 2, width - metrics.horizontalAdvance(text.left(split))));
    return metrics.elidedText(text.left(split), Qt::ElideRight, width - metrics.horizontalAdvance(tail)) + tail;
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
    case BarRole: // NOLINT(bugprone-branch-clone): it takes any two conditional expressions for the same
        return bar ? QVariant(*bar) : QVariant();
    case StatusRole:
        return status ? QVariant::fromValue(*status) : QVariant();
    case Qt::AccessibleTextRole:
        return status && text != statusLabel(*status) ? QString(statusLabel(*status) + ": " + text) : text;
    case Qt::FontRole:
        return isCode ? QVariant(codeFont(-1)) : QVariant();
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
    if (const QVariant status = index.data(StatusRole); status.isValid()) {
        paintStatus(*painter, QRectF(area.left(), area.top(), kSymbolWidth, area.height()), status.value<Status>());
        area.setLeft(area.left() + kSymbolWidth + kPadding);
    }
    painter->setFont(cell.font);
    painter->setPen(colourOf(static_cast<Tone>(index.data(ToneRole).toInt())));

    painter->drawText(area, static_cast<int>(cell.displayAlignment),
                      index.data(Qt::FontRole).isValid()
                          ? elidedChange(cell.fontMetrics, text, area.width())
                          : cell.fontMetrics.elidedText(text, Qt::ElideMiddle, area.width()));
    if (const QVariant bar = index.data(BarRole); bar.isValid())
        paintBar(*painter, area, bar.toDouble());
    painter->restore();
}

void paintStatus(QPainter& painter, const QRectF& area, Status status)
{
    const QColor colour = theme().colourOf(status);
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(colour, 1.6));
    if (const auto* verdict = std::get_if<Verdict>(&status); verdict && isUndetected(*verdict)) {
        const qreal radius = std::min(area.width(), area.height()) * 0.24;
        painter.setBrush(*verdict == Verdict::Survived ? QBrush(colour) : QBrush());
        painter.drawEllipse(area.center(), radius, radius);
    } else {
        QFont font = smallFont(QFont::Bold);
        font.setPixelSize(qRound(area.width() * 0.8));
        painter.setFont(font);
        painter.drawText(area, Qt::AlignCenter, statusSymbol(status));
    }
    painter.restore();
}

} // namespace mutalens
