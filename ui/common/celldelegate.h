#pragma once

#include "core/scoring/counts.h"

#include <QStyledItemDelegate>

namespace mutalens {

/// A cell's colour by its meaning, so that models know nothing of the theme.
enum class Tone { Plain, Muted, Link, Good, Warning, Danger };

/// What a model can give a CellDelegate, beside the text.
enum CellRole {
    ToneRole = Qt::UserRole,
    /// A ratio, drawn as a bar in place of the text.
    BarRole,
    /// A Verdict, whose symbol is drawn before the text.
    VerdictRole,
    SortRole,
    /// The file or folder that a row stands for.
    PathRole
};

/// Everything about one cell, for models to answer any role from.
struct Cell {
    QString text;
    Tone tone = Tone::Plain;
    bool isRightAligned = false;
    /// The text, if unset.
    QVariant sortKey;
    Ratio bar;
    QString toolTip;

    QVariant data(int role) const;
    static Cell ofCount(int count, Tone toneAboveZero = Tone::Plain);
    static Cell ofRatio(Ratio ratio);
    static Cell ofBar(Ratio ratio);
};

class CellDelegate final : public QStyledItemDelegate
{
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
};

/// Draws a verdict's symbol in its colour, centred in `area`.
void paintVerdict(QPainter& painter, const QRectF& area, Verdict verdict);

} // namespace mutalens
