#pragma once

#include "core/triage/wording.h"

#include <QStyledItemDelegate>

namespace mutalens {

/// A cell's colour by its meaning, so that models know nothing of the theme.
enum class Tone { Plain, Muted, Link, Good, Warning, Danger };

/// What a model can give a CellDelegate, beside the text.
enum CellRole {
    ToneRole = Qt::UserRole,
    /// A ratio, drawn as a bar in place of the text.
    BarRole,
    /// A Status, whose symbol is drawn before the text.
    StatusRole,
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
    std::optional<Status> status;
    bool isCode = false;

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

/// Draws a status's symbol in its colour, centred in `area`.
void paintStatus(QPainter& painter, const QRectF& area, Status status);

} // namespace mutalens
