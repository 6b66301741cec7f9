#pragma once

#include "ui/common/celltable.h"
#include "ui/common/refresher.h"

#include <QFrame>

namespace mutalens {

class FigureCard;
class ProjectSession;
class TrendChart;

/// EQS as the product of its factors, its trend, and where to look first.
class OverviewPage final : public QFrame
{
    Q_OBJECT

public:
    explicit OverviewPage(const ProjectSession& session);

signals:
    void placeChosen(const QString& path, int line);

private:
    /// A row of a list, and the code that it leads to, if any. Higher weights come first.
    struct Entry {
        QString title;
        QString remark;
        int weight = 0;
        QString path;
        int line = 0;
    };

    struct List {
        CellTable* table = nullptr;
        std::vector<Entry> entries;

        void set(std::vector<Entry> all, const QString& ifEmpty);
    };

    QWidget* makeList(const QString& title, List& list);
    void refreshFigures();
    void refreshLists();

    const ProjectSession& m_session;
    FigureCard* m_eqs;
    std::array<FigureCard*, 3> m_factors{};
    TrendChart* m_chart;
    Refresher m_refresher;
    List m_files;
    List m_methods;
    List m_tests;
};

} // namespace mutalens
