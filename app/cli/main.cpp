#include "app/cli/arguments.h"
#include "app/cli/commands.h"
#include "app/cli/interrupt.h"

#include <QCoreApplication>

int main(int argc, char** argv)
{
    using namespace mutalens;
    const InterruptWatcher interrupt;
    QCoreApplication application(argc, argv);
    installTranslations(application);

    const std::expected<Arguments, ExitCode> arguments = parseArguments(argc, argv);
    return static_cast<int>(arguments ? execute(*arguments, interrupt.token()) : arguments.error());
}
