#pragma once

#include "core/triage/wording.h"

#include <QColor>
#include <QFont>

namespace mutalens {

/// The window's colours. Widgets that paint themselves read them each time, so a change needs only a repaint.
struct Theme {
    /// The numbers are stored in the user's preferences.
    enum class Mode { System, Light, Dark };

    bool isDark = false;
    QColor surface, canvas, chip, track, border, control;
    QColor text, muted, faint;
    QColor accent, accentTint, button, buttonHover;
    QColor good, goodSoft, warning, warningTint, danger, dangerTint, dangerMark, scope, found;

    QColor colourOf(Status status) const;
};

const Theme& theme();
/// Sets the application's style, palette and font.
void applyTheme(Theme::Mode mode);

/// `zoom` is added to the usual size in pixels.
QFont codeFont(int zoom = 0);
QFont smallFont(QFont::Weight weight = QFont::Normal);

} // namespace mutalens
