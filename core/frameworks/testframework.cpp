#include "core/frameworks/testframework.h"

#include "core/frameworks/command/commandframework.h"
#include "core/frameworks/pytest/pytestframework.h"

namespace mutalens {

const TestResult* TestRun::firstFailure() const
{
    const auto found = std::ranges::find(results, TestResult::Outcome::Failed, &TestResult::outcome);
    return found == results.end() ? nullptr : &*found;
}

std::unique_ptr<TestFramework> detectFramework(const QString& root, const QString& codeFolder, const Settings& settings,
                                               const QStringList& sources)
{
    PythonEnvironment python(root, codeFolder, settings.interpreter, sources);
    if (!settings.testCommand.isEmpty())
        return std::make_unique<CommandFramework>(settings.testCommand, std::make_unique<PythonEnvironment>(python));
    return std::make_unique<PytestFramework>(python, settings.testArguments);
}

} // namespace mutalens
