#pragma once

#include "core/triage/mutantview.h"

#include <QTextBrowser>

namespace mutalens {

/// The selected mutant: its verdict, its diff, why it has that verdict, and the tests that reach it.
class DetailPane final : public QTextBrowser
{
public:
    DetailPane();

    void showMutant(const RunState& state, MutantRef ref);
    void showHint(const QString& hint);

protected:
    void changeEvent(QEvent* event) override;

private:
    void present(const QString& html);

    QString m_html;
};

} // namespace mutalens
