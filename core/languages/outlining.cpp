#include "core/languages/outlining.h"

#include "core/base/result.h"
#include "core/languages/languagepack.h"
#include "core/syntax/access.h"
#include "core/syntax/lazygrammar.h"

// NOLINTBEGIN(readability-identifier-naming)
extern "C" {
const TSLanguage* tree_sitter_c();
const TSLanguage* tree_sitter_c_sharp();
const TSLanguage* tree_sitter_cpp();
const TSLanguage* tree_sitter_java();
const TSLanguage* tree_sitter_ruby();
const TSLanguage* tree_sitter_rust();
const TSLanguage* tree_sitter_scala();
const TSLanguage* tree_sitter_swift();
}
// NOLINTEND(readability-identifier-naming)

namespace mutalens {
namespace {

/// A language that the engine cannot run.
struct OutlinedLanguage {
    QString name;
    QStringList suffixes;
    LazyGrammar::Parser parser;
    QStringList queries;
    LazyGrammar grammar{parser, queries};
};

const OutlinedLanguage* findOutlinedLanguage(const QString& path)
{
    static const std::array<OutlinedLanguage, 8> languages{{
        {"c", {"c"}, tree_sitter_c, {"c/structure"}},
        {"cpp",
         {"cc", "cpp", "cxx", "h", "hh", "hpp", "hxx", "ipp"},
         tree_sitter_cpp,
         {"c/structure", "cpp/structure"}},
        {"ruby", {"rb", "rake"}, tree_sitter_ruby, {"ruby/structure"}},
        {"java", {"java"}, tree_sitter_java, {"java/structure"}},
        {"rust", {"rs"}, tree_sitter_rust, {"rust/structure"}},
        {"cs", {"cs"}, tree_sitter_c_sharp, {"csharp/structure"}},
        {"swift", {"swift"}, tree_sitter_swift, {"swift/structure"}},
        {"scala", {"scala", "sc"}, tree_sitter_scala, {"scala/structure"}},
    }};
    const QString suffix = path.section(u'.', -1).toLower();
    const auto* const found = std::ranges::find_if(
        languages, [&](const OutlinedLanguage& language) { return language.suffixes.contains(suffix); });
    return found == languages.end() ? nullptr : found;
}

/// Each line stands for a statement, which is enough for ids that outlast edits elsewhere.
Outline outlineWords(const QByteArray& text)
{
    Outline outline;
    const LineIndex lines(text);
    for (int line = 1; line <= lines.lineCount(); ++line) {
        const Span code = lines.codeSpan(line);
        for (int offset = code.begin; offset < code.end; ++offset) {
            if (offset > code.begin && isWordByte(text[offset]) && isWordByte(text[offset - 1]))
                ++outline.parsed.tokens.back().end;
            else if (std::isspace(static_cast<uchar>(text[offset])) == 0)
                outline.parsed.tokens.push_back({offset, offset + 1});
        }
        if (code.size() > 0)
            outline.parsed.add({{{"context", code, code}}});
    }
    outline.parsed.depths.resize(outline.parsed.tokens.size());
    outline.statements = SpanTree(outline.parsed.spans("context"));
    return outline;
}

Outline outlineByGrammar(SourceFile& file)
{
    if (const LanguagePack* pack = languageOf(file.path))
        return pack->outline(file, {}, SyntaxErrors::Skipped);
    const OutlinedLanguage* language = findOutlinedLanguage(file.path);
    if (!language)
        return outlineWords(file.text);
    Outline outline = outlineFile(file, language->grammar->parse(file.path, file.text, SyntaxErrors::Skipped));
    applyAccessRules(file, outline);
    return outline;
}

} // namespace

QString outlinedLanguageOf(const QString& path)
{
    if (const LanguagePack* pack = languageOf(path))
        return pack->nameOf(path);
    const OutlinedLanguage* language = findOutlinedLanguage(path);
    return language ? language->name : QString();
}

Outline outlineLeniently(SourceFile& file)
{
    try {
        return outlineByGrammar(file);
    } catch (const Error&) {
        return outlineWords(file.text);
    }
}

} // namespace mutalens
