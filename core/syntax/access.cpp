#include "core/syntax/access.h"

#include <set>

namespace mutalens {
namespace {

/// Whether a definition is public goes by the first of these that applies: its name in a list, a word on it, the
/// section that it stands in, its class's default, and its own default.
class AccessRules
{
public:
    AccessRules(const SourceFile& file, const Outline& outline)
        : m_file(file), m_outline(outline), m_parsed(outline.parsed), m_hidden(m_parsed.spans("hidden")),
          m_constructors(m_parsed.spans("constructor"))
    {
        for (const char* role : {"function", "class"}) {
            for (const Match& match : m_parsed.matches(role))
                m_definitions[match.span(role)] = {&match, match.span(QByteArray(role).append(".name").constData())};
        }
        for (const Match& match : m_parsed.matches("named")) {
            const Span name = match.span("named");
            int owner = outline.classSpans.innermost(name);
            if (owner >= 0 && m_definitions.at(outline.classSpans.span(owner)).name == name)
                owner = outline.classSpans.parent(owner);
            m_byName[{owner, slice(file.text, name).replace(":", "")}] = isPublicBy(match);
        }
        for (const Match& match : m_parsed.matches("access"))
            m_byWord[match.span("access")] = isPublicBy(match);
        for (const Match& match : m_parsed.matches("modifier")) {
            // It belongs to the definition whose name comes next, unless that is a field's.
            const Span word = match.span("modifier");
            for (const SpanTree* spans : {&outline.classSpans, &outline.functionSpans}) {
                if (const int around = spans->innermost(word);
                    around >= 0 && word.end <= m_definitions.at(spans->span(around)).name.begin)
                    m_byWord[spans->span(around)] = isPublicBy(match);
            }
        }
        for (const Match& match : m_parsed.matches("section")) {
            const Span word = match.span("section");
            m_sections[{outline.classSpans.innermost(word), word.begin}] = isPublicBy(match);
        }
    }

    Method::Kind kindOf(const Function& function) const
    {
        if (std::ranges::binary_search(m_constructors, function.span, outerFirst))
            return Method::Kind::Constructor;
        const int owner = m_outline.classSpans.innermost(function.span);
        bool isReachable = !m_hidden.covers(function.span) && isPublic(function.span, owner);
        for (int scope = owner; scope >= 0; scope = m_outline.classSpans.parent(scope))
            isReachable = isReachable && isPublic(m_outline.classSpans.span(scope), m_outline.classSpans.parent(scope));
        return isReachable ? Method::Kind::Public : Method::Kind::Private;
    }

private:
    struct Definition {
        const Match* match = nullptr;
        Span name;
    };

    static bool isPublicBy(const Match& match) { return match.properties.value("access") == "public"; }

    bool isPublic(Span span, int owner) const
    {
        const Definition& definition = m_definitions.at(span);
        const QByteArray own = definition.match->properties.value("access");
        if (const auto named = m_byName.find({owner, slice(m_file.text, definition.name)}); named != m_byName.end())
            return named->second;
        if (const auto word = m_byWord.find(span); word != m_byWord.end())
            return word->second;
        if (const auto next = m_sections.upper_bound({owner, span.begin});
            next != m_sections.begin() && std::prev(next)->first.first == owner)
            return std::prev(next)->second;
        const QByteArray members =
            owner < 0 ? QByteArray()
                      : m_definitions.at(m_outline.classSpans.span(owner)).match->properties.value("members");
        if (!members.isEmpty())
            return members == "public";
        // In a script, which exports nothing, everything is global.
        return own == "unexported" ? m_parsed.matches("export").empty() : own != "private";
    }

    const SourceFile& m_file;
    const Outline& m_outline;
    const ParsedFile& m_parsed;
    SpanTree m_hidden;
    std::vector<Span> m_constructors;
    std::map<Span, Definition> m_definitions;
    /// By class and name.
    std::map<std::pair<int, QByteArray>, bool> m_byName;
    std::map<Span, bool> m_byWord;
    /// By class and offset.
    std::map<std::pair<int, int>, bool> m_sections;
};

} // namespace

void applyAccessRules(SourceFile& file, const Outline& outline)
{
    const AccessRules rules(file, outline);
    for (const Function& function : outline.functions) {
        if (!function.isNested && function.method >= 0)
            file.methods[function.method].kind = rules.kindOf(function);
    }
}

} // namespace mutalens
