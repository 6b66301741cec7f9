#pragma once

#include "core/sandbox/descriptor.h"

#include <QStringList>

#include <optional>

namespace mutalens {

enum class Confinement { Bubblewrap, Landlock, None };

/// The user's choice, by flag or in the window. It is never read from a project's files.
struct SandboxPolicy {
    /// Unset for the strongest that works here.
    std::optional<Confinement> confinement;
    bool allowNetwork = false;
};

/// Throws if none works and the policy does not allow running without.
Confinement chooseConfinement(const SandboxPolicy& policy);
QString confinementName(Confinement confinement);

struct Mount {
    QString source;
    QString target;
    bool isWritable = false;
};

/// The words before a command that run it with everything read-only but for `mounts`, which apply in order.
QStringList bubblewrapCommand(const std::vector<Mount>& mounts, const QString& workingFolder, bool allowNetwork);

/// A rule set that allows writing below `writableFolders` only.
Descriptor landlockRuleSet(const QStringList& writableFolders, bool allowNetwork);

} // namespace mutalens
