#include "core/triage/codeindex.h"

#include "core/base/files.h"
#include "core/base/result.h"
#include "core/languages/outlining.h"

#include <QDir>

#include <set>

namespace mutalens {
namespace {

constexpr qsizetype kMostCachedBytes = 8 << 20;
/// A common name is in every file of a large project, and parsing them all takes seconds.
constexpr qsizetype kMostSearchedBytes = 512 << 10;

const Method* methodHolding(const SourceFile& file, Span span)
{
    const auto found =
        std::ranges::find_if(file.methods, [&](const Method& method) { return method.span.contains(span); });
    return found == file.methods.end() ? nullptr : &*found;
}

bool followsDot(const SourceFile& file, Span word)
{
    return word.begin > 0 && file.text[word.begin - 1] == '.';
}

} // namespace

/// The little that is kept of a file's syntax.
struct CodeIndex::Parsed {
    struct Assignment {
        Span whole;
        Span name;
    };

    std::shared_ptr<SourceFile> file;
    std::vector<Span> tokens;
    std::set<Span> calledNames;
    std::set<Span> definedNames;
    std::vector<Assignment> assignments;
    std::vector<Span> assertions;
    std::vector<Span> texts;

    Excerpt excerptAt(Span span, int line) const
    {
        const Method* method = methodHolding(*file, span);
        return {file, line, {span}, method ? method->qualifiedName() : QString(), method ? method->span : Span()};
    }

    std::optional<Excerpt> test(const QString& qualifiedName) const
    {
        auto method = std::ranges::find(file->methods, qualifiedName, &Method::qualifiedName);
        if (method == file->methods.end())
            method = std::ranges::find(file->methods, qualifiedName.section(u'.', -1), &Method::name);
        if (method == file->methods.end())
            return std::nullopt;
        Excerpt excerpt{file, method->line, {}, method->qualifiedName(), method->span};
        std::ranges::copy_if(assertions, std::back_inserter(excerpt.highlights),
                             [&](Span assertion) { return method->span.contains(assertion); });
        return excerpt;
    }

    /// For a test that is named by a string, after the names of its groups.
    std::optional<Excerpt> testTitled(const QByteArray& title) const
    {
        Span best;
        for (const Span text : texts) {
            if (text.size() > best.size() && title.endsWith(slice(file->text, text)))
                best = text;
        }
        return best.size() == 0 ? std::nullopt
                                : std::optional(Excerpt{file, LineIndex(file->text).lineAt(best.begin), {best}});
    }
};

QString Excerpt::text() const
{
    constexpr int kLongest = 120;
    const int offset = highlights.empty() ? extent.begin : highlights.front().begin;
    const qsizetype begin = offset == 0 ? 0 : file->text.lastIndexOf('\n', offset - 1) + 1;
    const qsizetype end = file->text.indexOf('\n', offset);
    return QString::fromUtf8(file->text.mid(begin, end < 0 ? end : end - begin)).simplified().left(kLongest);
}

CodeIndex::CodeIndex(QString root, const RunState& state) : m_root(std::move(root)), m_parsed(kMostCachedBytes)
{
    for (const SourceFile& file : state.files)
        m_sources.emplace_back(file.path, file.text);
}

CodeIndex::~CodeIndex() = default;

References CodeIndex::referencesOf(int file, Span span) const
{
    const auto own = parse(m_sources[file].first, m_sources[file].second);
    const Method* method = methodHolding(*own->file, span);
    References references;
    if (method) {
        const bool isConstructor = method->kind == Method::Kind::Constructor && !method->className.isEmpty();
        const bool isMember = !isConstructor && !method->className.isEmpty();
        references.method = isConstructor ? method->className.section(u'.', -1) : method->name;
        references.callers = findWord(references.method->toUtf8(), file, false, [&](const Parsed& parsed, Span word) {
            // A method that is only named, as a property or a callback, still gets called.
            return parsed.calledNames.contains(word)
                   || (!isConstructor && isMember == followsDot(*parsed.file, word)
                       && methodHolding(*parsed.file, word));
        });
    }

    const Parsed::Assignment* assignment = nullptr;
    for (const Parsed::Assignment& each : own->assignments) {
        if (each.whole.contains(span) && (!assignment || assignment->whole.contains(each.whole)))
            assignment = &each;
    }
    if (assignment) {
        const QByteArray name = slice(own->file->text, assignment->name);
        const bool isMember = followsDot(*own->file, assignment->name);
        const bool isLocal = method && !isMember;
        references.name = QString::fromUtf8(name);
        references.uses = findWord(name, file, isLocal, [&](const Parsed& parsed, Span word) {
            if (&parsed == own.get() && assignment->whole.contains(word))
                return false;
            return isLocal ? method->span.contains(word) && !followsDot(*parsed.file, word)
                           : !isMember || followsDot(*parsed.file, word);
        });
    }
    return references;
}

Excerpt CodeIndex::findTest(const QString& name) const
{
    const QString path = testFileOf(name);
    const QString qualifiedName =
        name.mid(path.size() + 2).section(u'[', 0, 0).section(u' ', 0, 0).section(u'(', 0, 0).replace("::", ".");
    const auto own = parseFromDisk(path);
    if (std::optional<Excerpt> test = own->test(qualifiedName))
        return *test;
    // A test can be inherited from a class in a neighbouring file.
    const QDir folder = QFileInfo(QDir(m_root), path).dir();
    const QByteArray word = qualifiedName.section(u'.', -1).toUtf8();
    const QStringList neighbours = qualifiedName.contains(u'.') ? folder.entryList(QDir::Files) : QStringList();
    for (const QString& neighbour : neighbours) {
        const auto test = attempt([&]() -> std::optional<Excerpt> {
            if (outlinedLanguageOf(neighbour).isEmpty() || !readFile(folder.filePath(neighbour)).contains(word))
                return std::nullopt;
            return parseFromDisk(QDir(m_root).relativeFilePath(folder.filePath(neighbour)))->test(qualifiedName);
        });
        if (test && *test && (*test)->symbol.contains(u'.'))
            return **test;
    }
    return own->testTitled(name.mid(path.size() + 2).toUtf8()).value_or(Excerpt{own->file});
}

std::shared_ptr<const CodeIndex::Parsed> CodeIndex::parse(const QString& path, const QByteArray& text) const
{
    const std::scoped_lock lock(m_mutex);
    if (const auto* known = m_parsed.object(path); known && (*known)->file->text == text)
        return *known;
    auto parsed = std::make_shared<Parsed>(std::make_shared<SourceFile>(SourceFile{.path = path, .text = text}));
    if (!outlinedLanguageOf(path).isEmpty()) {
        Outline outline = outlineLeniently(*parsed->file);
        for (const Match& match : outline.parsed.matches("call"))
            parsed->calledNames.insert(match.span("call.name"));
        for (const Function& function : outline.functions)
            parsed->definedNames.insert(function.name);
        for (const Match& match : outline.parsed.matches("assignment"))
            parsed->assignments.push_back({match.span("assignment"), match.span("assignment.name")});
        parsed->assertions = outline.parsed.spans("assertion");
        parsed->texts = outline.parsed.spans("text");
        parsed->tokens = std::move(outline.parsed.tokens);
    }
    m_parsed.insert(path, new std::shared_ptr<const Parsed>(parsed), text.size());
    return parsed;
}

std::shared_ptr<const CodeIndex::Parsed> CodeIndex::parseFromDisk(const QString& path) const
{
    const QFileInfo file(QDir(m_root), path);
    if (!file.isFile() || !isWithin(file.canonicalFilePath(), m_root) || file.size() > Grammar::kMaxBytes)
        failInput(Tr::tr("%1 is no file of this project that could be shown.").arg(path));
    return parse(path, readFile(file.filePath()));
}

std::vector<Excerpt> CodeIndex::findWord(const QByteArray& word, int first, bool isLocal, const Wanted& wanted) const
{
    std::vector<Excerpt> found;
    qsizetype budget = kMostSearchedBytes;
    for (size_t step = 0; step < (isLocal ? 1 : m_sources.size()) && found.size() < References::kMost && budget > 0;
         ++step) {
        const auto& [path, text] = m_sources[(first + step) % m_sources.size()];
        if (!text.contains(word))
            continue;
        budget -= text.size();
        const auto parsed = parse(path, text);
        const LineIndex lines(text);
        for (const Span token : parsed->tokens) {
            if (QByteArrayView(text).sliced(token.begin, token.size()) != word || parsed->definedNames.contains(token)
                || !wanted(*parsed, token))
                continue;
            const int line = lines.lineAt(token.begin);
            if (!found.empty() && found.back().file == parsed->file && found.back().line == line)
                found.back().highlights.push_back(token);
            else if (found.size() < References::kMost)
                found.push_back(parsed->excerptAt(token, line));
        }
    }
    return found;
}

} // namespace mutalens
