#include "core/languages/languagepack.h"

#include "core/languages/javascript/javascriptpack.h"
#include "core/languages/python/pythonpack.h"

namespace mutalens {

const std::vector<const LanguagePack*>& languagePacks()
{
    static const PythonPack python;
    static const JavaScriptPack javaScript;
    static const std::vector<const LanguagePack*> packs{&python, &javaScript};
    return packs;
}

const LanguagePack* languageOf(const QString& path)
{
    const auto found =
        std::ranges::find_if(languagePacks(), [&](const LanguagePack* pack) { return pack->handles(path); });
    return found == languagePacks().end() ? nullptr : *found;
}

ProgramFile analyseFile(const QString& path, const QByteArray& text,
                        const QList<QRegularExpression>& coverageExclusions, const IgnoreRules& rules)
{
    const LanguagePack* language = languageOf(path);
    ProgramFile file{.language = language, .source = {.path = path, .language = language->nameOf(path), .text = text}};
    file.outline = language->outline(file.source, coverageExclusions, SyntaxErrors::Refused);
    file.mutations = mutateFile(file.source, file.outline, language->operators(), rules);
    return file;
}

} // namespace mutalens
