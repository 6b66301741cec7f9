#pragma once

#include "core/sandbox/descriptor.h"
#include "core/sandbox/filetree.h"

namespace mutalens {

/// A folder that tests may write to, and that can be put back as it should be.
class Mirror
{
public:
    struct Entry {
        FileStamp stamp;
        /// For a file: where its content is kept, or else the content itself.
        std::filesystem::path origin;
        QByteArray content;
    };
    using Manifest = std::map<std::string, Entry>;

    /// `spare` is for the content that a checkpoint keeps.
    Mirror(std::filesystem::path folder, std::filesystem::path spare, Manifest manifest, QStringList cacheNames);

    /// Gives one of the manifest's files another content, from now on.
    void place(const QString& path, const QByteArray& content);
    /// From now on, restore() goes back to what the folder holds now.
    void checkpoint();
    /// Drops the checkpoint and restores.
    void reset();
    /// Undoes every change. Returns a description of what it found, without paths that start with `unimportant`.
    QByteArray restore(const QString& unimportant = {});

private:
    using Listing = std::map<std::string, FileStamp>;

    /// The next test may write another file of the same size within the same second, which a cache would not notice.
    void dropCachedForms(const std::filesystem::path& file) const;
    bool mayHaveChanged();
    void list(const std::string& folder, Listing& listing);
    void watch(const std::filesystem::path& folder);
    void create(const std::string& path, const Entry& entry);
    const Manifest& wanted() const { return m_checkpoint ? *m_checkpoint : m_base; }

    std::filesystem::path m_folder;
    std::filesystem::path m_spare;
    QStringList m_cacheNames;
    Manifest m_base;
    std::optional<Manifest> m_checkpoint;
    /// inotify spares a large project a scan after every mutant. Where it runs out of watches, each restore scans.
    Descriptor m_watches;
    bool m_isWatched = false;
};

} // namespace mutalens
