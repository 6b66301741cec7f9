#pragma once

#include <QStringList>

#include <optional>

namespace mutalens {

/// What a run must reach. The minimums are percentages.
struct Gates {
    std::optional<double> minEqs;
    std::optional<double> minScore;
    bool failsOnNew = false;
    /// The number of a run, or an exported file.
    QString against;

    bool areSet() const { return minEqs || minScore || failsOnNew; }
};

/// 0.8 is far likelier a ratio than a gate that anything passes.
constexpr bool isPercentage(double number)
{
    return number == 0 || (number >= 1 && number <= 100);
}

/// The content of mutalens.toml. Whatever is empty is detected.
struct Settings {
    QStringList include;
    QStringList exclude;

    /// The interpreter or toolchain that runs the tests.
    QString interpreter;
    /// Passed on to the test framework.
    QStringList testArguments;
    /// A shell command that comes before the tests, in place of what is detected.
    QString buildCommand;
    /// Replaces the framework: every mutant is patched in and this shell command is run.
    QString testCommand;
    /// Tests below folders of these names are nobody's unit tests.
    QStringList nonUnitFolders{"integration", "e2e", "system", "acceptance"};

    /// The mutants that these match are Ignored.
    QStringList disabledOperators;
    QStringList ignoredPaths;
    QStringList ignoredCalls;

    /// Large folders that tests only read. They are mounted instead of copied.
    QStringList sharedFolders;

    Gates gates;
};

} // namespace mutalens
