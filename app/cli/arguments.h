#pragma once

#include "core/project/run.h"
#include "core/project/verify.h"

namespace mutalens {

enum class ExitCode { Done = 0, CheckFailed = 1, BadInput = 2, TestsCannotRun = 3, Interrupted = 130 };

/// Each command reads the members that its options fill.
struct Arguments {
    enum class Command { Run, Import, Report, List, Show, Mark, Marks, Verify, History, Init };

    Command command = Command::Run;
    QString folder = ".";
    RunConditions conditions;
    QStringList places;
    bool fresh = false;
    QString format = "text";
    QString output;
    std::optional<qint64> run;
    QStringList statuses;
    QStringList ids;
    std::optional<int> sample;
    QString mark;
    QString reason;
    bool isFullMatrix = false;
    QString tool;
    bool measuresOnly = false;
    QStringList files;
    Gates gates;
    std::optional<int> backfill;
    QStringList label;
    std::vector<qint64> deleted;
};

/// Prints help and usage errors itself, and then gives the code to exit with.
std::expected<Arguments, ExitCode> parseArguments(int argc, char** argv);

} // namespace mutalens
