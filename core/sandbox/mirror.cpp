#include "core/sandbox/mirror.h"

#include "core/base/files.h"

#include <QDateTime>

#include <fcntl.h>
#include <sys/inotify.h>
#include <sys/stat.h>

#include <fstream>
#include <ranges>

namespace fs = std::filesystem;

namespace mutalens {
namespace {

constexpr qint64 kNanosecondsPerSecond = 1'000'000'000;
constexpr qint64 kLargestComparedFile = 16 << 20;

/// Build tools must find a placed file newer than what they made of it, and caches that go by whole seconds and size,
/// as Python's bytecode does, must tell it from every earlier content.
qint64 modificationTimeAfter(qint64 earlier)
{
    return (std::max(earlier / kNanosecondsPerSecond, QDateTime::currentSecsSinceEpoch()) + 1) * kNanosecondsPerSecond;
}

} // namespace

Mirror::Mirror(fs::path folder, fs::path spare, Manifest manifest, QStringList cacheNames)
    : m_folder(std::move(folder)), m_spare(std::move(spare)), m_cacheNames(std::move(cacheNames)),
      m_base(std::move(manifest)), m_watches(inotify_init1(IN_NONBLOCK | IN_CLOEXEC))
{
    fs::create_directories(m_folder);
    for (auto& [path, entry] : m_base) {
        if (entry.stamp.type == FileStamp::Type::Folder)
            entry.stamp.mode |= S_IRWXU;
    }
    restore();
}

void Mirror::place(const QString& path, const QByteArray& content)
{
    if (m_checkpoint)
        reset();
    Entry& entry = m_base.at(path.toStdString());
    entry.origin.clear();
    entry.content = content;
    entry.stamp.size = content.size();
    entry.stamp.modified = modificationTimeAfter(entry.stamp.modified);
    // Restoring first means that no test can have left a link on the way to the file.
    if (mayHaveChanged()) {
        m_isWatched = false;
        restore();
        return;
    }
    create(path.toStdString(), entry);
    mayHaveChanged();
}

void Mirror::checkpoint()
{
    removeTree(m_spare);
    fs::create_directories(m_spare);
    Listing listing;
    list({}, listing);
    Manifest manifest;
    for (const auto& [path, stamp] : listing) {
        const auto known = m_base.find(path);
        Entry entry = known != m_base.end() && known->second.stamp == stamp ? known->second : Entry{stamp};
        if (stamp.type == FileStamp::Type::File && entry.origin.empty() && entry.content.isNull()) {
            entry.origin = m_spare / std::to_string(manifest.size());
            fs::copy_file(m_folder / path, entry.origin);
        }
        manifest.emplace(path, entry);
    }
    m_checkpoint = std::move(manifest);
    mayHaveChanged();
}

void Mirror::reset()
{
    m_checkpoint.reset();
    m_isWatched = false;
    restore();
}

QByteArray Mirror::restore(const QString& unimportant)
{
    if (!mayHaveChanged())
        return {};
    m_isWatched = true;
    Listing listing;
    list({}, listing);

    QByteArray changes;
    const auto note = [&](const std::string& path, const FileStamp* stamp) {
        if (!unimportant.isEmpty() && path.starts_with(unimportant.toStdString()))
            return;
        changes += QByteArray::fromStdString(path) + (stamp ? ' ' + QByteArray::number(stamp->size) : " gone");
        if (stamp && stamp->type == FileStamp::Type::File && stamp->size <= kLargestComparedFile
            && (stamp->mode & S_IRUSR) != 0)
            changes += contentHash(readFile(QString::fromStdString(m_folder / path)));
    };
    for (const auto& [path, stamp] : std::views::reverse(listing)) {
        const auto entry = wanted().find(path);
        if (entry != wanted().end() && entry->second.stamp == stamp)
            continue;
        note(path, &stamp);
        if (stamp.type == FileStamp::Type::File)
            dropCachedForms(m_folder / path);
        // A file is rewritten in place, since a paused test process may hold it open.
        if (entry == wanted().end() || entry->second.stamp.type != stamp.type || stamp.type == FileStamp::Type::Link)
            removeTree(m_folder / path);
    }
    for (const auto& [path, entry] : wanted()) {
        const auto found = listing.find(path);
        if (found == listing.end() && !listing.empty())
            note(path, nullptr);
        if (found == listing.end() || found->second != entry.stamp)
            create(path, entry);
    }
    mayHaveChanged();
    return changes;
}

void Mirror::dropCachedForms(const fs::path& file) const
{
    std::error_code absent;
    for (const QString& cache : m_cacheNames) {
        const fs::path folder = file.parent_path() / toPath(cache);
        if (!fs::is_directory(fs::symlink_status(folder, absent)))
            continue;
        for (fs::directory_iterator entry(folder, absent), end; entry != end; entry.increment(absent)) {
            if (entry->path().filename().native().starts_with(file.stem().native() + '.'))
                removeTree(entry->path());
        }
    }
}

bool Mirror::mayHaveChanged()
{
    bool hadEvents = false;
    for (std::array<char, 4096> events{}; read(m_watches.get(), events.data(), events.size()) > 0;)
        hadEvents = true;
    return hadEvents || !m_isWatched;
}

void Mirror::list(const std::string& folder, Listing& listing)
{
    const fs::path location = m_folder / folder;
    if (access(location.c_str(), R_OK | W_OK | X_OK) != 0)
        chmod(location.c_str(), S_IRWXU);
    watch(location);
    for (const fs::directory_entry& child : fs::directory_iterator(location)) {
        const std::string name = child.path().filename();
        const std::optional<FileStamp> stamp = FileStamp::of(child.path());
        const bool isFolder = stamp && stamp->type == FileStamp::Type::Folder;
        if (!stamp || (isFolder && m_cacheNames.contains(QString::fromStdString(name))))
            continue;
        const std::string path = fs::path(folder) / name;
        listing.emplace(path, *stamp);
        if (isFolder)
            list(path, listing);
    }
}

void Mirror::watch(const fs::path& folder)
{
    if (inotify_add_watch(m_watches.get(), folder.c_str(),
                          IN_MODIFY | IN_ATTRIB | IN_CLOSE_WRITE | IN_CREATE | IN_DELETE | IN_MOVE)
        < 0)
        m_isWatched = false;
}

void Mirror::create(const std::string& path, const Entry& entry)
{
    const fs::path location = m_folder / path;
    if (entry.stamp.type == FileStamp::Type::Link) {
        fs::create_symlink(entry.stamp.linkTarget, location);
        return;
    }
    if (entry.stamp.type == FileStamp::Type::Folder) {
        fs::create_directory(location);
        watch(location);
    } else if (entry.stamp.type == FileStamp::Type::File) {
        chmod(location.c_str(), S_IRUSR | S_IWUSR);
        if (entry.origin.empty()) {
            std::ofstream file;
            file.exceptions(std::ios::failbit | std::ios::badbit);
            file.open(location, std::ios::binary);
            file.write(entry.content.constData(), entry.content.size());
            file.close();
        } else {
            fs::copy_file(entry.origin, location, fs::copy_options::overwrite_existing);
        }
        const timespec modified{entry.stamp.modified / kNanosecondsPerSecond,
                                entry.stamp.modified % kNanosecondsPerSecond};
        const std::array times{modified, modified};
        utimensat(AT_FDCWD, location.c_str(), times.data(), AT_SYMLINK_NOFOLLOW);
    }
    chmod(location.c_str(), entry.stamp.mode);
}

} // namespace mutalens
