#include "core/import/toolreport.h"

namespace mutalens {

void ReportedFile::add(Mutant mutant, Lead lead)
{
    source.mutants.push_back(std::move(mutant));
    leads.push_back(std::move(lead));
}

ReportedCoverage& ReportedFile::coverage()
{
    return source.reportedCoverage ? *source.reportedCoverage : source.reportedCoverage.emplace();
}

void ReportedFile::addLine(int line, bool isCovered)
{
    if (line > 0)
        coverage().lines.push_back({.line = line, .covered = isCovered});
}

void ReportedFile::setTotals(int lines, int covered)
{
    // So that a sum over all files stays a number.
    constexpr int kMostLines = 10'000'000;
    ReportedCoverage& totals = coverage();
    totals.otherLines = std::clamp(lines, totals.otherLines, kMostLines);
    totals.otherCoveredLines = std::clamp(covered, totals.otherCoveredLines, totals.otherLines);
}

QStringList ToolReport::filePaths() const
{
    QStringList paths;
    for (const ReportedFile& each : files)
        paths << each.source.path;
    return paths;
}

bool ToolReport::holdsVerdicts() const
{
    return std::ranges::any_of(files, [](const ReportedFile& each) {
        return std::ranges::any_of(each.source.mutants,
                                   [](const Mutant& mutant) { return mutant.outcome.verdict != Verdict::Pending; });
    });
}

ReportedFile& ToolReport::file(const QString& filePath)
{
    if (!m_fileIndexes.contains(filePath)) {
        m_fileIndexes.insert(filePath, files.size());
        files.push_back({{.path = filePath}});
    }
    return files[m_fileIndexes[filePath]];
}

int ToolReport::test(const QString& filePath, const QString& name)
{
    const std::pair key(filePath, name);
    if (!m_testIndexes.contains(key)) {
        m_testIndexes.insert(key, static_cast<int>(tests.size()));
        tests.push_back({filePath, {name}});
    }
    return m_testIndexes[key];
}

Outcome outcomeOf(const QString& rawStatus, StatusTable table)
{
    const auto* const found = std::ranges::find_if(table, [&](const auto& entry) {
        return rawStatus.compare(QLatin1String(entry.first), Qt::CaseInsensitive) == 0;
    });
    return {.verdict = found == table.end() ? Verdict::Unknown : found->second, .rawStatus = rawStatus};
}

QList<int> asTestList(QList<int> indexes)
{
    std::ranges::sort(indexes);
    indexes.erase(std::ranges::unique(indexes).begin(), indexes.end());
    return indexes;
}

} // namespace mutalens
