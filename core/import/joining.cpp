#include "core/import/joining.h"

#include "core/base/files.h"
#include "core/import/placing.h"
#include "core/languages/outlining.h"
#include "core/mutation/fingerprints.h"

namespace mutalens {
namespace {

/// The last that starts on or before the line, if it reaches that far.
int methodOnLine(const SourceFile& file, const LineIndex& lines, int line)
{
    const auto after = std::ranges::upper_bound(file.methods, line, {}, &Method::line);
    return after != file.methods.begin() && line <= lines.lineAt(std::prev(after)->span.end - 1)
               ? static_cast<int>(after - file.methods.begin()) - 1
               : -1;
}

/// Tools number their mutants differently from run to run, so ids go by this order and not by the report's.
void sortMutants(SourceFile& file, const std::vector<Lead>& leads)
{
    std::vector<size_t> order(file.mutants.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](size_t index) {
        const Mutant& mutant = file.mutants[index];
        return std::tuple<int, int, int, int, const QString&, const QString&, const QByteArray&>(
            mutant.line, mutant.span.begin, -mutant.span.end, leads[index].start.column,
            mutant.line > 0 ? mutant.operatorName : mutant.symbol, mutant.line > 0 ? mutant.description : mutant.symbol,
            mutant.replacement);
    });
    std::vector<Mutant> sorted;
    sorted.reserve(order.size());
    for (const size_t index : order)
        sorted.push_back(std::move(file.mutants[index]));
    file.mutants = std::move(sorted);
}

/// Without what a formatter may change in the code that a replacement repeats.
QByteArray variantOf(const Mutant& mutant)
{
    QByteArray variant = mutant.precision == Mutant::Precision::Edit ? mutant.replacement : mutant.description.toUtf8();
    return variant.removeIf([](char byte) { return QByteArrayView(" \t\r\n(),;").contains(byte); }).replace('\'', '"');
}

void identify(SourceFile& file, const Outline& outline, const LineIndex& lines)
{
    Fingerprints fingerprints(file, outline);
    QSet<QString> symbols;
    for (Mutant& mutant : file.mutants) {
        Span span = mutant.span;
        if (mutant.hasSpan()) {
            mutant.method = outline.methodAround(span);
        } else if (mutant.line > 0) {
            mutant.method = methodOnLine(file, lines, mutant.line);
            span = lines.codeSpan(std::min(mutant.line, lines.lineCount()));
            // The line can hold more than the method, or a brace that closes it.
            if (mutant.method >= 0)
                span = {std::max(span.begin, file.methods[mutant.method].span.begin),
                        std::min(span.end, file.methods[mutant.method].span.end)};
        }
        if (mutant.line > 0)
            mutant.symbol = *symbols.insert(outline.symbolAt(file, span));
        mutant.anchor = fingerprints.anchorOf({mutant.operatorName, span, {}, variantOf(mutant)});
        mutant.id = fingerprints.nextId(mutant.symbol, mutant.anchor);
    }
}

/// Without the code, a method is taken to be the same while it has the same mutants at the same distances.
void identifyBlindly(SourceFile& file)
{
    struct Sketch {
        int method = -1;
        int firstLine = 0;
        int mutants = 0;
        QByteArray changes;
        quint64 code = 0;
    };
    QHash<QString, Sketch> sketches;
    for (Mutant& mutant : file.mutants) {
        Sketch& sketch = sketches[mutant.symbol];
        if (sketch.mutants == 0) {
            sketch.firstLine = mutant.line;
            sketch.method = mutant.symbol.isEmpty() ? -1 : static_cast<int>(file.methods.size());
            if (sketch.method >= 0)
                file.methods.push_back({mutant.symbol.section(u'.', -1),
                                        mutant.symbol.section(u'.', 0, -2),
                                        Method::Kind::Unknown,
                                        {},
                                        mutant.line});
        }
        const QByteArray change = mutant.operatorName.toUtf8() + '\n' + variantOf(mutant);
        mutant.method = sketch.method;
        mutant.anchor = {.change = shortHash(change), .position = sketch.mutants++};
        sketch.changes += QByteArray::number(mutant.line - sketch.firstLine) + ':' + QByteArray::number(mutant.column)
                          + change + '\0';
    }
    for (Sketch& sketch : sketches)
        sketch.code = shortHash(sketch.changes);
    const Outline nothing;
    Fingerprints fingerprints(file, nothing);
    for (Mutant& mutant : file.mutants) {
        mutant.anchor.code = sketches[mutant.symbol].code;
        mutant.id = fingerprints.nextId(mutant.symbol, mutant.anchor);
    }
}

/// False, with the file spoilt, if too much of the report contradicts the text.
bool joinWithText(const ReportedFile& reported, SourceFile& file)
{
    const Outline outline = outlineLeniently(file);
    const LineIndex lines(file.text);
    // Inlined and generated code puts a few mutants in odd places even in the right text.
    if (placeMutants(outline, lines, reported, file) * 4 > std::ssize(file.mutants) && !file.isEmbedded)
        return false;
    sortMutants(file, reported.leads);
    if (!file.mutants.empty())
        identify(file, outline, lines);
    return true;
}

} // namespace

SourceFile joinWithSource(ReportedFile reported)
{
    SourceFile& source = reported.source;
    source.isForeign = true;
    if (const QString language = outlinedLanguageOf(source.path); !language.isEmpty() || source.language.isEmpty())
        source.language = language.isEmpty() ? source.path.section(u'.', -1).toLower() : language;
    SourceFile file = source.isEmbedded ? std::exchange(source, {}) : source;
    if (file.text.isEmpty() || !joinWithText(reported, file)) {
        file = std::move(source);
        file.text.clear();
        placeMutantsBlindly(reported.leads, file);
        sortMutants(file, reported.leads);
        identifyBlindly(file);
    }
    if (file.reportedCoverage)
        setCoverage(file, std::move(*file.reportedCoverage));
    return file;
}

SourceFile sketchOf(const ReportedFile& reported)
{
    SourceFile file = reported.source;
    file.isForeign = true;
    if (file.text.isEmpty())
        placeMutantsBlindly(reported.leads, file);
    else
        placeMutants({}, LineIndex(file.text), reported, file);
    sortMutants(file, reported.leads);
    if (file.reportedCoverage)
        setCoverage(file, std::move(*file.reportedCoverage));
    return file;
}

void setCoverage(SourceFile& file, ReportedCoverage coverage)
{
    std::vector<Statement>& counted = coverage.lines;
    std::ranges::sort(counted, {}, [](const Statement& line) { return std::pair(line.line, !line.covered); });
    counted.erase(std::ranges::unique(counted, {}, &Statement::line).begin(), counted.end());
    if (!counted.empty())
        coverage.otherLines = coverage.otherCoveredLines = 0;
    const LineIndex lines(file.text);
    for (Statement& line : counted) {
        line.method = file.lacksSource() ? -1 : methodOnLine(file, lines, line.line);
        // A method's first line can run when it is defined.
        if (line.method >= 0 && line.line == file.methods[line.method].line
            && lines.lineAt(file.methods[line.method].span.end - 1) > line.line)
            line.method = -1;
    }
    file.reportedCoverage = std::move(coverage);
}

} // namespace mutalens
