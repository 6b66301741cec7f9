#include "core/sandbox/filetree.h"

#include "core/base/result.h"

#include <QStandardPaths>

#include <sys/stat.h>
#include <unistd.h>

namespace fs = std::filesystem;

namespace mutalens {
namespace {

bool hasMarker(const fs::path& folder, const QStringList& markers)
{
    return std::ranges::any_of(
        markers, [&](const QString& marker) { return FileStamp::of(folder / toPath(marker)).has_value(); });
}

bool isDependencyFolder(const fs::path& path, const QString& relativePath, const FolderRules& rules)
{
    return rules.dependencyNames.contains(relativePath.section(u'/', -1)) || rules.sharedPaths.contains(relativePath)
           || hasMarker(path, rules.dependencyMarkers);
}

} // namespace

std::optional<FileStamp> FileStamp::of(const fs::path& path)
{
    struct stat status{};
    if (lstat(path.c_str(), &status) != 0)
        return std::nullopt;
    const unsigned mode = status.st_mode & 0777U;
    if (S_ISREG(status.st_mode))
        return FileStamp{Type::File, mode, status.st_size,
                         status.st_mtim.tv_sec * 1'000'000'000 + status.st_mtim.tv_nsec};
    if (S_ISLNK(status.st_mode))
        return FileStamp{.type = Type::Link, .linkTarget = fs::read_symlink(path)};
    return FileStamp{S_ISDIR(status.st_mode) ? Type::Folder : Type::Other, mode};
}

FileTree FileTree::scan(const QString& root, const FolderRules& rules, const std::stop_token& stop)
{
    FileTree tree;
    const fs::path ownCache = toPath(sandboxCacheFolder());
    const size_t prefixLength = (toPath(root) / "").native().size();
    for (fs::recursive_directory_iterator entry(toPath(root), fs::directory_options::skip_permission_denied), end;
         entry != end; ++entry) {
        throwIfStopped(stop);
        const std::string path = entry->path().native().substr(prefixLength);
        const std::optional<FileStamp> stamp = FileStamp::of(entry->path());
        if (!stamp || stamp->type == FileStamp::Type::Other
            || (stamp->type == FileStamp::Type::File && access(entry->path().c_str(), R_OK) != 0))
            continue;
        if (stamp->type == FileStamp::Type::Folder) {
            const QString relativePath = QString::fromStdString(path);
            const bool isCache = rules.cacheNames.contains(relativePath.section(u'/', -1)) || entry->path() == ownCache
                                 || hasMarker(entry->path(), rules.cacheMarkers);
            if (isCache || isDependencyFolder(entry->path(), relativePath, rules)) {
                entry.disable_recursion_pending();
                if (!isCache)
                    tree.sharedFolders << relativePath;
                continue;
            }
        }
        tree.entries.emplace(path, *stamp);
        if (tree.entries.size() > kMaxFiles) {
            failInput(
                Tr::tr("%1 holds more than %2 files, too many to copy for each worker. Open the project's own folder, "
                       "or list its data folders in `share` under [sandbox] in mutalens.toml.")
                    .arg(root, QString::number(kMaxFiles)));
        }
    }
    return tree;
}

QStringList FileTree::regularFiles() const
{
    QStringList paths;
    for (const auto& [path, stamp] : entries) {
        if (stamp.type == FileStamp::Type::File)
            paths << QString::fromStdString(path);
    }
    return paths;
}

QString sandboxCacheFolder()
{
    return QStandardPaths::writableLocation(QStandardPaths::GenericCacheLocation) + "/mutalens/sandboxes";
}

void removeTree(const fs::path& path)
{
    constexpr size_t kLongestRelativePath = 1000;
    std::error_code ignored;
    int hoisted = 0;
    // A path can be too long for any system call, so deep folders are moved up before they are entered.
    const auto remove = [&](const auto& self, const fs::path& place) -> void {
        if (fs::is_directory(fs::symlink_status(place, ignored))) {
            chmod(place.c_str(), S_IRWXU);
            if (place.native().size() > path.native().size() + kLongestRelativePath) {
                fs::rename(place, path / (".deep-" + std::to_string(hoisted++)), ignored);
                return;
            }
            for (fs::directory_iterator entry(place, ignored), end; entry != end; entry.increment(ignored))
                self(self, entry->path());
        }
        fs::remove(place, ignored);
    };
    for (int before = -1; std::exchange(before, hoisted) != hoisted;)
        remove(remove, path);
}

} // namespace mutalens
