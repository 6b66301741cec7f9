#include "core/mutation/operators.h"

#include "core/base/json.h"

#include <QLocale>

namespace mutalens {
namespace {

char charAt(const QByteArray& text, int offset)
{
    return offset >= 0 && offset < text.size() ? text[offset] : ' ';
}

bool isWordChar(char character)
{
    const auto byte = static_cast<unsigned char>(character);
    return std::isalnum(byte) != 0 || byte == '_' || byte >= 0x80;
}

std::optional<QByteArray> shiftedNumber(const QByteArray& literal, int step)
{
    const QByteArray digits = literal.toLower().replace("_", "");
    const QByteArray prefix = digits.left(2);
    const int base = prefix == "0x" ? 16 : prefix == "0o" ? 8 : prefix == "0b" ? 2 : 10;
    bool isValid = false;
    if (base == 10 && (digits.contains('.') || digits.contains('e'))) {
        const double value = digits.toDouble(&isValid);
        if (!isValid || value + step == value)
            return std::nullopt;
        const QByteArray shifted = QByteArray::number(value + step, 'g', 15);
        return shifted.contains('.') || shifted.contains('e') ? shifted : shifted + ".0";
    }
    const qlonglong value = (base == 10 ? digits : digits.mid(2)).toLongLong(&isValid, base);
    if (!isValid || value == std::numeric_limits<qlonglong>::max())
        return "(" + literal + (step > 0 ? " + 1)" : " - 1)");
    return base == 10 || value + step < 0 ? QByteArray::number(value + step)
                                          : prefix + QByteArray::number(value + step, base);
}

std::optional<QByteArray> numberReplacement(const QByteArray& text, Span span, int step)
{
    std::optional<QByteArray> number = shiftedNumber(slice(text, span), step);
    if (!number || !number->startsWith('-'))
        return number;
    if (charAt(text, span.begin - 1) == '-')
        return std::nullopt;
    // A sign binds more loosely than a power or a member access.
    const QByteArray following = text.mid(span.end, 16).trimmed();
    return following.startsWith("**") || following.startsWith('.') ? "(" + *number + ")" : *number;
}

/// Keeps `return(x)`, `if"a"in b` and `a+-b` from running together with the replacement.
void keepTokensApart(const QByteArray& text, Edit& edit)
{
    if (edit.replacement.isEmpty()) {
        while (edit.span.end < text.size() && (text[edit.span.end] == ' ' || text[edit.span.end] == '\t'))
            ++edit.span.end;
    }
    const auto wouldJoin = [](char left, char right) {
        return (isWordChar(left) && isWordChar(right)) || (left == right && QByteArray("+-/").contains(left));
    };
    const char after = charAt(text, edit.span.end);
    if (wouldJoin(charAt(text, edit.span.begin - 1), edit.replacement.isEmpty() ? after : edit.replacement.front()))
        edit.replacement.prepend(' ');
    if (!edit.replacement.isEmpty() && wouldJoin(edit.replacement.back(), after))
        edit.replacement.append(' ');
}

} // namespace

OperatorTable::OperatorTable(const QByteArray& json)
{
    const Json groups = Json::parse(json.toStdString());
    for (const auto& [group, rules] : groups.items()) {
        for (const Json& entry : rules) {
            Rule rule{.operatorName = entry.at("operator").get<QString>(),
                      .match = QRegularExpression(entry.value("match", QString()),
                                                  QRegularExpression::DotMatchesEverythingOption),
                      .to = entry.value("to", QByteArray()),
                      .add = entry.value("add", 0),
                      .exchange = entry.value("exchange", false),
                      .strykerName = entry.value("stryker", QString()),
                      .each = QRegularExpression(entry.value("each", QString())),
                      .compose = entry.value("compose", QByteArray())};
            const Json swaps = entry.value("swap", Json::object());
            for (const auto& [from, to] : swaps.items())
                rule.swaps[QByteArray::fromStdString(from)] = to.get<QByteArray>();
            m_groups[QByteArray::fromStdString(group)].push_back(rule);
        }
    }
}

QStringList OperatorTable::operatorNames() const
{
    QStringList names;
    for (const auto& [group, rules] : m_groups) {
        for (const Rule& rule : rules)
            names << rule.operatorName;
    }
    names.removeDuplicates();
    names.sort();
    return names;
}

QByteArrayList OperatorTable::replacementsOfEach(const Rule& rule, const QByteArray& original)
{
    QByteArrayList replacements;
    for (const QRegularExpressionMatch& found : rule.each.globalMatch(QString::fromLatin1(original))) {
        const auto swap = rule.swaps.find(found.captured().toLatin1());
        const QByteArray part =
            swap == rule.swaps.end() ? QByteArray(rule.to).replace("\\1", found.captured(1).toLatin1()) : swap->second;
        replacements << QByteArray(original).replace(found.capturedStart(), found.capturedLength(), part);
    }
    return replacements;
}

std::optional<QByteArray> OperatorTable::replacementFor(const Rule& rule, const QByteArray& text, Span span,
                                                        const Match& match)
{
    if (!rule.swaps.empty()) {
        const auto found = rule.swaps.find(slice(text, span).simplified());
        return found == rule.swaps.end() ? std::nullopt : std::optional(found->second);
    }
    if (rule.add != 0)
        return numberReplacement(text, span, rule.add);
    if (rule.exchange) {
        const Span first = match.find("mutate.first")->withParentheses;
        const Span second = match.find("mutate.second")->withParentheses;
        const QByteArray between = slice(text, {first.end, second.begin});
        if (slice(text, first) == slice(text, second))
            return std::nullopt;
        return slice(text, second) + (between.startsWith(' ') ? "" : " ") + between + (between.endsWith(' ') ? "" : " ")
               + slice(text, first);
    }
    if (!rule.compose.isEmpty()) {
        QByteArray composed;
        for (const QByteArray& piece : ("0" + rule.compose).split('$')) {
            const Capture* part =
                piece[0] == '0' ? nullptr : match.find(piece[0] == '1' ? "mutate.first" : "mutate.second");
            composed += (part ? slice(text, part->withParentheses) : QByteArray()) + piece.mid(1);
        }
        return composed;
    }
    if (rule.match.pattern().isEmpty())
        return rule.to;
    // Latin-1 maps bytes one to one, so whatever the rule keeps comes back unchanged.
    QString original = QString::fromLatin1(slice(text, span));
    if (!original.contains(rule.match))
        return std::nullopt;
    return original.replace(rule.match, QString::fromLatin1(rule.to)).toLatin1();
}

std::vector<Edit> OperatorTable::edits(const QByteArray& group, const QByteArray& text, Span span,
                                       const Match& match) const
{
    std::vector<Edit> result;
    for (const Rule& rule : m_groups.at(group)) {
        if (!rule.each.pattern().isEmpty()) {
            for (const QByteArray& replacement : replacementsOfEach(rule, slice(text, span)))
                result.push_back({rule.operatorName, span, replacement, replacement, rule.strykerName});
            continue;
        }
        const std::optional<QByteArray> replacement = replacementFor(rule, text, span, match);
        if (!replacement || QByteArrayView(text).sliced(span.begin, span.size()) == *replacement)
            continue;
        const QByteArray variant = rule.add != 0        ? QByteArray::number(rule.add)
                                   : rule.swaps.empty() ? rule.to
                                                        : *replacement;
        Edit edit{rule.operatorName, span, *replacement, variant, rule.strykerName};
        if (rule.exchange)
            edit.span.begin = match.find("mutate.first")->withParentheses.begin;
        keepTokensApart(text, edit);
        result.push_back(edit);
    }
    return result;
}

} // namespace mutalens
