#pragma once

#include "core/languages/languagepack.h"

namespace mutalens {

class PythonPack final : public LanguagePack
{
public:
    QString nameOf(const QString& path) const override { return path.endsWith(".py") ? "python" : ""; }
    bool isRunBy(const QString& command) const override { return command.contains("py") || command.contains("venv"); }
    const OperatorTable& operators() const override;
    Outline outline(SourceFile& file, const QList<QRegularExpression>& coverageExclusions,
                    SyntaxErrors errors) const override;
    FolderRules folderRules() const override;
    SourceConventions conventions(const QString& root, const QStringList& paths) const override;
    QString kindByName(const QString& path) const override;
    QByteArray weave(const Program& program, const ProgramFile& file, Weave form,
                     const QString& harness) const override;
    QByteArray canary() const override { return "raise SystemExit('mutalens canary')\n"; }
};

} // namespace mutalens
