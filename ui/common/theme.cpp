#include "ui/common/theme.h"

#include "core/base/files.h"

#include <QApplication>
#include <QFontInfo>
#include <QPalette>
#include <QRegularExpression>
#include <QStyle>

namespace mutalens {
namespace {

struct Token {
    const char* name = nullptr;
    QColor Theme::* colour = nullptr;
    QRgb light = 0;
    QRgb dark = 0;
};

constexpr std::array kTokens{Token{"surface", &Theme::surface, 0xffffff, 0x1b1e24},
                             Token{"canvas", &Theme::canvas, 0xf4f5f7, 0x14161a},
                             Token{"chip", &Theme::chip, 0xeff1f4, 0x272b33},
                             Token{"track", &Theme::track, 0xe5e7eb, 0x323741},
                             Token{"border", &Theme::border, 0xdde0e6, 0x30353f},
                             Token{"control", &Theme::control, 0xccd1da, 0x454c59},
                             Token{"text", &Theme::text, 0x1c2230, 0xe3e6ec},
                             Token{"muted", &Theme::muted, 0x626c80, 0x9ca5b5},
                             Token{"faint", &Theme::faint, 0x98a1b2, 0x6b7484},
                             Token{"accent", &Theme::accent, 0x2456c4, 0x82a9ff},
                             Token{"accentTint", &Theme::accentTint, 0xe6edfc, 0x243250},
                             Token{"button", &Theme::button, 0x2a5fd6, 0x356ae0},
                             Token{"buttonHover", &Theme::buttonHover, 0x2150ba, 0x4578e8},
                             Token{"good", &Theme::good, 0x1a8563, 0x4cc49a},
                             Token{"goodSoft", &Theme::goodSoft, 0x9bd4bf, 0x2f6b58},
                             Token{"warning", &Theme::warning, 0xa96a00, 0xe6ad4c},
                             Token{"warningTint", &Theme::warningTint, 0xfcf0d9, 0x3b311c},
                             Token{"danger", &Theme::danger, 0xc8372d, 0xff8075},
                             Token{"dangerTint", &Theme::dangerTint, 0xfdeeec, 0x3a2426},
                             Token{"dangerMark", &Theme::dangerMark, 0xf8c9c3, 0x6e3232},
                             Token{"scope", &Theme::scope, 0x7a57c9, 0xb398f5},
                             Token{"found", &Theme::found, 0xffe680, 0x665417}};

constexpr int kTextPixels = 13;
constexpr int kSmallPixels = 11;

Theme& currentTheme()
{
    static Theme current;
    return current;
}

QPalette paletteOf(const Theme& colours)
{
    QPalette palette(colours.surface, colours.surface);
    for (const QPalette::ColorRole role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText,
                                           QPalette::HighlightedText, QPalette::ToolTipText}) {
        palette.setColor(role, colours.text);
        palette.setColor(QPalette::Disabled, role, colours.faint);
    }
    palette.setColor(QPalette::Base, colours.surface);
    palette.setColor(QPalette::Highlight, colours.accentTint);
    palette.setColor(QPalette::PlaceholderText, colours.muted);
    palette.setColor(QPalette::Link, colours.accent);
    return palette;
}

} // namespace

QColor Theme::colourOf(Status status) const
{
    if (const auto* standing = std::get_if<Standing>(&status))
        return std::array{scope, muted, accent, warning, danger, text}.at(static_cast<size_t>(*standing));
    const Verdict verdict = std::get<Verdict>(status);
    if (isDetected(verdict))
        return good;
    if (verdict == Verdict::Survived)
        return danger;
    return verdict == Verdict::NoCoverage || verdict == Verdict::RuntimeError ? warning : faint;
}

const Theme& theme()
{
    return currentTheme();
}

void applyTheme(Theme::Mode mode)
{
    // Qt 6.4 has no colour scheme to ask for, and our own palette soon hides the system's.
    static const bool isSystemDark =
        QApplication::palette().window().color().lightness() < QApplication::palette().windowText().color().lightness();
    Theme& colours = currentTheme();
    colours.isDark = mode == Theme::Mode::System ? isSystemDark : mode == Theme::Mode::Dark;
    QString sheet =
        QString::fromUtf8(readFile(":/styles/window.qss")).replace("@monospace", QFontInfo(codeFont()).family());
    for (const Token& token : kTokens) {
        colours.*token.colour = QColor(colours.isDark ? token.dark : token.light);
        sheet.replace(QRegularExpression(QString(R"(@%1\b)").arg(token.name)), (colours.*token.colour).name());
    }

    QFont font({"Inter", QApplication::font().family()});
    font.setPixelSize(kTextPixels);
    QApplication::setStyle("Fusion");
    QApplication::setFont(font);
    QApplication::setPalette(paletteOf(colours));
    qApp->setStyleSheet(sheet);
}

QFont codeFont(int zoom)
{
    QFont font({"JetBrains Mono", "DejaVu Sans Mono", "monospace"});
    font.setPixelSize(kTextPixels + zoom);
    // Ligatures would draw `<=` as one sign, and hide the very character that a mutant changes.
    font.setStyleStrategy(QFont::PreferNoShaping);
    return font;
}

QFont smallFont(QFont::Weight weight)
{
    QFont font = QApplication::font();
    font.setPixelSize(kSmallPixels);
    font.setWeight(weight);
    return font;
}

} // namespace mutalens
