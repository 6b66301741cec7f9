#pragma once

#include <QFrame>

class QLabel;
class QLineEdit;

namespace mutalens {

/// The buttons for what can be done with the selected mutants, the field for a reason, and a line that says what was
/// done.
class DecidePanel final : public QFrame
{
    Q_OBJECT

public:
    DecidePanel();

    void addButtons(const QList<QAction*>& decisions, const QList<QAction*>& reviews, const QList<QAction*>& tools);
    void describeSelection(int mutants, bool hasDoubtfulMark);
    void say(const QString& message, const char* role = "muted");

    QString reason() const;
    /// Focuses the field, with the first of the `earlier` reasons ready to be taken or typed over.
    void askForReason(const QString& question, const QStringList& earlier);
    void clearReason();

signals:
    void reasonEntered();

protected:
    bool eventFilter(QObject* field, QEvent* event) override;

private:
    QLabel* m_title;
    QLineEdit* m_reason;
    QLabel* m_message;
    QWidget* m_reviews = nullptr;
    QStringList m_earlier;
};

} // namespace mutalens
