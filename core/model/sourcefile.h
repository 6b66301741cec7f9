#pragma once

#include "core/model/mutant.h"

namespace mutalens {

struct Statement {
    int line = 0;
    /// Index into SourceFile::methods, or -1. Statements of nested functions belong to the method around them.
    int method = -1;
    bool covered = false;
    /// Ran during a direct call of its method by a unit test.
    bool coveredDirectly = false;
};

struct Method {
    /// Unknown is for one that a report names, without its source. The numbers are stored: add new kinds at the end.
    enum class Kind { Public, Private, Constructor, Declaration, Unknown };

    QString name;
    /// The enclosing classes, joined by dots. Empty for a free function.
    QString className;
    Kind kind = Kind::Public;
    /// Decorators included.
    Span span;
    int line = 0;
    /// Indexes into RunState::tests.
    QList<int> unitTests;

    QString qualifiedName() const { return className.isEmpty() ? name : className + u'.' + name; }
};

struct Class {
    /// With its enclosing classes, joined by dots.
    QString name;
    int firstLine = 0;
    int lastLine = 0;
};

/// Line coverage as another tool counts it.
struct ReportedCoverage {
    /// One for each line, in order.
    std::vector<Statement> lines;
    /// Lines that are only known by their number.
    int otherLines = 0;
    int otherCoveredLines = 0;
};

/// A file as it was judged, with everything measured about it.
struct SourceFile {
    /// Relative to the project, with forward slashes.
    QString path;
    QString language;
    QByteArray text;
    /// False where no trace was taken, so that coverage and scope are unknown rather than zero.
    bool traced = false;
    std::vector<Class> classes;
    std::vector<Method> methods;
    /// Statements and mutants are in the order of the text.
    std::vector<Statement> statements;
    std::vector<Mutant> mutants;
    /// Another tool judged or covered it.
    bool isForeign = false;
    /// The text came inside a report, and so may differ from the file in its line ends and encoding.
    bool isEmbedded = false;
    /// False for a path that a report names and the project lacks. Such a path is never opened.
    bool isInProject = true;
    std::optional<ReportedCoverage> reportedCoverage;
    /// Found when the current state is loaded, and not stored.
    bool hasChangedOnDisk = false;

    bool lacksSource() const { return isForeign && text.isEmpty(); }
    bool hasCoverage() const { return traced || reportedCoverage; }
    /// What line coverage counts.
    const std::vector<Statement>& countedStatements() const
    {
        return reportedCoverage ? reportedCoverage->lines : statements;
    }
};

} // namespace mutalens
