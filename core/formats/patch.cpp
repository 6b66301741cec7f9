#include "core/formats/patch.h"

#include "core/base/result.h"

namespace mutalens {
namespace {

constexpr int kContextLines = 3;

/// Each with its line break, if it has one.
QByteArrayList linesOf(const QByteArray& text)
{
    QByteArrayList lines = text.split('\n');
    std::for_each(lines.begin(), lines.end() - 1, [](QByteArray& line) { line += '\n'; });
    if (lines.back().isEmpty())
        lines.removeLast();
    return lines;
}

QByteArray signedLines(char sign, const QByteArrayList& lines)
{
    QByteArray text;
    for (const QByteArray& line : lines)
        text += sign + line + (line.endsWith('\n') ? "" : "\n\\ No newline at end of file\n");
    return text;
}

QByteArray headerPath(const QByteArray& path)
{
    QByteArray escaped;
    for (const char byte : path) {
        const bool isSpecial = static_cast<uchar>(byte) < ' ' || byte == '"' || byte == '\\';
        escaped += isSpecial ? '\\' + QByteArray::number(byte, 8).rightJustified(3, '0') : QByteArray(1, byte);
    }
    return escaped != path ? '"' + escaped + '"' : path.contains(' ') ? path + '\t' : path;
}

} // namespace

QByteArray writePatch(const SourceFile& file, const Mutant& mutant)
{
    if (mutant.precision != Mutant::Precision::Edit)
        failInput(Tr::tr("The report does not give this mutant's code, so there is no patch."));
    const QByteArrayList before = linesOf(file.text);
    const QByteArrayList after = linesOf(spliced(file.text, mutant.span, mutant.replacement));
    const qsizetype first = mutant.line - 1;
    const qsizetype removed = slice(file.text, mutant.span).count('\n') + 1;
    const qsizetype added = after.size() - before.size() + removed;
    const qsizetype start = std::max<qsizetype>(0, first - kContextLines);
    const QByteArrayList above = before.mid(start, first - start);
    const QByteArrayList below = before.mid(first + removed, kContextLines);
    const auto range = [&](qsizetype count) -> QByteArray {
        return QByteArray::number(start + 1) + ',' + QByteArray::number(above.size() + count + below.size());
    };
    return "--- " + headerPath("a/" + file.path.toUtf8()) + "\n+++ " + headerPath("b/" + file.path.toUtf8()) + "\n@@ -"
           + range(removed) + " +" + range(added) + " @@\n" + signedLines(' ', above)
           + signedLines('-', before.mid(first, removed)) + signedLines('+', after.mid(first, added))
           + signedLines(' ', below);
}

} // namespace mutalens
