#include "core/mutation/strykercomments.h"

#include <QRegularExpression>

namespace mutalens {

StrykerComments::StrykerComments(const SourceFile& file, const ParsedFile& parsed)
{
    static const QRegularExpression directive(R"(^/[/*]\s?Stryker (disable|restore)( next-line)? ([a-zA-Z, ]+))");
    if (!file.text.contains("Stryker "))
        return;
    const LineIndex lines(file.text);
    for (const Span comment : parsed.spans("comment")) {
        const QRegularExpressionMatch found = directive.match(QString::fromUtf8(slice(file.text, comment)));
        const int next = parsed.tokenFrom(comment.end);
        if (!found.hasMatch() || next == std::ssize(parsed.tokens))
            continue;
        const bool isForLine = found.hasCaptured(2);
        const Rule rule{isForLine ? lines.lineSpan(lines.lineAt(parsed.tokens[next].begin)).end
                                  : static_cast<int>(file.text.size()),
                        found.captured(1) == "disable"};
        for (const QString& name : found.captured(3).toLower().split(u','))
            (isForLine ? m_passing : m_lasting)[{name.trimmed(), comment.begin}] = rule;
    }
}

bool StrykerComments::disable(int offset, const QString& mutator) const
{
    std::pair<int, bool> latest{-1, false};
    for (const auto* rules : {&m_lasting, &m_passing}) {
        for (const QString& name : {QString("all"), mutator.isEmpty() ? "all" : mutator.toLower()}) {
            const auto rule = std::make_reverse_iterator(rules->upper_bound({name, offset}));
            if (rule != rules->rend() && rule->first.first == name && offset < rule->second.end)
                latest = std::max(latest, {rule->first.second, rule->second.disables});
        }
    }
    return latest.second;
}

} // namespace mutalens
