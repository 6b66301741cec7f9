#pragma once

#include "core/languages/toolchain.h"

namespace mutalens {

/// Finds a project's interpreter by looking at files only: a desktop launch lacks the shell's PATH, and opening a
/// folder must run nothing.
class PythonEnvironment final : public Toolchain
{
public:
    /// `chosen` is the user's pick, a path or a command name, or empty. `codeFolder` has the sources, and may be a
    /// copy.
    PythonEnvironment(QString root, QString codeFolder, QString chosen, QStringList sources);

    QString program() const override { return m_program; }
    QStringList candidates() const override;
    QString problem() const override;
    QStringList neededPaths() const override;
    QProcessEnvironment environment(const QString& root) const override;

    /// The source files by the name that imports them.
    QHash<QString, QString> modules() const;

private:
    /// The folders, relative to the project, that its packages are imported from.
    QStringList importRoots() const;
    QString packageRoot(const QString& source) const;

    QString m_root;
    QString m_codeFolder;
    QString m_chosen;
    QStringList m_sources;
    QString m_program;
};

} // namespace mutalens
