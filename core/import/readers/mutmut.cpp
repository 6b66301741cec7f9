#include "core/import/readers/readers.h"

#include "core/base/files.h"

#include "core/import/difference.h"

#include <QFileInfo>

#include <QRegularExpression>

namespace mutalens::readers {
namespace {

constexpr QLatin1String kVariantMark("__mutmut_");

Outcome outcomeOfExitCode(JsonNode code)
{
    using enum Verdict;
    static const std::map<int, std::pair<QString, Verdict>> statuses{{0, {"survived", Survived}},
                                                                     {1, {"killed", Killed}},
                                                                     {3, {"killed", Killed}},
                                                                     {5, {"no tests", NoCoverage}},
                                                                     {33, {"no tests", NoCoverage}},
                                                                     {36, {"timeout", Timeout}},
                                                                     {-24, {"timeout", Timeout}},
                                                                     {24, {"timeout", Timeout}},
                                                                     {152, {"timeout", Timeout}},
                                                                     {255, {"timeout", Timeout}},
                                                                     {37, {"caught by type check", CompileError}},
                                                                     {34, {"skipped", Ignored}},
                                                                     {2, {"interrupted", Pending}},
                                                                     {-11, {"segfault", RuntimeError}},
                                                                     {-9, {"segfault", RuntimeError}}};
    if (!code)
        return {.rawStatus = "not checked"};
    const auto found = code.number() ? statuses.find(code.integer()) : statuses.end();
    return found == statuses.end() ? Outcome{.verdict = RuntimeError, .rawStatus = "suspicious"}
                                   : Outcome{.verdict = found->second.second, .rawStatus = found->second.first};
}

/// The variants of each function in mutmut's copy of a file, which is the only record of what it changed.
class Variants
{
public:
    explicit Variants(const QString& path)
    {
        static const QRegularExpression header(R"(^([ \t]*)(?:async +)?def +(x\S+?__mutmut_(?:\d+|orig))(?=[(\[]))",
                                               QRegularExpression::MultilineOption);
        const QFileInfo info(path);
        if (!info.isFile() || info.isSymLink() || info.size() > ReportFile::kMostBytes / 8)
            return;
        m_text = QString::fromUtf8(readFile(path)).remove(u'\r');
        Place* last = nullptr;
        for (const QRegularExpressionMatch& match : header.globalMatch(m_text)) {
            if (last)
                last->end = match.capturedStart();
            last = &(m_places[match.captured(2)] = {match.capturedEnd(), m_text.size(), match.capturedLength(1)});
        }
    }

    /// From after its name. Empty if the copy lacks it.
    QByteArray original(const QString& function)
    {
        const auto [known, isNew] = m_originals.try_emplace(function);
        if (const auto place = m_places.find(function + kVariantMark + "orig"); isNew && place != m_places.end()) {
            QStringList lines = linesAt(place->second);
            while (lines.size() > 1 && !isInside(lines.back(), place->second))
                lines.removeLast();
            known->second = lines.join(u'\n').toUtf8();
        }
        return known->second;
    }

    /// Other code follows a function's last variant. It starts where a line is no deeper than the `def`, unless the
    /// original has that line too, in a string or a signature.
    QByteArray variant(const QString& name, const QByteArray& original) const
    {
        const auto place = m_places.find(name);
        if (place == m_places.end())
            return {};
        QStringList lines = linesAt(place->second);
        lines.erase(std::find_if(lines.begin() + 1, lines.end(),
                                 [&](const QString& line) {
                                     return !line.trimmed().isEmpty() && !isInside(line, place->second)
                                            && !line.trimmed().startsWith(u')')
                                            && !original.contains('\n' + line.toUtf8() + '\n');
                                 }),
                    lines.end());
        while (lines.size() > 1 && !isInside(lines.back(), place->second))
            lines.removeLast();
        return lines.join(u'\n').toUtf8();
    }

private:
    struct Place {
        qsizetype begin = 0;
        qsizetype end = 0;
        qsizetype indent = 0;
    };

    QStringList linesAt(Place place) const { return m_text.sliced(place.begin, place.end - place.begin).split(u'\n'); }
    static bool isInside(const QString& line, Place place)
    {
        const QStringView code = QStringView(line).trimmed();
        return !code.isEmpty() && code.begin() - line.constData() > place.indent;
    }

    QString m_text;
    std::map<QString, Place> m_places;
    std::map<QString, QByteArray> m_originals;
};

/// The file's place under `mutants/` is the best record of its path, and its module's name the next.
QString sourcePathOf(const QString& copy, const QString& mutantName)
{
    const QString absolute = QFileInfo(copy).absoluteFilePath();
    QString module = mutantName.section(u'.', 0, -2).replace(u'.', u'/');
    module += absolute.endsWith("/__init__.py") && !module.endsWith("/__init__") ? "/__init__.py" : ".py";
    const qsizetype folder = absolute.chopped(absolute.endsWith(module) ? module.size() : 0).lastIndexOf("/mutants/");
    return folder < 0 ? module : absolute.mid(folder).section(u'/', 2);
}

} // namespace

void readMutmut(const JsonReport& json, ToolReport& report)
{
    const QString& path = json.file().path;
    const QString copy = path.endsWith(".meta") ? path.chopped(5) : QString();
    const std::vector<JsonNode::Member> codes = json.root()["exit_code_by_key"].members();
    if (codes.empty())
        return;
    Variants variants(copy);
    ReportedFile& file = report.file(sourcePathOf(copy, codes.front().key()));
    file.columns = ColumnUnit::Bytes;
    for (const JsonNode::Member& code : codes) {
        // `pkg.mod.x_function__mutmut_3`, or `pkg.mod.xǁClassǁmethod__mutmut_3`.
        const QString name = code.key().section(u'.', -1);
        const QString function = name.left(name.lastIndexOf(kVariantMark));
        Mutant mutant{.operatorName = "mutmut",
                      .symbol = function.mid(2).replace(u'ǁ', u'.'),
                      .outcome = outcomeOfExitCode(code.value),
                      .description = code.key()};
        Lead lead{.kind = Lead::Kind::InFunction, .original = variants.original(function)};
        if (const QByteArray changed = variants.variant(name, lead.original);
            !lead.original.isEmpty() && !changed.isEmpty()) {
            const Difference difference = differenceOf(lead.original, changed);
            mutant.span = difference.span;
            mutant.replacement = difference.replacement;
            lead.hasReplacement = true;
        }
        file.add(mutant, lead);
    }
}

void readMutmutTests(const JsonReport& json, ToolReport& report)
{
    for (const JsonNode::Member& function : json.root()["tests_by_mangled_function_name"].members()) {
        QList<int> tests;
        for (const JsonNode test : function.value.items())
            tests << report.test(testFileOf(test.text()), test.text().section("::", 1));
        report.testsByFunction[function.key()] = asTestList(tests);
    }
    for (const JsonNode::Member& test : json.root()["duration_by_test"].members()) {
        const int index = report.test(testFileOf(test.key()), test.key().section("::", 1));
        report.tests[index].test.seconds = test.value.number().value_or(0);
    }
}

} // namespace mutalens::readers
