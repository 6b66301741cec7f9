#include "core/frameworks/pytest/pytestframework.h"

#include "core/base/files.h"
#include "core/base/tr.h"
#include "core/frameworks/forksession.h"

#include <QDir>

namespace mutalens {
namespace {

class PytestSession final : public ForkSession
{
public:
    PytestSession(const PythonEnvironment& python, QStringList arguments, Sandbox& sandbox, std::stop_token stop)
        : ForkSession(sandbox, std::move(stop)), m_python(python), m_arguments(std::move(arguments))
    {
    }

protected:
    std::unique_ptr<Process> startServer() override
    {
        const QString script = sandbox().harnessFolder() + "/serve.py";
        if (!QFile::exists(script))
            extractResources(":/languages/python/shim", sandbox().harnessFolder());
        QProcessEnvironment environment = m_python.environment(sandbox().visibleRoot());
        environment.insert("MUTALENS_ORIGINAL_ROOT", sandbox().originalRoot());
        return sandbox().start(QStringList{m_python.program(), script} + m_arguments, environment);
    }

    QString describeStartFailure(const Json& event, const QString& output) const override
    {
        if (!event.is_null() && event["event"] == "missing") {
            return Tr::tr("%1 cannot import pytest. If it is Python 3.9 or later, install pytest with `%1 -m pip "
                          "install pytest`, or set `interpreter` under "
                          "[tests] in mutalens.toml to the Python that runs your tests.")
                .arg(m_python.program());
        }
        return Tr::tr("%1 could not start the tests. Mutalens needs Python 3.9 or later with pytest 7 or later.\n%2")
            .arg(m_python.program(), output);
    }

    void readOwnEvent(const Json& event, TestRun& run) const override
    {
        if (event["event"] != "modules")
            return;
        run.preloadable = event.at("preload").get<QStringList>();
        const Json& files = event.at("files");
        const QDir root(sandbox().visibleRoot());
        const QHash<QString, QString> modules = m_python.modules();
        for (auto module = modules.begin(); module != modules.end(); ++module) {
            const QString loaded = files.value(module.key().toStdString(), QString());
            if (!loaded.isEmpty() && QDir::cleanPath(root.filePath(loaded)) != root.filePath(module.value()))
                run.foreignCopies[module.value()] = loaded;
        }
    }

    QString scratchPrefix() const override { return "pytest-"; }

private:
    const PythonEnvironment& m_python;
    QStringList m_arguments;
};

} // namespace

QString PytestFramework::commandLine() const
{
    const QString program = m_python.program().isEmpty() ? "python3" : m_python.program();
    return (QStringList{program, "-m", "pytest"} + m_arguments).join(u' ');
}

std::unique_ptr<TestSession> PytestFramework::open(Sandbox& sandbox, std::stop_token stop) const
{
    return std::make_unique<PytestSession>(m_python, m_arguments, sandbox, std::move(stop));
}

} // namespace mutalens
