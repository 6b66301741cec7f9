#include "ui/shell/welcomepage.h"

#include "core/base/tr.h"
#include "ui/common/celltable.h"
#include "ui/common/widgets.h"
#include "ui/shell/preferences.h"

#include <QDir>

namespace mutalens {

WelcomePage::WelcomePage() : m_recent(new CellTable({{}, {}}, this))
{
    QLabel* logo = makeLabel();
    logo->setPixmap(QIcon(":/icons/mutalens.svg").pixmap(56));
    QPushButton* browse = makeButton(Tr::tr("Open a folder…"), "primary");
    QPushButton* report = makeButton(Tr::tr("Open a report…"));
    QPushButton* example = makeButton(Tr::tr("Try the example"));
    browse->setObjectName("browse");
    example->setObjectName("example");
    QTreeView* recent = makeRowView(Tr::tr("Recent projects"));
    recent->setObjectName("recent");
    recent->setModel(m_recent);
    setColumnWidths(recent, {300});
    m_recentCard = makeCard(Tr::tr("Recent projects"), recent);

    QWidget* content = makeFrame(
        "",
        columnOf(
            {logo, makeLabel("Mutalens", "title"),
             makeParagraph(
                 Tr::tr(
                     "Coverage only says that a line ran. Mutalens breaks your code on purpose, runs your tests, "
                     "and shows which breaks went unnoticed. It works on a copy, and opening a folder runs nothing."),
                 "muted"),
             makeParagraph(
                 Tr::tr("Already run Stryker, PIT, cargo-mutants, Muter or mutmut? Drop its report on this window."),
                 "muted"),
             makeFrame("", rowOf({browse, report, example, nullptr}, {0, 6, 0, 10})), m_recentCard},
            {}, 12));
    content->setFixedWidth(500);
    setLayout(columnOf({nullptr, makeFrame("", rowOf({nullptr, content, nullptr})), nullptr}, {0, 0, 0, 60}));
    setRole(this, "canvas");

    connect(browse, &QPushButton::clicked, this, &WelcomePage::browseRequested);
    connect(report, &QPushButton::clicked, this, &WelcomePage::reportRequested);
    connect(example, &QPushButton::clicked, this, &WelcomePage::exampleRequested);
    onRowChosen(recent, [this](const QModelIndex& index) { emit folderChosen(m_folders[index.row()]); });
}

void WelcomePage::showEvent(QShowEvent* event)
{
    constexpr int kRowHeight = 26;
    constexpr int kCardChrome = 44;
    m_folders = preferences::recentProjects();
    m_folders.removeIf([](const QString& folder) { return !QFileInfo(folder).isDir(); });
    std::vector<CellTable::Row> rows;
    for (const QString& folder : m_folders)
        rows.push_back({{QDir(folder).dirName(), Tone::Link}, {QFileInfo(folder).path(), Tone::Muted, true}});
    m_recent->setRows(rows);
    m_recentCard->setFixedHeight(kCardChrome + kRowHeight * static_cast<int>(rows.size()));
    m_recentCard->setVisible(!rows.empty());
    QFrame::showEvent(event);
}

} // namespace mutalens
