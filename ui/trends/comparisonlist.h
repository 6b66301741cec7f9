#pragma once

#include "core/scoring/counts.h"
#include "ui/common/background.h"
#include "ui/shell/destination.h"

#include <QFrame>

class QLabel;

namespace mutalens {

class LinkList;

/// What happened between two runs: the change of each figure, and every mutant and method behind it.
class ComparisonList final : public QFrame
{
public:
    explicit ComparisonList(const Navigate& navigate);

    /// Without `later`, the current state.
    void compareRuns(const QString& root, qint64 earlier, std::optional<qint64> later, const Scope& scope);
    void showHint(const QString& hint);

private:
    LinkList* m_list;
    Background m_loader;
};

} // namespace mutalens
