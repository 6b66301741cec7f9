#include "core/languages/languagepack.h"

#include "core/languages/python/pythonpack.h"

namespace mutalens {

const std::vector<const LanguagePack*>& languagePacks()
{
    static const PythonPack python;
    static const std::vector<const LanguagePack*> packs{&python};
    return packs;
}

const LanguagePack* languageOf(const QString& path)
{
    const auto found =
        std::ranges::find_if(languagePacks(), [&](const LanguagePack* pack) { return pack->handles(path); });
    return found == languagePacks().end() ? nullptr : *found;
}

Outline LanguagePack::outline(SourceFile& file, const QList<QRegularExpression>& coverageExclusions,
                              SyntaxErrors errors) const
{
    return outlineFile(
        file, grammar().parse(file.path, file.text, errors),
        [this](const MethodSyntax& syntax) { return classify(syntax); }, coverageExclusions);
}

ProgramFile analyseFile(const QString& path, const QByteArray& text,
                        const QList<QRegularExpression>& coverageExclusions, const IgnoreRules& rules)
{
    const LanguagePack* language = languageOf(path);
    ProgramFile file{.language = language, .source = {.path = path, .language = language->name(), .text = text}};
    file.outline = language->outline(file.source, coverageExclusions, SyntaxErrors::Refused);
    file.mutations = mutateFile(file.source, file.outline, language->operators(), rules);
    return file;
}

} // namespace mutalens
