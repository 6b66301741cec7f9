#include "core/languages/javascript/javascriptpack.h"

#include "core/languages/javascript/javascriptweaver.h"
#include "core/languages/javascript/nodepackaging.h"
#include "core/syntax/access.h"
#include "core/syntax/lazygrammar.h"

// NOLINTBEGIN(readability-identifier-naming)
extern "C" {
const TSLanguage* tree_sitter_javascript();
const TSLanguage* tree_sitter_tsx();
const TSLanguage* tree_sitter_typescript();
}
// NOLINTEND(readability-identifier-naming)

namespace mutalens {
namespace {

struct Dialect {
    QString name;
    QStringList suffixes;
    LazyGrammar::Parser parser;
    QStringList structure;
    QStringList mutations;
    LazyGrammar forOutlining{parser, structure};
    LazyGrammar forMutating{parser, structure + mutations};
};

const Dialect* dialectOf(const QString& path)
{
    static const std::array<Dialect, 3> dialects{{
        {"javascript",
         {"js", "jsx", "mjs", "cjs"},
         tree_sitter_javascript,
         {"javascript/structure", "javascript/fields"},
         {"javascript/mutations", "javascript/jsx"}},
        {"typescript",
         {"ts", "mts", "cts"},
         tree_sitter_typescript,
         {"javascript/structure", "typescript/structure"},
         {"javascript/mutations", "typescript/mutations"}},
        {"typescript",
         {"tsx"},
         tree_sitter_tsx,
         {"javascript/structure", "typescript/structure"},
         {"javascript/mutations", "typescript/mutations", "javascript/jsx"}},
    }};
    const QString suffix = path.section(u'.', -1).toLower();
    const auto* const found =
        std::ranges::find_if(dialects, [&](const Dialect& dialect) { return dialect.suffixes.contains(suffix); });
    return found == dialects.end() ? nullptr : found;
}

/// Valid code that the grammars refuse: a bare `&` in JSX, and some of TypeScript's newer types and exports.
QByteArray disguiseNewSyntax(const QByteArray& text)
{
    static const std::array<std::pair<QRegularExpression, char>, 3> disguises{{
        {QRegularExpression(R"((?<!&)&(?!&))"), '|'},
        {QRegularExpression(
             R"(export \Ktype(?= \*)|[<,]\s*\K(?:in out|out|in)(?= [A-Z])|export [^;]*?from ['"].*?['"] \Kwith \{.*?\})"),
         ' '},
        {QRegularExpression(R"(typeof \Kimport\(['"].*?['"]\)|import\(['"].*?['"]\)(?=\.[A-Z]))"), '_'},
    }};
    QByteArray disguised = text;
    for (const auto& [expression, filler] : disguises) {
        for (const QRegularExpressionMatch& found : expression.globalMatch(QString::fromLatin1(text)))
            std::fill_n(disguised.begin() + found.capturedStart(), found.capturedLength(), filler);
    }
    return disguised;
}

bool declaresTypes(const QString& path)
{
    static const QRegularExpression declarations(R"(\.d\.(\w+\.)?[cm]?ts$)");
    return path.contains(declarations);
}

} // namespace

QString JavaScriptPack::nameOf(const QString& path) const
{
    const Dialect* dialect = dialectOf(path);
    return dialect && !declaresTypes(path) ? dialect->name : QString();
}

const OperatorTable& JavaScriptPack::operators() const
{
    static const OperatorTable table(readFile(":/languages/javascript/operators.json"));
    return table;
}

Outline JavaScriptPack::outline(SourceFile& file, const QList<QRegularExpression>& coverageExclusions,
                                SyntaxErrors errors) const
{
    const Dialect& dialect = *dialectOf(file.path);
    const LazyGrammar& grammar = errors == SyntaxErrors::Skipped ? dialect.forOutlining : dialect.forMutating;
    Outline outline =
        outlineFile(file, grammar->parse(file.path, file.text, errors, disguiseNewSyntax), {}, coverageExclusions);
    applyAccessRules(file, outline);
    return outline;
}

FolderRules JavaScriptPack::folderRules() const
{
    return {.cacheNames = {".stryker-tmp", ".nyc_output", ".turbo", ".parcel-cache", ".next", ".nx", ".eslintcache"},
            .cacheMarkers = {"lcov-report"},
            .dependencyNames = {"node_modules", ".pnpm-store"}};
}

SourceConventions JavaScriptPack::conventions(const QString& root, const QStringList& paths) const
{
    return readNodePackaging(root, paths);
}

QString JavaScriptPack::kindByName(const QString& path) const
{
    static const QRegularExpression tests(
        R"((^|/)(__(mocks|fixtures|snapshots)__/.*|(.*[._-])?(test|spec|test-d|cy)|test-[^/]*|setupTests|(jest|vitest|test)[.-]setup)\.\w+$)");
    static const QRegularExpression build(
        R"((^|/)([^/]*\.conf(ig)?(\.\w+)?|\.[^/]*|[Gg](ulp|runt)file[^/]*|vitest\.workspace)\.\w+$)");
    static const QRegularExpression generated(R"([.-](min|bundle|generated|gen)\.\w+$)");
    static const QRegularExpression examples(R"(\.stor(y|ies)\.\w+$)");
    static const QRegularExpression benchmarks(R"(\.bench(mark)?\.\w+$)");
    if (path.contains(tests))
        return "tests";
    if (path.contains(build))
        return "build";
    if (path.contains(generated))
        return "generated";
    if (path.contains(examples))
        return "examples";
    return path.contains(benchmarks) ? "benchmarks" : QString();
}

QByteArray JavaScriptPack::weave(const Program& program, const ProgramFile& file, Weave form,
                                 const QString& harness) const
{
    return weaveJavaScript(program, file, form, harness);
}

QByteArray JavaScriptPack::withoutChecks(const QString& path, const QByteArray& text) const
{
    // The pragma follows the leading comments, since Jest wants its own first. It takes a line, so the next line break
    // is dropped where it means nothing. Latin-1 maps bytes one to one.
    static const QRegularExpression start(
        R"(^((?:\xEF\xBB\xBF)?(?:#!.*\n)?(?:\s|//.*\n|/\*(?s:.*?)\*/)*+)(?:((?:[^/`\n]|/(?![/*]))*[;{,])[ \t]*\r?\n)?)");
    static const QRegularExpression data(R"((^|/)(_*fixtures?_*|testdata)/)");
    const QRegularExpressionMatch found = start.match(QString::fromLatin1(text));
    QByteArray comments = found.captured(1).toLatin1();
    const bool isChecked =
        nameOf(path) == "typescript" || comments.contains("@ts-check") || text.contains(";function _ml");
    if (!isChecked || path.contains(data))
        return text;
    return comments.replace("@ts-check", "") + "// @ts-nocheck\n" + found.captured(2).toLatin1()
           + text.mid(found.capturedEnd());
}

} // namespace mutalens
