#pragma once

#include "core/frameworks/testframework.h"
#include "core/languages/python/pythonenvironment.h"

namespace mutalens {

/// pytest, and the unittest suites and doctests that it runs.
class PytestFramework final : public TestFramework
{
public:
    PytestFramework(PythonEnvironment python, QStringList arguments)
        : m_python(std::move(python)), m_arguments(std::move(arguments))
    {
    }

    QString commandLine() const override;
    const Toolchain& toolchain() const override { return m_python; }
    QString problem() const override { return m_python.problem(); }
    bool canTrace() const override { return true; }
    std::unique_ptr<TestSession> open(Sandbox& sandbox, std::stop_token stop) const override;

private:
    PythonEnvironment m_python;
    QStringList m_arguments;
};

} // namespace mutalens
