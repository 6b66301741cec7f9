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

ProgramFile analyseFile(const QString& path, const QByteArray& text,
                        const QList<QRegularExpression>& coverageExclusions, const QStringList& disabledOperators)
{
    const LanguagePack* language = languageOf(path);
    ProgramFile file{.language = language, .source = {.path = path, .language = language->name(), .text = text}};
    const auto classify = [&](const MethodSyntax& syntax) { return language->classify(syntax); };
    file.outline = outlineFile(file.source, language->grammar(), classify, coverageExclusions);
    file.mutations = mutateFile(file.source, file.outline, language->operators(), disabledOperators);
    return file;
}

} // namespace mutalens
