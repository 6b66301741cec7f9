#include "core/import/projectfiles.h"

#include "core/base/files.h"

#include <QFileInfo>

namespace mutalens {

PathMatcher ProjectFiles::matcher() const
{
    PathMatcher known;
    known.add(paths.values());
    return known;
}

QByteArray ProjectFiles::textOf(const QString& path) const
{
    constexpr qint64 kLargestSource = 64 << 20;
    const QString whole = root + u'/' + path;
    return !root.isEmpty() && paths.contains(path) && QFileInfo(whole).size() <= kLargestSource ? readFile(whole)
                                                                                                : QByteArray();
}

bool ProjectFiles::holdsFilesOf(const std::vector<ToolReport>& reports) const
{
    constexpr int kEnoughLandmarks = 500;
    const PathMatcher known = matcher();
    qsizetype files = 0;
    qsizetype found = 0;
    qsizetype sought = 0;
    qsizetype seen = 0;
    for (const ToolReport& report : reports) {
        files += std::ssize(report.files);
        for (size_t index = 0; const PathMatcher::Match& match : known.match(report.filePaths(), report.roots, {})) {
            const SourceFile& reported = report.files[index++].source;
            found += match.isFound ? 1 : 0;
            const QByteArray text = !match.isFound || sought >= kEnoughLandmarks ? QByteArray()
                                    : root.isEmpty()                             ? landmarks.value(match.path)
                                                                                 : textOf(match.path);
            for (const QByteArray& landmark : text.isEmpty() ? QByteArrayList() : landmarksOf(reported)) {
                ++sought;
                seen += text.contains(landmark) ? 1 : 0;
            }
        }
    }
    return found > 0 && 2 * found >= files && 2 * seen >= sought;
}

QByteArrayList landmarksOf(const SourceFile& reported)
{
    constexpr int kMost = 20;
    constexpr int kShortestLine = 20;
    constexpr int kLongestLine = 200;
    QByteArrayList landmarks;
    const auto add = [&](const QByteArray& text) {
        if (!text.isEmpty() && !landmarks.contains(text))
            landmarks << text;
    };
    const LineIndex lines(reported.text);
    for (int line = 1; line <= lines.lineCount() && landmarks.size() < kMost; ++line) {
        if (const Span code = lines.codeSpan(line); code.size() >= kShortestLine && code.size() <= kLongestLine)
            add(slice(reported.text, code));
    }
    for (auto mutant = reported.mutants.begin(); mutant != reported.mutants.end() && landmarks.size() < kMost;
         ++mutant) {
        if (const QByteArray name = mutant->symbol.section(u'.', -1).toUtf8(); std::ranges::all_of(name, isWordByte))
            add(name);
    }
    return landmarks;
}

} // namespace mutalens
