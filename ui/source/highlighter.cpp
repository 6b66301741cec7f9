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
    Engine(const SourceFile& file, LineIndex lines) : m_lines(std::move(lines))
    {
        static const KSyntaxHighlighting::Repository repository;
        setDefinition(repository.definitionForFileName(file.path));
        // No string or comment is open where a statement begins, so the lines above it need not be read.
        for (const Statement& statement : file.statements)
            m_statesBefore.try_emplace(m_statesBefore.end(), statement.line);
    }

    Formats formats(int number, const QString& text)
    {
        auto known = std::prev(m_statesBefore.upper_bound(number));
        while (known->first < number) {
            const auto next =
                highlightLine(m_lines.lineText(known->first).left(kLongestHighlightedLine), known->second);
            known = m_statesBefore.try_emplace(known->first + 1, next).first;
        }
        m_formats.clear();
        m_isCollecting = true;
        highlightLine(text.left(kLongestHighlightedLine), known->second);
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
    /// By line.
    std::map<int, KSyntaxHighlighting::State> m_statesBefore{{1, {}}};
    bool m_isCollecting = false;
    Formats m_formats;
};

Highlighter::Highlighter(const SourceFile& file, LineIndex lines)
    : m_engine(std::make_unique<Engine>(file, std::move(lines)))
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
