#include "core/marks/markfile.h"

#include "core/base/configfile.h"
#include "core/base/files.h"
#include "core/base/pathpattern.h"
#include "core/base/result.h"

#include <QDir>

namespace mutalens {
namespace {

constexpr QLatin1String kMarkFormat("1");
constexpr qint64 kLargestMarkFile = 64 << 10;

QString hexOf(quint64 hash)
{
    return QString::number(hash, 16).rightJustified(16, u'0');
}

QString shownName(const QString& fileName)
{
    return kMarksFolder + u'/' + fileName;
}

/// A link in a project that someone else made could lead to any of the user's files.
QString marksFolderOf(const QString& root)
{
    QString folder = root + u'/' + kMarksFolder;
    for (const QString& path : {QFileInfo(folder).path(), folder}) {
        if (const QFileInfo info(path); info.isSymLink() || (info.exists() && !info.isDir()))
            failInput(Tr::tr("%1 is no plain folder, so marks cannot be kept there. Replace it by one.").arg(path));
    }
    return folder;
}

std::optional<QByteArray> contentOf(const QFileInfo& file)
{
    if (file.isSymLink() || (file.exists() && (!file.isFile() || file.size() > kLargestMarkFile))) {
        failInput(Tr::tr("%1: a mark is a plain file of at most %2 KB.")
                      .arg(shownName(file.fileName()), QString::number(kLargestMarkFile >> 10)));
    }
    return file.exists() ? std::optional(readFile(file.filePath())) : std::nullopt;
}

} // namespace

Mark parseMark(const QString& fileName, const QByteArray& content)
{
    static const QRegularExpression anchorPattern(
        R"(^([[:xdigit:]]{16}) ([[:xdigit:]]{16}) ([[:xdigit:]]{16}) (\d{1,9}) (\d{1,9})/(\d{1,9})/(\d{1,9})/(\d{1,9})$)");
    if (content.startsWith("<<<<<<<") || content.contains("\n<<<<<<<"))
        failInput(Tr::tr("%1 has a merge conflict, since two branches marked this mutant. Keep one side of it.")
                      .arg(shownName(fileName)));
    const ConfigFile file = ConfigFile::fromToml(shownName(fileName), content);
    const auto text = [&](const char* key) { return file.values(key).value(0); };
    const auto require = [&](bool holds, const char* key) {
        if (!holds) {
            failInput(Tr::tr("%1: “%2” is missing or wrong. Restore the file from git, or delete it.")
                          .arg(shownName(fileName), key));
        }
    };
    require(!text("format").isEmpty(), "format");
    if (text("format") != kMarkFormat) {
        failInput(Tr::tr("%1 has format %2, and this Mutalens reads format %3. Upgrade Mutalens.")
                      .arg(shownName(fileName), text("format"), kMarkFormat));
    }
    const std::optional<Mark::Kind> kind = parseMarkKind(text("mark"));
    const QRegularExpressionMatch anchor = anchorPattern.match(text("mutant.anchor").simplified());
    const auto hash = [&](int group) { return anchor.captured(group).toULongLong(nullptr, 16); };
    const auto number = [&](int group) { return anchor.captured(group).toInt(); };
    Mark mark{.kind = kind.value_or(Mark::Kind::NeedsTest),
              .reason = text("reason").trimmed(),
              .author = text("author"),
              .date = QDateTime::fromString(text("date"), Qt::ISODate),
              .id = text("mutant.id"),
              .path = cleanRelativePath(text("mutant.path")),
              .symbol = text("mutant.symbol"),
              .change = text("mutant.change"),
              .line = text("mutant.line"),
              .anchor = {hash(1), hash(2), hash(3), number(4)},
              .copies = {number(5), number(6), number(7), number(8)},
              .fileName = fileName,
              .fileContent = content};
    require(kind.has_value(), "mark");
    require(kind == Mark::Kind::NeedsTest || !mark.reason.isEmpty(), "reason");
    require(mark.date.isValid(), "date");
    require(!mark.id.isEmpty(), "id");
    require(!mark.path.isEmpty(), "path");
    require(anchor.hasMatch() && mark.copies.index < mark.copies.inSymbol, "anchor");
    return mark;
}

Mark withFile(Mark mark)
{
    const auto entry = [](const char* key, const QString& value) -> QByteArray {
        return key + (" = " + tomlString(value) + '\n');
    };
    const auto [index, inSymbol, inFile, withSymbol] = mark.copies;
    const QString anchor = QString("%1 %2 %3 %4 %5/%6/%7/%8")
                               .arg(hexOf(mark.anchor.code), hexOf(mark.anchor.change), hexOf(mark.anchor.context))
                               .arg(mark.anchor.position)
                               .arg(index)
                               .arg(inSymbol)
                               .arg(inFile)
                               .arg(withSymbol);
    // After an edit, an id can pass to another mutant, whose mark must not take this one's file.
    mark.fileName = mark.id + u'-' + hexOf(mark.anchor.code).left(6) + ".toml";
    mark.fileContent = entry("format", kMarkFormat) + entry("mark", markName(mark.kind)) + entry("reason", mark.reason)
                       + entry("author", mark.author) + entry("date", mark.date.toUTC().toString(Qt::ISODate))
                       + "\n[mutant]\n" + entry("id", mark.id) + entry("path", mark.path) + entry("symbol", mark.symbol)
                       + entry("line", mark.line) + entry("change", mark.change) + entry("anchor", anchor);
    return mark;
}

bool areSame(const MarkFiles& left, const MarkFiles& right)
{
    return left.damaged == right.damaged
           && std::ranges::equal(left.marks, right.marks, [](const auto& one, const auto& other) {
                  return one.first == other.first && one.second->fileContent == other.second->fileContent;
              });
}

MarkFiles readMarks(const QString& root)
{
    MarkFiles found;
    const Result<QString> folder = attempt([&] { return marksFolderOf(root); });
    if (!folder)
        return {.damaged = {folder.error().message}};
    for (const QFileInfo& file : QDir(*folder).entryInfoList({"*.toml"}, QDir::Files | QDir::System, QDir::Name)) {
        const Result<void> result = attempt([&] {
            if (const std::optional<QByteArray> content = contentOf(file))
                found.marks[file.fileName()] = std::make_shared<Mark>(parseMark(file.fileName(), *content));
        });
        if (!result)
            found.damaged << result.error().message;
    }
    return found;
}

MarkChange MarkChange::reversed() const
{
    MarkChange reverse = *this;
    for (auto& [name, entry] : reverse.files)
        std::swap(entry.before, entry.after);
    return reverse;
}

void MarkChange::applyTo(MarkFiles& marks) const
{
    for (const auto& [name, entry] : files) {
        if (entry.after)
            marks.marks[name] = entry.after;
        else
            marks.marks.erase(name);
    }
}

void MarkChange::write(const QString& root) const
{
    const QDir folder(marksFolderOf(root));
    for (const auto& [name, entry] : files) {
        if (contentOf(QFileInfo(folder, name))
            != (entry.before ? std::optional(entry.before->fileContent) : std::nullopt)) {
            failInput(
                Tr::tr("%1 is damaged or was just changed by someone else, so it is left as it is. Look at it, then "
                       "decide again.")
                    .arg(shownName(name)));
        }
    }
    // Whatever interrupts this, a mark that is being replaced is still in one of its two files.
    for (const auto& [name, entry] : files) {
        if (entry.after) {
            makeFolder(folder.path());
            writeFileAtomically(folder.filePath(name), entry.after->fileContent);
        }
    }
    for (const auto& [name, entry] : files) {
        if (QFile file(folder.filePath(name)); !entry.after && !file.remove())
            failInput(Tr::tr("Cannot delete %1: %2.").arg(file.fileName(), file.errorString()));
    }
}

} // namespace mutalens
