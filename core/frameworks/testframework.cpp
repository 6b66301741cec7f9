#include "core/frameworks/testframework.h"

#include "core/frameworks/command/commandframework.h"
#include "core/frameworks/node/nodeframework.h"
#include "core/frameworks/pytest/pytestframework.h"
#include "core/languages/javascript/javascriptpack.h"

namespace mutalens {

const TestResult* TestRun::firstFailure() const
{
    const auto found = std::ranges::find(results, TestResult::Outcome::Failed, &TestResult::outcome);
    return found == results.end() ? nullptr : &*found;
}

std::unique_ptr<TestFramework> detectFramework(const QString& root, const QString& codeFolder, const Settings& settings,
                                               const QStringList& sources, const QStringList& otherCode)
{
    if (JavaScriptPack().handles((sources + otherCode).value(0))) {
        const NodeEnvironment node(root, settings.interpreter);
        const NodeTestPlan plan = settings.testCommand.isEmpty()
                                      ? planNodeTests(codeFolder, settings, sources, otherCode)
                                      : NodeTestPlan{.command = settings.testCommand};
        if (!plan.command.isEmpty())
            return std::make_unique<CommandFramework>(plan.command, std::make_unique<NodeEnvironment>(node));
        return std::make_unique<NodeFramework>(root, node, plan);
    }
    PythonEnvironment python(root, codeFolder, settings.interpreter, sources);
    if (!settings.testCommand.isEmpty())
        return std::make_unique<CommandFramework>(settings.testCommand, std::make_unique<PythonEnvironment>(python));
    return std::make_unique<PytestFramework>(python, settings.testArguments);
}

} // namespace mutalens
