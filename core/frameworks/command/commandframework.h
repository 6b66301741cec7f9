#pragma once

#include "core/frameworks/testframework.h"

namespace mutalens {

/// Any shell command that exits with 0 when the tests pass.
class CommandFramework final : public TestFramework
{
public:
    CommandFramework(QString command, std::unique_ptr<Toolchain> toolchain)
        : m_command(std::move(command)), m_toolchain(std::move(toolchain))
    {
    }

    QString commandLine() const override { return m_command; }
    const Toolchain& toolchain() const override { return *m_toolchain; }
    QString problem() const override { return {}; }
    bool canTrace() const override { return false; }
    bool runsOwnCommands() const override { return true; }
    std::unique_ptr<TestSession> open(Sandbox& sandbox, std::stop_token stop) const override;

private:
    QString m_command;
    std::unique_ptr<Toolchain> m_toolchain;
};

} // namespace mutalens
