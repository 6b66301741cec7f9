#pragma once

#include "core/model/folderrules.h"
#include "core/mutation/ignorerules.h"
#include "core/mutation/program.h"

namespace mutalens {

/// What a project's own packaging and coverage settings say about its files in one language.
struct SourceConventions {
    /// Path patterns. Empty where the project declares nothing.
    QStringList shipped;
    QString shippedAccordingTo;
    QStringList omitted;
    QString omittedAccordingTo;
    QList<QRegularExpression> coverageExclusions;
    /// For the files of which only some lines are to be mutated.
    std::map<QString, LineRanges> mutatedLines;
};

/// All that is particular to one language. Its queries, operator table and shim are in resources/languages.
class LanguagePack
{
public:
    virtual ~LanguagePack() = default;

    /// The lower-case name of a file's language, as in reports. Empty for a file that is not this pack's.
    virtual QString nameOf(const QString& path) const = 0;
    bool handles(const QString& path) const { return !nameOf(path).isEmpty(); }
    /// Whether a command or a program's path speaks of this language.
    virtual bool isRunBy(const QString& command) const = 0;
    virtual const OperatorTable& operators() const = 0;

    /// Fills in the classes, methods and statements of `file`. One whose syntax errors are skipped is not for mutating.
    virtual Outline outline(SourceFile& file, const QList<QRegularExpression>& coverageExclusions,
                            SyntaxErrors errors) const = 0;

    virtual FolderRules folderRules() const = 0;
    /// `paths` are the project's files in this language.
    virtual SourceConventions conventions(const QString& root, const QStringList& paths) const = 0;
    /// The kinds of file that the language's naming habits mark as no source: "tests", "build" or "generated".
    virtual QString kindByName(const QString& path) const = 0;

    /// `harness` is the folder where the shim is found at run time.
    virtual QByteArray weave(const Program& program, const ProgramFile& file, Weave form,
                             const QString& harness) const = 0;
    /// Any file of the language, changed so that no linter or type checker rejects it or what it uses.
    virtual QByteArray withoutChecks(const QString& /*path*/, const QByteArray& text) const { return text; }
    /// A file that fails whatever loads it.
    virtual QByteArray canary() const = 0;
};

const std::vector<const LanguagePack*>& languagePacks();
/// Null for a file in no supported language.
const LanguagePack* languageOf(const QString& path);

/// Parses and mutates one file.
ProgramFile analyseFile(const QString& path, const QByteArray& text,
                        const QList<QRegularExpression>& coverageExclusions, const IgnoreRules& rules);

} // namespace mutalens
