#pragma once

#include "core/languages/languagepack.h"

namespace mutalens {

/// JavaScript and TypeScript, with or without JSX.
class JavaScriptPack final : public LanguagePack
{
public:
    QString nameOf(const QString& path) const override;
    bool isRunBy(const QString& command) const override { return command.contains("node") || command.contains("npm"); }
    const OperatorTable& operators() const override;
    Outline outline(SourceFile& file, const QList<QRegularExpression>& coverageExclusions,
                    SyntaxErrors errors) const override;
    FolderRules folderRules() const override;
    SourceConventions conventions(const QString& root, const QStringList& paths) const override;
    QString kindByName(const QString& path) const override;
    QByteArray weave(const Program& program, const ProgramFile& file, Weave form,
                     const QString& harness) const override;
    QByteArray withoutChecks(const QString& path, const QByteArray& text) const override;
    QByteArray canary() const override { return "throw new Error('mutalens canary');\n"; }
};

} // namespace mutalens
