#pragma once

#include <QProcessEnvironment>

namespace mutalens {

/// The interpreter or compiler that a project's tests run with.
class Toolchain
{
public:
    virtual ~Toolchain() = default;

    /// Empty if none was found.
    virtual QString program() const = 0;
    /// Everything found, best first.
    virtual QStringList candidates() const = 0;
    /// What is missing and how to get it, as far as that can be seen without running anything.
    virtual QString problem() const = 0;
    /// What it reads outside the project.
    virtual QStringList neededPaths() const = 0;
    /// The user's environment, changed so that the project's code is loaded from `root`.
    virtual QProcessEnvironment environment(const QString& root) const = 0;
};

/// The program that a setting names by its path, its installation's folder or its name. Empty if there is none.
QString findChosenProgram(const QString& root, const QString& chosen, const QString& usualName);

} // namespace mutalens
