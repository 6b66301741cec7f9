#include "core/languages/python/pythonenvironment.h"

#include "core/base/files.h"
#include "core/base/tr.h"

#include <QCryptographicHash>
#include <QDir>
#include <QStandardPaths>

namespace mutalens {
namespace {

QStringList subfolders(const QString& folder, const QString& pattern = "*")
{
    QStringList paths;
    for (const QFileInfo& entry :
         QDir(folder).entryInfoList({pattern}, QDir::Dirs | QDir::Hidden | QDir::NoDotAndDotDot))
        paths << entry.filePath();
    return paths;
}

/// Poetry and Pipenv name an environment after a hash of the project's path.
QString pathDigest(const QString& path)
{
    const QByteArray digest = QCryptographicHash::hash(path.toUtf8(), QCryptographicHash::Sha256);
    return QString::fromLatin1(digest.toBase64(QByteArray::Base64UrlEncoding).left(8));
}

QStringList environmentFolders(const QString& root)
{
    QStringList folders{root + "/.venv", root + "/venv"};
    folders << subfolders(root) << root + "/.pixi/envs/default";
    const auto isEnvironment = [](const QString& folder) {
        return QFile::exists(folder + "/pyvenv.cfg") || QFile::exists(folder + "/conda-meta");
    };
    folders.removeIf(std::not_fn(isEnvironment));
    folders << qEnvironmentVariable("VIRTUAL_ENV");
    folders << subfolders(QStandardPaths::writableLocation(QStandardPaths::GenericCacheLocation)
                              + "/pypoetry/virtualenvs",
                          "*-" + pathDigest(root) + "-py*");
    folders << subfolders(QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/virtualenvs",
                          "*-" + pathDigest(root + "/Pipfile"));
    folders << qEnvironmentVariable("CONDA_PREFIX");
    folders.removeAll(QString());
    return folders;
}

} // namespace

PythonEnvironment::PythonEnvironment(QString root, QString codeFolder, QString chosen, QStringList sources)
    : m_root(std::move(root)), m_codeFolder(std::move(codeFolder)), m_chosen(std::move(chosen)),
      m_sources(std::move(sources)),
      m_program(m_chosen.isEmpty() ? candidates().value(0) : findChosenProgram(m_root, m_chosen, "python"))
{
}

QStringList PythonEnvironment::candidates() const
{
    QStringList programs;
    for (const QString& folder : environmentFolders(m_root))
        programs << folder + "/bin/python";
    programs << QStandardPaths::findExecutable("python3") << QStandardPaths::findExecutable("python")
             << QStandardPaths::findExecutable("python3", {"/usr/bin"});
    // A link to an interpreter that has gone stays in the list, so that it is reported and not passed over.
    programs.removeIf(
        [](const QString& path) { return !QFileInfo(path).isExecutable() && !QFileInfo(path).isSymLink(); });
    programs.removeDuplicates();
    return programs;
}

QString PythonEnvironment::problem() const
{
    if (m_program.isEmpty() && !m_chosen.isEmpty()) {
        return Tr::
            tr("The Python interpreter “%1” does not exist or cannot be run. Correct `interpreter` under [tests] in "
               "mutalens.toml, or choose another one.")
                .arg(m_chosen);
    }
    if (m_program.isEmpty()) {
        return Tr::tr(
            "No Python interpreter was found in a virtual environment of the project or on PATH. Create one with "
            "`python3 -m venv .venv`, or set `interpreter` under [tests] in mutalens.toml.");
    }
    if (!QFileInfo(m_program).isExecutable()) {
        return Tr::tr(
                   "The Python interpreter %1 links to %2, which does not exist. Create the virtual environment again.")
            .arg(m_program, QFileInfo(m_program).symLinkTarget());
    }
    return {};
}

QStringList PythonEnvironment::neededPaths() const
{
    QStringList paths{m_program};
    paths << qEnvironmentVariable("PYTHONPATH").split(u':', Qt::SkipEmptyParts);
    for (const QString& library : subfolders(QFileInfo(m_program).path() + "/../lib", "python*")) {
        for (const QFileInfo& file :
             QDir(library + "/site-packages").entryInfoList({"*.pth"}, QDir::Files | QDir::Readable))
            paths << QString::fromUtf8(readFile(file.filePath())).split(u'\n').filter(QRegularExpression("^/"));
    }
    return paths;
}

QProcessEnvironment PythonEnvironment::environment(const QString& root) const
{
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    QStringList importPath;
    for (const QString& folder : importRoots())
        importPath << QDir::cleanPath(root + u'/' + folder);
    for (const QString& entry : environment.value("PYTHONPATH").split(u':', Qt::SkipEmptyParts))
        importPath << (isWithin(entry, m_root) ? root + entry.mid(m_root.size()) : entry);
    environment.insert("PYTHONPATH", importPath.join(u':'));
    environment.insert("PATH", QFileInfo(m_program).path() + u':' + environment.value("PATH"));
    // The same order of sets, and so the same tests and steps, in every worker.
    environment.insert("PYTHONHASHSEED", environment.value("PYTHONHASHSEED", "0"));
    for (const char* name : {"PYTHONDONTWRITEBYTECODE", "PYTHONPYCACHEPREFIX", "PYTHONSAFEPATH", "PYTEST_CURRENT_TEST"})
        environment.remove(name);
    return environment;
}

QString PythonEnvironment::packageRoot(const QString& source) const
{
    const auto isPackage = [&](const QString& folder) {
        return QFile::exists(m_codeFolder + u'/' + folder + "/__init__.py");
    };
    const QStringList parts = source.split(u'/');
    for (int depth = 1; depth < parts.size(); ++depth) {
        QString folder = parts.first(depth).join(u'/');
        if (isPackage(folder))
            return parts.first(depth - 1).join(u'/');
        if (parts[depth - 1] == "src")
            return folder;
    }
    return {};
}

QStringList PythonEnvironment::importRoots() const
{
    static const QRegularExpression conventional("^(|lib|python|(.*/)?src)$");
    QStringList roots;
    for (const QString& source : m_sources) {
        if (const QString root = packageRoot(source); root.contains(conventional) && !roots.contains(root))
            roots << root;
    }
    return roots;
}

QHash<QString, QString> PythonEnvironment::modules() const
{
    QHash<QString, QString> modules;
    for (const QString& source : m_sources) {
        const QString root = packageRoot(source);
        QString name = source.mid(root.isEmpty() ? 0 : root.size() + 1).chopped(3).replace(u'/', u'.');
        if (name.endsWith(".__init__"))
            name.chop(9);
        modules.insert(name, source);
    }
    return modules;
}

} // namespace mutalens
