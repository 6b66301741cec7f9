#include "core/project/lookup.h"

#include "core/base/files.h"
#include "core/base/pathpattern.h"
#include "core/base/result.h"

#include <QDir>

namespace mutalens {
namespace {

struct Place {
    QString path;
    int firstLine = 0;
    int lastLine = std::numeric_limits<int>::max();
};

Place parsePlace(const RunState& state, const QString& root, const QString& text)
{
    static const QRegularExpression lines(R"(^(.*?):(\d{1,9})(?:-(\d{1,9})|:\d+:?)?$)");
    const QRegularExpressionMatch match = lines.match(text.trimmed());
    Place place{cleanRelativePath(match.hasMatch() ? match.captured(1) : text)};
    if (QDir::isAbsolutePath(place.path))
        place.path = cleanRelativePath(QDir(root).relativeFilePath(QFileInfo(place.path).canonicalFilePath()));
    if (match.hasMatch()) {
        place.firstLine = match.captured(2).toInt();
        place.lastLine = match.captured(match.lastCapturedIndex()).toInt();
    }
    if ((match.hasMatch() && place.firstLine < 1) || place.lastLine < place.firstLine)
        failInput(
            Tr::tr("“%1” has no line in its range. Lines count from 1, and the smaller number comes first.").arg(text));

    const auto fileAt = [&](auto normalise) {
        return std::ranges::find_if(
            state.files, [&](const SourceFile& file) { return isWithin(normalise(file.path), normalise(place.path)); });
    };
    if (const auto file = fileAt(std::identity()); file != state.files.end()) {
        if (const int lineCount = LineIndex(file->text).lineCount();
            file->path == place.path && !file->lacksSource() && place.firstLine > lineCount)
            failInput(Tr::tr("“%1” lies past the end of the file, which is on line %2.")
                          .arg(text, QString::number(lineCount)));
        return place;
    }
    if (const auto other = fileAt([](const QString& path) { return path.toLower(); }); other != state.files.end())
        failInput(
            Tr::tr("“%1” differs in letter case from %2. Correct it.").arg(text, other->path.left(place.path.size())));
    if (state.files.empty())
        failInput(Tr::tr("“%1” is not among the source files, of which this run has none.").arg(text));
    const auto similar = std::ranges::find_if(
        state.files, [&](const SourceFile& file) { return file.path.endsWith(u'/' + place.path); });
    failInput(
        Tr::tr("“%1” is not among the source files. Give PATH or PATH:FROM-TO relative to the project, such as %2.")
            .arg(text, (similar == state.files.end() ? state.files.front() : *similar).path));
}

} // namespace

MutantRef findMutant(const RunState& state, const QString& id)
{
    const std::vector<MutantRef> found = state.select([&](const SourceFile&, const Mutant& mutant) {
        return !id.isEmpty() && mutant.id.startsWith(id, Qt::CaseInsensitive);
    });
    if (found.empty())
        failInput(Tr::tr("No mutant has the id “%1”. `mutalens list` shows the ids.").arg(id));
    if (found.size() > 1)
        failInput(Tr::tr("Several mutants have an id that starts with “%1”. Give more of it.").arg(id));
    return found.front();
}

std::vector<MutantRef> findMutantsAt(const RunState& state, const QString& root, const QStringList& places)
{
    std::vector<Place> parsed;
    for (const QString& text : places)
        parsed.push_back(parsePlace(state, root, text));
    return state.select([&](const SourceFile& file, const Mutant& mutant) {
        return parsed.empty() || std::ranges::any_of(parsed, [&](const Place& place) {
                   return place.firstLine <= mutant.line && mutant.line <= place.lastLine
                          && isWithin(file.path, place.path);
               });
    });
}

} // namespace mutalens
