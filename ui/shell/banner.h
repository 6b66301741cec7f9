#pragma once

#include <QFrame>

class QLabel;

namespace mutalens {

/// Reports trouble in place, and leaves the page below usable. Hidden while it has nothing to say.
class Banner final : public QFrame
{
public:
    Banner();

    void showError(const QString& message) { present(message, "error"); }
    void showNotice(const QString& message) { present(message, "notice"); }

private:
    void present(const QString& message, const char* role);

    QLabel* m_text;
};

} // namespace mutalens
