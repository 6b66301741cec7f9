#pragma once

#include "core/scoring/counts.h"

#include <QWidget>

#include <set>

class QPushButton;

namespace mutalens {

/// The chips that choose which verdicts the queue lists, each with its count.
class QueueFilter final : public QWidget
{
    Q_OBJECT

public:
    QueueFilter();

    std::set<Verdict> verdicts() const;
    void setCounts(const Counts& counts);

signals:
    void changed();

private:
    struct Chip {
        QString label;
        std::set<Verdict> verdicts;
        QPushButton* button = nullptr;
    };

    std::vector<Chip> m_chips;
};

} // namespace mutalens
