#pragma once

#include "core/mutation/ignorerules.h"

#include <QDialog>

class QComboBox;
class QLabel;
class QLineEdit;

namespace mutalens {

class CellTable;
class MarkKeeper;
class ProjectSession;

/// Makes an ignore rule from a mutant, and shows what it would hide before it is saved.
class IgnoreDialog final : public QDialog
{
public:
    IgnoreDialog(const ProjectSession& session, MarkKeeper& marks, MutantRef ref, QWidget* parent);

private:
    IgnoreRule rule() const;
    void preview();

    const ProjectSession& m_session;
    std::vector<IgnoreRule> m_offers;
    QComboBox* m_choice;
    QLineEdit* m_pattern;
    QLabel* m_summary;
    CellTable* m_hidden;
    QPushButton* m_save;
};

} // namespace mutalens
