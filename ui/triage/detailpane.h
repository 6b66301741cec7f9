#pragma once

#include "core/model/runstate.h"

#include <QTextBrowser>

namespace mutalens {

class RelatedCode;

/// The selected mutant: its verdict, its diff, its mark, why it has that verdict, and links to the code around it.
class DetailPane final : public QTextBrowser
{
public:
    explicit DetailPane(RelatedCode& related);

    /// `others` is how many more mutants its row in the queue stands for.
    void showMutant(const RunState& state, MutantRef ref, int others);
    void showHint(const QString& hint);

protected:
    void changeEvent(QEvent* event) override;

private:
    QString relatedPart() const;
    void present();

    RelatedCode& m_related;
    QString m_id;
    QString m_head;
    QString m_html;
    bool m_listsAll = false;
};

} // namespace mutalens
