#include "ui/shell/editor.h"

#include "ui/shell/preferences.h"

#include <QFileInfo>
#include <QProcess>
#include <QRegularExpression>
#include <QStandardPaths>

namespace mutalens {
namespace {

struct Editor {
    const char* program = nullptr;
    const char* arguments = nullptr;
};

/// Those with a window of their own.
constexpr std::array kEditors{Editor{"code", "--goto {file}:{line}"},
                              Editor{"codium", "--goto {file}:{line}"},
                              Editor{"zed", "{file}:{line}"},
                              Editor{"subl", "{file}:{line}"},
                              Editor{"pycharm", "--line {line} {file}"},
                              Editor{"kate", "--line {line} {file}"},
                              Editor{"gedit", "+{line} {file}"},
                              Editor{"geany", "+{line} {file}"},
                              Editor{"gvim", "+{line} {file}"},
                              Editor{"emacs", "+{line} {file}"}};

bool isInstalled(const QString& program)
{
    return !QStandardPaths::findExecutable(program).isEmpty();
}

} // namespace

QString editorCommand()
{
    if (QString chosen = preferences::editorCommand(); !chosen.isEmpty())
        return chosen;
    const QString named = qEnvironmentVariable("VISUAL", qEnvironmentVariable("EDITOR"));
    for (const Editor& editor : kEditors) {
        if (QFileInfo(QProcess::splitCommand(named).value(0)).fileName() == editor.program)
            return named + u' ' + editor.arguments;
    }
    if (!named.isEmpty() && isInstalled("x-terminal-emulator"))
        return "x-terminal-emulator -e " + named + " +{line} {file}";
    const auto* const found = std::ranges::find_if(kEditors, isInstalled, &Editor::program);
    return found == kEditors.end() ? QString() : QString(found->program) + u' ' + found->arguments;
}

Result<void> openInEditor(const QString& file, int line)
{
    return attempt([&] {
        const QString command = editorCommand();
        QStringList words = QProcess::splitCommand(command.contains("{file}") ? command : command + " {file}");
        words.replaceInStrings("{line}", QString::number(line)).replaceInStrings("{file}", file);
        if (command.isEmpty())
            failInput(Tr::tr("No editor was found. Name yours under File > Choose Editor."));
        if (!QProcess::startDetached(words.front(), words.mid(1)))
            failInput(Tr::tr("Cannot start %1. Name your editor under File > Choose Editor.").arg(words.front()));
    });
}

} // namespace mutalens
