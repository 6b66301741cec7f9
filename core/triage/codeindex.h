#pragma once

#include "core/model/runstate.h"

#include <QCache>

#include <mutex>

namespace mutalens {

/// A stretch of a file to show beside a mutant.
struct Excerpt {
    /// With its text and outline, but no mutants.
    std::shared_ptr<const SourceFile> file;
    int line = 1;
    /// What it is about: a test's assertions, or a use of a name.
    std::vector<Span> highlights;
    /// The method around it.
    QString symbol;
    /// All of that method. Empty outside methods.
    Span extent;

    /// The line's code.
    QString text() const;
};

/// Where else the source speaks of what a mutant changes. Names are compared, and no types.
struct References {
    static constexpr int kMost = 30;

    /// Unset outside methods.
    std::optional<QString> method;
    std::vector<Excerpt> callers;
    /// What the changed value is assigned to, or empty.
    QString name;
    std::vector<Excerpt> uses;
};

/// Looks things up in a state's source and in the tests on disk. It parses on demand, and any thread may use it.
class CodeIndex
{
public:
    CodeIndex(QString root, const RunState& state);
    ~CodeIndex();

    References referencesOf(int file, Span span) const;
    /// The test as it is on disk now. Throws if its file cannot be shown.
    Excerpt findTest(const QString& name) const;

private:
    struct Parsed;
    using Wanted = std::function<bool(const Parsed&, Span)>;

    std::shared_ptr<const Parsed> parse(const QString& path, const QByteArray& text) const;
    std::shared_ptr<const Parsed> parseFromDisk(const QString& path) const;
    /// In `first`, and unless `isLocal` in the other files too.
    std::vector<Excerpt> findWord(const QByteArray& word, int first, bool isLocal, const Wanted& wanted) const;

    QString m_root;
    std::vector<std::pair<QString, QByteArray>> m_sources;
    mutable std::mutex m_mutex;
    mutable QCache<QString, std::shared_ptr<const Parsed>> m_parsed;
};

} // namespace mutalens
