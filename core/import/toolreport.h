#pragma once

#include "core/model/runstate.h"

namespace mutalens {

/// What a report says about where a mutant is. It becomes a span once the source is at hand.
struct Lead {
    enum class Kind {
        Range,     ///< From `start` to `end`.
        Lines,     ///< The replacement stands for whole lines.
        Point,     ///< `original` starts or ends at `start`.
        Sign,      ///< One of the words in `original` starts there.
        Line,      ///< Only the line.
        Bytecode,  ///< The line, PIT's description, and in `start.column` its place in the method's bytecode.
        InFunction ///< A range within `original`, which is the function's text from its name on.
    };

    Kind kind = Kind::Line;
    Position start{0, 0};
    Position end{0, 0};
    /// The code that is replaced, if the report tells.
    QByteArray original;
    bool hasReplacement = false;
};

struct ReportedFile {
    /// Its path is as the report has it, and its mutants have no spans or ids yet.
    SourceFile source;
    /// In step with the mutants. Empty in our own export, which lacks nothing.
    std::vector<Lead> leads;
    ColumnUnit columns = ColumnUnit::Utf16;

    void add(Mutant mutant, Lead lead);
    /// Ready for lines, in any order. One that recurs is covered if any of its records is.
    ReportedCoverage& coverage();
    void addLine(int line, bool isCovered);
    /// Keeps the better, where several targets list the file.
    void setTotals(int lines, int covered);
};

struct ReportedTest {
    /// As the report has it, or empty.
    QString path;
    TestCase test;
};

/// One file that a tool wrote, before it is joined with a project.
class ToolReport
{
public:
    enum class Kind { Mutation, Coverage, OwnExport, Companion };

    Kind kind = Kind::Mutation;
    /// Where it was read from.
    QString path;
    QByteArray hash;
    RunInfo info;
    /// Folders on the machine that made it, which its paths may be relative to.
    QStringList roots;
    std::vector<ReportedFile> files;
    std::vector<ReportedTest> tests;
    MarkFiles markFiles;
    /// mutmut's companion file: indexes into `tests` by mangled function name.
    QHash<QString, QList<int>> testsByFunction;

    QStringList filePaths() const;
    bool holdsVerdicts() const;
    /// These add what is not there yet.
    ReportedFile& file(const QString& filePath);
    int test(const QString& filePath, const QString& name);

private:
    QHash<QString, size_t> m_fileIndexes;
    QHash<std::pair<QString, QString>, int> m_testIndexes;
};

using StatusTable = std::initializer_list<std::pair<const char*, Verdict>>;

/// A status that the table lacks is kept, as Unknown.
Outcome outcomeOf(const QString& rawStatus, StatusTable table);
/// Sorted, and each once.
QList<int> asTestList(QList<int> indexes);

} // namespace mutalens
