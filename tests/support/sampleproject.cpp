#include "tests/support/sampleproject.h"

#include "core/base/files.h"
#include "core/triage/mutantview.h"

#include <QDirIterator>
#include <QProcess>

namespace mutalens::testing {
namespace {

Files filesBelow(const QString& folder)
{
    Files files;
    for (QDirIterator entries(folder, QDir::Files | QDir::Hidden, QDirIterator::Subdirectories); entries.hasNext();) {
        const QString path = entries.next().mid(folder.size() + 1);
        if (!path.startsWith(".mutalens/"))
            files[path] = readFile(entries.filePath());
    }
    return files;
}

} // namespace

SampleProject::SampleProject(const Files& files)
{
    makeFolder(root());
    for (const auto& [path, content] : files)
        write(path, content);
}

SampleProject SampleProject::fixture(const QString& name)
{
    return SampleProject(filesBelow(MUTALENS_FIXTURES "/" + name));
}

SampleProject SampleProject::example()
{
    return SampleProject(filesBelow(":/examples/shop"));
}

void SampleProject::write(const QString& path, const QByteArray& content) const
{
    makeFolder(QFileInfo(root() + u'/' + path).path());
    writeFileAtomically(root() + u'/' + path, content);
}

void SampleProject::append(const QString& path, const QByteArray& content) const
{
    write(path, read(path) + content);
}

QByteArray SampleProject::read(const QString& path) const
{
    return readFile(root() + u'/' + path);
}

Files SampleProject::files() const
{
    return filesBelow(root());
}

QByteArray SampleProject::execute(const QString& program, const QStringList& arguments) const
{
    QProcess process;
    process.setWorkingDirectory(root());
    process.start(program, arguments);
    if (!process.waitForFinished(-1) || process.exitCode() != 0)
        throw std::runtime_error(program.toStdString() + " failed: " + process.readAllStandardError().toStdString());
    return process.readAllStandardOutput();
}

QByteArray SampleProject::git(const QString& arguments) const
{
    return execute("git", QString("-c user.name=Test -c user.email=test@example.org " + arguments).split(u' '));
}

void SampleProject::commit() const
{
    git("init -q -b trunk");
    git("add .");
    git("commit -qm Change");
}

Result<RunState> SampleProject::tryRun(const RunOptions& options) const
{
    RunObserver unobserved;
    return runProject(root(), options, unobserved);
}

RunState SampleProject::run(const RunOptions& options) const
{
    return valueOf(tryRun(options));
}

const Mutant& mutantOf(const SourceFile& file, const QString& change, int line)
{
    const auto found = std::ranges::find_if(file.mutants, [&](const Mutant& mutant) {
        return (line == 0 || mutant.line == line) && changeText(file, mutant) == change;
    });
    if (found == file.mutants.end())
        throw std::runtime_error(
            QString("%1:%2 has no mutant “%3”").arg(file.path, QString::number(line), change).toStdString());
    return *found;
}

const SourceFile& fileOf(const RunState& state, const QString& path)
{
    const auto found = std::ranges::find(state.files, path, &SourceFile::path);
    if (found == state.files.end())
        throw std::runtime_error(path.toStdString() + " is no source file");
    return *found;
}

QStringList processesWith(const QByteArray& variable)
{
    QStringList commands;
    for (const QString& process : QDir("/proc").entryList({"[0-9]*"})) {
        const auto read = [&](const char* name) {
            return attempt([&] { return readFile("/proc/" + process + name); }).value_or(QByteArray());
        };
        if (read("/environ").split('\0').contains(variable))
            commands << QString::fromUtf8(read("/cmdline").replace('\0', ' '));
    }
    return commands;
}

} // namespace mutalens::testing
