#pragma once

#include "core/languages/toolchain.h"

namespace mutalens {

/// Finds a Node for a project without running anything.
class NodeEnvironment final : public Toolchain
{
public:
    /// `chosen` is the user's setting, or empty.
    NodeEnvironment(QString root, QString chosen);

    QString program() const override { return m_program; }
    QStringList candidates() const override;
    QString problem() const override;
    QStringList neededPaths() const override { return {m_program}; }
    QProcessEnvironment environment(const QString& root) const override;

private:
    QString m_root;
    QString m_chosen;
    QString m_program;
};

} // namespace mutalens
