#pragma once

#include <QCoreApplication>

namespace mutalens {

/// The one translation context of the whole product.
struct Tr {
    Q_DECLARE_TR_FUNCTIONS(mutalens::Tr)
};

/// Loads the translation for the user's locale, or English for its plural forms.
void installTranslations(QCoreApplication& application);

} // namespace mutalens
