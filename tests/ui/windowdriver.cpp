#include "tests/ui/windowdriver.h"

#include <QApplication>
#include <QLabel>
#include <QPushButton>
#include <QTest>
#include <QTextBrowser>

namespace mutalens::testing {

void WindowDriver::openWindow()
{
    m_window = std::make_unique<MainWindow>();
    for (const QAbstractItemView* view : m_window->findChildren<QAbstractItemView*>()) {
        if (!view->inherits("QTreeWidget") && !view->inherits("QHeaderView")
            && !view->parent()->inherits("QTreeWidget"))
            m_modelTesters.push_back(std::make_unique<QAbstractItemModelTester>(view->model()));
    }
    m_window->show();
    QVERIFY(QTest::qWaitForWindowActive(m_window.get()));
}

void WindowDriver::closeWindow()
{
    m_window->close();
    m_modelTesters.clear();
    m_window.reset();
}

void WindowDriver::click(const QString& button) const
{
    QVERIFY(find<QPushButton>(button).isVisible());
    QTest::mouseClick(&find<QPushButton>(button), Qt::LeftButton);
}

QModelIndex WindowDriver::rowOf(const QString& view, const QString& text) const
{
    const QAbstractItemModel* model = find<QAbstractItemView>(view).model();
    return model->match(model->index(0, 0), Qt::DisplayRole, text, 1, Qt::MatchExactly | Qt::MatchRecursive).value(0);
}

void WindowDriver::clickRow(const QString& name, const QString& text, QPoint offset) const
{
    auto& view = find<QAbstractItemView>(name);
    const QModelIndex index = rowOf(name, text);
    QVERIFY(index.isValid() && view.isVisible());
    view.scrollTo(index);
    QTest::mouseClick(view.viewport(), Qt::LeftButton, {},
                      QPoint(view.visualRect(index).left(), view.visualRect(index).center().y()) + offset);
}

void WindowDriver::press(const QString& keys) const
{
    for (const QString& sequence : keys.split(u' ')) {
        const QKeyCombination key = QKeySequence(sequence)[0];
        QTest::keyClick(QApplication::focusWidget(), key.key(), key.keyboardModifiers());
    }
}

void WindowDriver::type(const QString& text) const
{
    QTest::keyClicks(QApplication::focusWidget(), text);
}

void WindowDriver::open(const SampleProject& project) const
{
    m_window->openFolder(project.root());
    QTRY_COMPARE(session().project().root, project.root());
}

void WindowDriver::runToTheEnd() const
{
    click("run");
    waitForRun();
}

void WindowDriver::waitForRun() const
{
    QVERIFY(session().isRunning());
    QTRY_VERIFY_WITH_TIMEOUT(!session().isRunning(), kRunMilliseconds);
}

QString WindowDriver::detail() const
{
    return find<QTextBrowser>("detail").toPlainText();
}

QString WindowDriver::label(const QString& name) const
{
    return find<QLabel>(name).text();
}

} // namespace mutalens::testing
