#pragma once

#include "core/project/run.h"

#include <QTemporaryDir>

namespace mutalens::testing {

using Files = std::map<QString, QByteArray>;

/// A project in a temporary folder whose name has the characters that break careless quoting.
class SampleProject
{
public:
    explicit SampleProject(const Files& files = {});
    /// A copy of a folder in tests/projects.
    static SampleProject fixture(const QString& name);
    static SampleProject example();

    QString root() const { return QFileInfo(m_folder.path()).canonicalFilePath() + "/my 'pro&ject' é"; }
    void write(const QString& path, const QByteArray& content) const;
    void append(const QString& path, const QByteArray& content) const;
    QByteArray read(const QString& path) const;
    /// All files but Mutalens's own.
    Files files() const;
    /// Runs a program in the project and returns its output. Throws if it fails.
    QByteArray execute(const QString& program, const QStringList& arguments) const;

    /// The arguments have a space between them.
    QByteArray git(const QString& arguments) const;
    /// Everything, on the branch `trunk` of a repository that is made if need be.
    void commit() const;

    Result<RunState> tryRun(const RunOptions& options = {}) const;
    /// Throws if the run fails.
    RunState run(const RunOptions& options = {}) const;

private:
    QTemporaryDir m_folder;
};

/// The mutant whose change reads as `change`, on that line if one is given. Throws unless there is one.
[[gnu::no_dangling]] const Mutant& mutantOf(const SourceFile& file, const QString& change, int line = 0);
[[gnu::no_dangling]] const SourceFile& fileOf(const RunState& state, const QString& path);
/// The command lines of all processes that were started with this variable in their environment.
QStringList processesWith(const QByteArray& variable);

/// As orThrow(), but Qt Test prints the message.
template <typename T>
T valueOf(Result<T> result)
{
    if (!result)
        throw std::runtime_error(result.error().message.toStdString());
    return orThrow(std::move(result));
}

/// The error's message, or a text that no expectation contains.
template <typename T>
QString errorOf(const Result<T>& result)
{
    return result ? "(no error)" : result.error().message;
}

} // namespace mutalens::testing

#define VERIFY_CONTAINS(text, part) QVERIFY2(QString(text).contains(part), qPrintable(QString(text)))
