#include "core/mutation/hoistednames.h"

namespace mutalens {

HoistedNames::HoistedNames(const SourceFile& file, const Outline& outline)
{
    const ParsedFile& parsed = outline.parsed;
    const SpanTree functions(parsed.spans("frame"));
    std::map<std::pair<int, QByteArray>, Name> byFunction;
    for (const Span pattern : parsed.spans("hoisted")) {
        for (int token = parsed.tokenFrom(pattern.begin); token < parsed.tokenFrom(pattern.end); ++token) {
            const Span word = parsed.tokens[token];
            if (isWordByte(file.text[word.begin]) || file.text[word.begin] == '$') {
                const std::pair key(functions.innermost(word), slice(file.text, word));
                byFunction.try_emplace(key, Name{word, word}).first->second.declarations.end = word.end;
            }
        }
    }
    for (size_t token = 0; !byFunction.empty() && token < parsed.tokens.size(); ++token) {
        const Span word = parsed.tokens[token];
        if (token > 0 && slice(file.text, parsed.tokens[token - 1]) == ".")
            continue;
        std::pair key(functions.innermost(word), slice(file.text, word));
        while (key.first >= 0 && !byFunction.contains(key))
            key.first = functions.parent(key.first);
        if (const auto found = byFunction.find(key); found != byFunction.end())
            found->second.mentions = {std::min(found->second.mentions.begin, word.begin), word.end};
    }
    for (const auto& [key, name] : byFunction)
        m_names[name.declarations.begin] = name;
}

bool HoistedNames::outlive(Span span) const
{
    return std::any_of(m_names.lower_bound(span.begin), m_names.lower_bound(span.end), [&](const auto& entry) {
        return span.contains(entry.second.declarations) && !span.contains(entry.second.mentions);
    });
}

} // namespace mutalens
