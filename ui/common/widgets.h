#pragma once

#include <QBoxLayout>
#include <QComboBox>
#include <QFrame>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QSplitter>
#include <QTreeView>

namespace mutalens {

/// A role picks a widget's look in window.qss.
void setRole(QWidget* widget, const char* role);

/// These show their text as it is, never as markup, since much of it comes from the user's project.
QLabel* makeLabel(const QString& text = {}, const char* role = "");
/// Wraps, and can be selected.
QLabel* makeParagraph(const QString& text = {}, const char* role = "");
QLabel* makeSectionTitle(const QString& text);
QString plainToolTip(const QString& text);
/// For a button or menu entry, where `&` would mark a shortcut.
QString withoutMnemonic(QString text);

/// As in its menu, without the mnemonic.
QString commandTitle(const QAction* action);
QString keysText(const QAction* action);

QPushButton* makeButton(const QString& text, const char* role = "");
QFrame* makeFrame(const char* role, QLayout* layout);
/// A section title at the top of a side panel.
QLabel* makePanelTitle(const QString& text);
/// `hint` is shown while it is empty, and is its name for screen readers.
QLineEdit* makeField(const QString& hint, const char* name);
/// With a hairline handle, and parts that cannot collapse. Its state is kept under `name`.
QSplitter* makeSplitter(Qt::Orientation orientation, const char* name, std::initializer_list<QWidget*> parts,
                        const QList<int>& sizes);
/// A titled card whose content fills it.
QFrame* makeCard(const QString& title, QWidget* content);
/// A list or table with whole rows of equal height. `name` is for screen readers.
QTreeView* makeRowView(const QString& name);
void styleAsRows(QTreeView* view, const QString& name);
/// Each choice is a name for code and a title.
QComboBox* makeChoice(const char* name, const QString& title, const QList<std::pair<const char*, QString>>& choices);
/// A page with one card above two.
QLayout* masterAndDetail(const char* name, QWidget* top, QWidget* left, QWidget* right);
/// `filters` end in a pattern such as "*.png", which gives a name without an ending its own.
void askWhereToSave(QWidget* parent, const QString& title, const QString& fileName, const QStringList& filters,
                    const std::function<void(const QString&)>& save);
/// The first column, and any of width 0, share the room that the others leave.
void setColumnWidths(QTreeView* view, const std::vector<int>& widthsAfterFirst);

/// For rows that lead somewhere: by a click, or by Enter.
void onRowChosen(QTreeView* view, const std::function<void(const QModelIndex&)>& handler);

/// A null item is a stretch.
QHBoxLayout* rowOf(std::initializer_list<QWidget*> items, QMargins margins = {}, int spacing = 8);
QVBoxLayout* columnOf(std::initializer_list<QWidget*> items, QMargins margins = {}, int spacing = 0);

} // namespace mutalens
