#include "core/base/tr.h"

#include <QLocale>
#include <QTranslator>

namespace mutalens {

void installTranslations(QCoreApplication& application)
{
    auto* translator = new QTranslator(&application);
    if (translator->load(QLocale(), "mutalens", "_", ":/translations")
        || translator->load(":/translations/mutalens_en"))
        QCoreApplication::installTranslator(translator);
}

} // namespace mutalens
