#pragma once

#include "core/engine/runobserver.h"

#include <QElapsedTimer>

namespace mutalens {

/// Shows a run on standard error: one line that is redrawn in a terminal, and a line now and then in a log.
class ProgressBar final : public RunObserver
{
public:
    ProgressBar();
    ~ProgressBar() override;

    void phaseStarted(const QString& description) override;
    void noticed(const QString& notice) override;
    void printed(const QString& lines) override { noticed(lines); }
    void judged(const std::vector<Judgement>& judgements, const Progress& progress) override;

private:
    void show(const QString& status);

    bool m_isTerminal;
    QElapsedTimer m_sinceShown;
};

} // namespace mutalens
