#pragma once

#include "core/triage/codeindex.h"

#include <QFileSystemWatcher>
#include <QFrame>

class QLabel;
class QLineEdit;
class QSplitter;

namespace mutalens {

class ProjectSession;
class SourceView;

/// A source file under its name and scores, a field to find text in it, and an excerpt of another file beside it.
class SourcePane final : public QFrame
{
    Q_OBJECT

public:
    explicit SourcePane(const ProjectSession& session);

    /// -1 for none.
    void showFile(int file);
    const QString& shownPath() const { return m_path; }
    SourceView& view() const { return *m_view; }

    void showExcerpt(const Excerpt& excerpt, const QString& remark);
    void closeExcerpt();
    /// Null while none is shown.
    const Excerpt* excerpt() const { return m_excerpt.file ? &m_excerpt : nullptr; }

    void startFinding();
    void findAgain(int direction);
    /// Returns whether the field was open.
    bool stopFinding();
    /// By steps; 0 goes back to the usual size.
    void zoom(int steps);

signals:
    void excerptDismissed();

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    QWidget* makeHeader();
    QWidget* makeFindBar();
    QWidget* makeExcerptPart();
    void refreshFigures();
    void compareWithDisk();
    void describeFind();

    const ProjectSession& m_session;
    SourceView* m_view;
    SourceView* m_excerptView;
    QLabel* m_title;
    QLabel* m_changedOnDisk;
    QLabel* m_product;
    QLabel* m_eqs;
    QLabel* m_excerptTitle;
    QLabel* m_excerptRemark;
    QLabel* m_findCount;
    QLineEdit* m_findText;
    QLabel* m_noSource;
    QWidget* m_findBar;
    QWidget* m_excerptPart;
    QSplitter* m_splitter;
    QFileSystemWatcher m_watcher;
    QString m_path;
    Excerpt m_excerpt;
    int m_zoom;
};

} // namespace mutalens
