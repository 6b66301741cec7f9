#include "app/cli/progressbar.h"

#include "core/formats/textreport.h"
#include "core/triage/wording.h"

#include <unistd.h>

#include <iostream>

namespace mutalens {
namespace {

constexpr int kBarWidth = 24;
constexpr qint64 kMillisecondsBetweenLogLines = 10'000;
constexpr auto kClearLine = "\r\x1b[K";

} // namespace

ProgressBar::ProgressBar() : m_isTerminal(isatty(STDERR_FILENO) != 0 && qgetenv("TERM") != "dumb")
{
    m_sinceShown.start();
}

ProgressBar::~ProgressBar()
{
    if (m_isTerminal)
        std::cerr << kClearLine;
}

void ProgressBar::phaseStarted(const QString& description)
{
    show(description + u'…');
}

void ProgressBar::noticed(const QString& notice)
{
    std::cerr << (m_isTerminal ? kClearLine : "") << withoutControlCharacters(notice).toStdString() << '\n';
}

void ProgressBar::judged(const std::vector<Judgement>& /*judgements*/, const Progress& progress)
{
    if (progress.total == 0 || (!m_isTerminal && !m_sinceShown.hasExpired(kMillisecondsBetweenLogLines)))
        return;
    const auto filled = static_cast<qsizetype>(kBarWidth * static_cast<double>(progress.done) / progress.total);
    show(QString(filled, u'█') + QString(kBarWidth - filled, u'░') + u' ' + progressText(progress));
}

void ProgressBar::show(const QString& status)
{
    m_sinceShown.start();
    std::cerr << (m_isTerminal ? kClearLine + status.toStdString() : status.toStdString() + '\n');
}

} // namespace mutalens
