#pragma once

#include <QFrame>

class QLabel;
class QPushButton;

namespace mutalens {

/// Reports trouble in place, and leaves the page below usable. Hidden while it has nothing to say.
class Banner final : public QFrame
{
public:
    Banner();

    void showError(const QString& message) { present(message, "error"); }
    void showNotice(const QString& message) { present(message, "notice"); }
    /// A notice with a button for the action, if there is one.
    void showOffer(const QString& message, QAction* action);

private:
    void present(const QString& message, const char* role);

    QLabel* m_text;
    QPushButton* m_offer;
    QAction* m_offered = nullptr;
};

} // namespace mutalens
