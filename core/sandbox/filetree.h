#pragma once

#include "core/model/folderrules.h"

#include <filesystem>
#include <map>
#include <optional>
#include <stop_token>

namespace mutalens {

/// What a file, link or folder looks like from outside.
struct FileStamp {
    enum class Type { File, Folder, Link, Other };

    Type type = Type::Other;
    unsigned mode = 0;
    qint64 size = 0;
    /// Nanoseconds, for files only.
    qint64 modified = 0;
    std::string linkTarget;

    bool operator==(const FileStamp&) const = default;
    /// Follows no link.
    static std::optional<FileStamp> of(const std::filesystem::path& path);
};

/// A project's files, by relative path. A folder sorts before what it holds.
struct FileTree {
    static constexpr int kMaxFiles = 200'000;

    std::map<std::string, FileStamp> entries;
    QStringList sharedFolders;

    /// Includes what git ignores. Refuses a project with too many files to copy.
    static FileTree scan(const QString& root, const FolderRules& rules, const std::stop_token& stop = {});
    QStringList regularFiles() const;
};

/// The folder for sandboxes, in the user's cache.
QString sandboxCacheFolder();

/// Also removes what a test has made unreadable. Follows no link.
void removeTree(const std::filesystem::path& path);

inline std::filesystem::path toPath(const QString& path)
{
    return path.toStdString();
}

} // namespace mutalens
