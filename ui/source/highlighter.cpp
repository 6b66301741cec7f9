#include "ui/source/highlighter.h"

#include "ui/common/theme.h"

#include <KSyntaxHighlighting/AbstractHighlighter>
#include <KSyntaxHighlighting/Definition>
#include <KSyntaxHighlighting/Format>
#include <KSyntaxHighlighting/Repository>
#include <KSyntaxHighlighting/State>
#include <KSyntaxHighlighting/Theme>

namespace mutalens {
namespace {

constexpr qsizetype kLongestHighlightedLine = 2000;

/// The library's own themes use red, which here means a survivor.
QColor colourOf(KSyntaxHighlighting::Theme::TextStyle style)
{
    using enum KSyntaxHighlighting::Theme::TextStyle;
    const Theme& colours = theme();
    switch (style) {
    case Keyword:
    case ControlFlow:
    case Import:
    case Preprocessor:
        return colours.scope;
    case Function:
    case BuiltIn:
    case DataType:
    case Attribute:
        return colours.accent;
    case Char:
    case SpecialChar:
    case String:
    case VerbatimString:
    case SpecialString:
        return colours.good;
    case DecVal:
    case BaseN:
    case Float:
    case Constant:
        return colours.warning;
    case Comment:
    case Documentation:
    case CommentVar:
    case Annotation:
        return colours.muted;
    default:
        return colours.text;
    }
}

} // namespace

class Highlighter::Engine final : public KSyntaxHighlighting::AbstractHighlighter
{
public:
    Engine(const QString& path, LineIndex lines) : m_lines(std::move(lines))
    {
        static const KSyntaxHighlighting::Repository repository;
        setDefinition(repository.definitionForFileName(path));
    }

    Formats formats(int number, const QString& text)
    {
        while (std::ssize(m_statesBefore) < number)
            m_statesBefore.push_back(
                highlightLine(m_lines.lineText(static_cast<int>(m_statesBefore.size())).left(kLongestHighlightedLine),
                              m_statesBefore.back()));
        m_formats.clear();
        m_isCollecting = true;
        highlightLine(text.left(kLongestHighlightedLine), m_statesBefore[number - 1]);
        m_isCollecting = false;
        return m_formats;
    }

    const LineIndex& lines() const { return m_lines; }

protected:
    void applyFormat(int offset, int length, const KSyntaxHighlighting::Format& format) override
    {
        if (!m_isCollecting)
            return;
        QTextCharFormat look;
        look.setForeground(colourOf(format.textStyle()));
        m_formats.append({offset, length, look});
    }

private:
    LineIndex m_lines;
    std::vector<KSyntaxHighlighting::State> m_statesBefore{{}};
    bool m_isCollecting = false;
    Formats m_formats;
};

Highlighter::Highlighter(const QString& path, LineIndex lines)
    : m_engine(std::make_unique<Engine>(path, std::move(lines)))
{
}

Highlighter::~Highlighter() = default;

Highlighter::Formats Highlighter::line(int number)
{
    return alternative(number, m_engine->lines().lineText(number));
}

Highlighter::Formats Highlighter::alternative(int number, const QString& text)
{
    return m_engine->formats(number, text);
}

} // namespace mutalens
