#pragma once

#include "core/base/result.h"
#include "core/scoring/gates.h"

namespace mutalens {

enum class ReportFormat { Text, Summary, Elements, Sarif, Markdown, Html, Csv };

/// In step with ReportFormat, as on the command line.
QStringList reportFormatNames();

struct ReportOptions {
    ReportFormat format = ReportFormat::Text;
    /// The current state, if unset.
    std::optional<qint64> run;
    /// As loadBaseline() takes it, or empty.
    QString against;
};

struct Report {
    QByteArray content;
    /// What the reader should know beside it.
    QStringList warnings;
};

Result<Report> makeReport(const QString& folder, const ReportOptions& options);

/// An earlier state, by the number of a run or from a report. Throws.
RunState loadBaseline(const QString& root, const QString& against);

/// The gates of a run. They are checked before it, so that a mistake costs no time, and judged after it.
class Gatekeeper
{
public:
    /// What `given` sets overrides the settings file. Throws.
    Gatekeeper(const QString& folder, const Gates& given);

    const Gates& gates() const { return m_gates; }
    std::vector<GateResult> judge(const RunState& state) const;

private:
    Gates m_gates;
    std::optional<RunState> m_baseline;
};

/// The gates of the settings file, for showing beside results. `against` is used if they name nothing to compare with.
Result<Gatekeeper> gatekeeperOf(const QString& root, const QString& against = {});
/// Gates that cannot be judged count as failed.
std::vector<GateResult> judgeGates(const Result<Gatekeeper>& gatekeeper, const RunState& state);

/// Edited files and damaged marks.
QStringList warningsAbout(const RunState& state);

} // namespace mutalens
