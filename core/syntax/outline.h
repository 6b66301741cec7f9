#pragma once

#include "core/model/sourcefile.h"
#include "core/syntax/grammar.h"
#include "core/syntax/spantree.h"

#include <QRegularExpression>

#include <functional>

namespace mutalens {

/// A method as written, for a language to say what kind it is.
struct MethodSyntax {
    const Method& method;
    /// Its decorators or attributes and its signature.
    QByteArray header;
    /// The statements of its body, but for documentation. Two are enough to tell a stub from real code.
    QByteArrayList firstStatements;
};

using MethodClassifier = std::function<Method::Kind(const MethodSyntax&)>;

/// Any function with a name, nested ones too.
struct Function {
    Span span;
    Span name;
    Span body;
    /// The method that it is, or is nested in. -1 where that is excluded from coverage.
    int method = -1;
    bool isNested = false;
    bool isDecorated = false;
    bool isGenerator = false;
    bool isAsync = false;
};

/// Where the probe of a counted statement goes.
struct ProbePoint {
    Span span;
    /// Around an expression, rather than before the first statement from `span.begin` on.
    bool isExpression = false;
};

/// The structure of a file, from the captures that every language's structure query provides.
struct Outline {
    ParsedFile parsed;
    /// Every statement that stands in a block, counted or not.
    SpanTree statements;
    /// Statements that must come first in their block, such as docstrings.
    SpanTree prologues;
    std::vector<Function> functions;
    SpanTree functionSpans;
    /// In step with SourceFile::classes.
    SpanTree classSpans;
    /// In step with SourceFile::statements.
    std::vector<ProbePoint> probes;
    /// For each span among the probes, the first that has it.
    std::map<Span, int> probesBySpan;
    SpanTree excludedFromCoverage;
    SpanTree notBuilt;

    /// Assignments to a name, and those names in step with them.
    SpanTree bindings;
    std::vector<Span> boundNames;

    int methodAt(Span span) const;
    /// Unlike a statement, a mutant in a signature counts for the method: it is a default value.
    int methodAround(Span span) const;
    /// As Mutant::symbol.
    QString symbolAt(const SourceFile& file, Span span) const;
    /// The counted statement that runs whenever the span does, or -1.
    int statementAround(Span span) const;
    /// The statements of a body, without its prologue. Empty if nothing else is there.
    Span codeOf(Span body) const;
    /// Grammars let a block, or a statement without a semicolon, take in the comments after it.
    Span withoutComments(Span code) const;
};

/// Fills in the classes, methods and statements of `file`. A line that `coverageExclusions` match takes its
/// statement, or the block that it opens, out of all figures.
Outline outlineFile(SourceFile& file, ParsedFile parsed, const MethodClassifier& classify = {},
                    const QList<QRegularExpression>& coverageExclusions = {});

} // namespace mutalens
