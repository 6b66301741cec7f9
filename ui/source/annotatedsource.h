#pragma once

#include "core/triage/filter.h"
#include "core/triage/mutantview.h"
#include "core/triage/wording.h"

#include <map>
#include <span>

namespace mutalens {

/// What the source view shows, row by row: the file's lines, a note above each class and method, and the selected
/// mutant's lines below those that they replace. It holds no widget and does no painting.
class AnnotatedSource
{
public:
    struct Row {
        enum class Kind { Code, Note, Mutant };

        Kind kind = Kind::Code;
        /// A note has the line below it, and a mutant's row the line above it.
        int line = 1;
        /// Into the mutant's lines.
        int index = 0;
    };

    struct Note {
        QString text;
        /// Follows the text, in the colour of a problem.
        QString warning;
    };

    /// Part of a line, in UTF-16 units.
    struct Stretch {
        int line = 0;
        int begin = 0;
        int end = 0;

        auto operator<=>(const Stretch&) const = default;
    };

    /// What a listed mutant changes.
    struct Underline {
        Stretch stretch;
        Status status;
        /// Another lies within it.
        bool isOuter = false;
    };

    /// How many of a line's mutants have one status.
    struct Badge {
        Status status;
        int count = 0;
        bool isOutOfDate = false;
    };

    /// Who runs a line of the method whose coverage is shown.
    enum class Runner { UnitTests, OtherTests, Nobody };

    /// `file` must outlive this.
    AnnotatedSource(const SourceFile& file, const MutantFilter& filter);

    /// -1 for none.
    void select(int mutant);
    /// After a change of verdicts, marks or the filter.
    void refresh(const MutantFilter& filter);
    /// Picks out these spans, and fades the lines outside `focus` unless that is empty.
    void pickOut(const std::vector<Span>& spans, Span focus);
    void showCoverageOf(int method);
    /// Picks out each place with this text, in any letter case.
    void find(const QString& text);

    const SourceFile& file() const { return m_file; }
    const LineIndex& lines() const { return m_lines; }
    const std::vector<Row>& rows() const { return m_rows; }
    int rowOfLine(int line) const;
    int selected() const { return m_selected; }
    /// Empty with nothing selected.
    const MutantDiff& diff() const { return m_diff; }
    const Note& noteAbove(int line) const { return m_notes.at(line); }
    /// Unset where no statement starts, or none was traced.
    std::optional<bool> isCovered(int line) const;
    std::optional<Runner> runnerOf(int line) const;
    /// What needs attention most comes first.
    std::vector<Badge> badges(int line) const;
    /// The status of a listed mutant that spans this line and others.
    std::optional<Status> bracket(int line) const { return m_brackets[line]; }
    const std::vector<int>& listed() const { return m_listed; }
    const std::vector<Stretch>& pickedOut() const { return m_pickedOut; }
    bool isFaded(int line) const
    {
        return m_focus.size() > 0
               && (m_lines.lineSpan(line).end <= m_focus.begin || m_lines.lineSpan(line).begin >= m_focus.end);
    }
    /// The line's coverage and mutants, as plain text.
    QString describe(int line, int column) const;
    std::vector<Underline> underlines(int line) const;
    /// The mutants that start on a line: listed ones first, and among those the nearest to the column.
    std::vector<int> mutantsAt(int line, int column = 0) const;

private:
    std::span<const int> onLine(const std::vector<int>& mutants, int line) const;
    Stretch stretchOf(Span span, int line) const;

    const SourceFile& m_file;
    LineIndex m_lines;
    /// Indexes of mutants: those that pass the filter, and those that would with another status.
    std::vector<int> m_listed;
    std::vector<int> m_concerned;
    std::vector<std::optional<Status>> m_brackets;
    std::vector<Stretch> m_pickedOut;
    Span m_focus;
    int m_coveredMethod = -1;
    std::map<int, Note> m_notes;
    std::vector<Row> m_rows;
    int m_selected = -1;
    MutantDiff m_diff;
};

} // namespace mutalens
