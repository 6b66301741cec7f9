#pragma once

#include "tests/support/sampleproject.h"
#include "ui/shell/mainwindow.h"
#include "ui/source/sourceview.h"

#include <QAbstractItemModelTester>
#include <QAbstractItemView>

namespace mutalens::testing {

/// The real window, with its item models checked, to be driven by mouse and key events.
class WindowDriver
{
protected:
    static constexpr int kRunMilliseconds = 120'000;

    void openWindow();
    void closeWindow();
    MainWindow& window() const { return *m_window; }
    const ProjectSession& session() const { return m_window->session(); }

    /// The first that is visible, if any is.
    template <typename Widget>
    Widget& find(const QString& name = {}) const
    {
        const QList<Widget*> widgets = m_window->findChildren<Widget*>(name);
        if (widgets.isEmpty())
            throw std::runtime_error("no widget " + name.toStdString());
        const auto visible = std::ranges::find_if(widgets, &QWidget::isVisible);
        return visible == widgets.end() ? *widgets.front() : **visible;
    }

    void click(const QString& button) const;
    QModelIndex rowOf(const QString& view, const QString& text) const;
    void clickRow(const QString& name, const QString& text, QPoint offset = {40, 0}) const;
    /// Key sequences with a space between them, such as "J Shift+J Ctrl+Z".
    void press(const QString& keys) const;
    void type(const QString& text) const;
    void open(const SampleProject& project) const;
    void runToTheEnd() const;
    void waitForRun() const;

    QString detail() const;
    QString label(const QString& name) const;
    const AnnotatedSource& source(const QString& name = "source") const { return *find<SourceView>(name).source(); }

private:
    std::unique_ptr<MainWindow> m_window;
    std::vector<std::unique_ptr<QAbstractItemModelTester>> m_modelTesters;
};

} // namespace mutalens::testing
