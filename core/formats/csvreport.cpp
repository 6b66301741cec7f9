#include "core/formats/csvreport.h"

#include "core/triage/mutantview.h"

#include <QRegularExpression>

namespace mutalens {
namespace {

/// Spreadsheets refuse a longer cell.
constexpr int kLongestCell = 32'000;

QByteArray csvRow(const QStringList& cells)
{
    static const QRegularExpression formula(R"(^(\s*[-=+@＝＋－＠]|[\t\r\n']))");
    QStringList quoted;
    for (const QString& cell : cells)
        quoted << u'"' + QString((cell.contains(formula) ? "'" : "") + cell.left(kLongestCell)).replace(u'"', "\"\"")
                      + u'"';
    return quoted.join(u',').toUtf8() + "\r\n";
}

} // namespace

QByteArray writeCsvReport(const RunState& state)
{
    QByteArray text = "\xEF\xBB\xBF"
                      + csvRow({"path", "line", "column", "symbol", "operator", "original", "replacement", "verdict",
                                "out_of_date", "killed_by", "tests_reaching", "mark", "reason", "author", "marked_on",
                                "id", "description", "raw_status"});
    for (const SourceFile& file : state.files) {
        const LineIndex lines(file.text);
        for (const Mutant& mutant : file.mutants) {
            const Mark mark = mutant.marking.mark ? *mutant.marking.mark : Mark();
            text += csvRow(
                {file.path, QString::number(mutant.line),
                 QString::number(positionsOf(file, lines, mutant).first.column), mutant.symbol, mutant.operatorName,
                 QString::fromUtf8(slice(file.text, mutant.span)), QString::fromUtf8(mutant.replacement),
                 verdictName(mutant.outcome.verdict), mutant.outcome.outOfDate ? "yes" : "no", mutant.outcome.killedBy,
                 (file.isForeign ? !mutant.evidence.reachedBy.empty() : file.traced)
                     ? QString::number(mutant.evidence.reachedBy.size())
                     : QString(),
                 mutant.marking.mark ? standingName(mutant.standing()) : QString(), mark.reason, mark.author,
                 mark.date.toUTC().toString(Qt::ISODate), mutant.id, mutant.description, mutant.outcome.rawStatus});
        }
    }
    return text;
}

} // namespace mutalens
