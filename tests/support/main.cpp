#include "core/base/tr.h"
#include "tests/support/registry.h"

#include <QApplication>
#include <QTemporaryDir>

#include <iostream>

namespace mutalens::testing {
namespace {

std::map<QString, std::unique_ptr<QObject> (*)()>& registry()
{
    static std::map<QString, std::unique_ptr<QObject> (*)()> classes;
    return classes;
}

/// Keeps the tests away from the user's own settings, caches and language.
void isolate(const QString& home)
{
    for (const char* name : {"XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"})
        qputenv(name, (home + u'/' + name).toUtf8());
    qputenv("XDG_RUNTIME_DIR", home.toUtf8());
    qputenv("LC_ALL", "C.UTF-8");
    qputenv("QT_QPA_PLATFORM", "offscreen");
    // Python, pytest and the other tools come from the set-up. Activate a virtual environment to test another Python.
    qputenv("PATH", qEnvironmentVariable("MUTALENS_TEST_PATH", MUTALENS_TOOLS "/bin").toUtf8() + ':' + qgetenv("PATH"));
    qunsetenv("CONDA_PREFIX");
}

} // namespace

bool registerTest(const QMetaObject& type, std::unique_ptr<QObject> (*make)())
{
    return registry().emplace(QString(type.className()).section("::", -1).toLower(), make).second;
}

} // namespace mutalens::testing

int main(int argc, char** argv)
{
    using namespace mutalens::testing;
    const QTemporaryDir home;
    isolate(home.path());
    QApplication application(argc, argv);
    mutalens::installTranslations(application);

    QStringList arguments = QApplication::arguments();
    const auto found = registry().find(arguments.value(1).toLower());
    if (found == registry().end()) {
        std::cerr << "Usage: mutalens_tests CLASS [Qt Test's options]\n";
        for (const auto& [name, make] : registry())
            std::cerr << "  " << name.toStdString() << '\n';
        return 2;
    }
    arguments.removeAt(1);
    return QTest::qExec(found->second().get(), arguments);
}
