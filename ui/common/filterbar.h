#pragma once

#include "core/triage/filter.h"

#include <QFrame>

class QLineEdit;
class QMenu;
class QPushButton;

namespace mutalens {

class ProjectSession;

/// Shows and changes the session's one filter. Each page that it applies to has such a bar.
class FilterBar final : public QFrame
{
public:
    /// In two rows for a narrow place, or else in one.
    FilterBar(ProjectSession& session, Qt::Orientation orientation);

    QLineEdit& textField() const { return *m_text; }

private:
    using Edit = std::function<void(MutantFilter&)>;

    QPushButton* makeChip(const char* name, const Edit& edit);
    void change(const Edit& edit);
    void addChoice(QMenu* menu, const QString& title, bool isOn, const Edit& edit);
    void fillMenu();
    void addOperators(QMenu* menu);
    void addRuns(QMenu* menu);
    void refresh();

    ProjectSession& m_session;
    QPushButton* m_survived;
    QPushButton* m_notCovered;
    QPushButton* m_new;
    QPushButton* m_path;
    QPushButton* m_more;
    QLineEdit* m_text;
    QMenu* m_menu;
};

} // namespace mutalens
