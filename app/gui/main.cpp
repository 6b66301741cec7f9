#include "core/base/tr.h"
#include "ui/shell/mainwindow.h"

#include <QApplication>
#include <QCommandLineParser>

int main(int argc, char** argv)
{
    using namespace mutalens;
    QApplication application(argc, argv);
    QApplication::setOrganizationName("mutalens");
    QApplication::setApplicationName("Mutalens");
    QApplication::setApplicationVersion(MUTALENS_VERSION);
    QApplication::setWindowIcon(QIcon(":/icons/mutalens.svg"));
    installTranslations(application);

    QCommandLineParser parser;
    parser.setApplicationDescription(Tr::tr("A workbench for mutation testing."));
    parser.addHelpOption();
    parser.addVersionOption();
    parser.addPositionalArgument("FOLDER", Tr::tr("The project to open."), "[FOLDER]");
    parser.addPositionalArgument("REPORT", Tr::tr("Other tools' reports and coverage files."), "[REPORT...]");
    const QCommandLineOption example("example", Tr::tr("Open a copy of the bundled example."));
    parser.addOption(example);
    parser.process(application);

    MainWindow window;
    if (!parser.positionalArguments().isEmpty())
        window.open(parser.positionalArguments());
    else if (parser.isSet(example))
        window.openExample();
    else
        window.reopenProject();
    // Last, so that the loading goes on while the window is laid out.
    window.show();
    return QApplication::exec();
}
