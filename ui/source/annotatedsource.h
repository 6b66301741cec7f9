#pragma once

#include "core/triage/mutantview.h"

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
        /// A note has the line below it, and a mutant's row the first line that it replaces.
        int line = 1;
        /// Into the mutant's lines.
        int index = 0;
    };

    struct Note {
        QString text;
        /// Follows the text, in the colour of a problem.
        QString warning;
    };

    /// Part of a line that an undetected mutant changes, in UTF-16 units.
    struct Underline {
        int begin = 0;
        int end = 0;
        Verdict verdict = Verdict::Survived;
    };

    /// The verdict that needs attention most among a line's mutants, and how many have it.
    struct Badge {
        Verdict verdict = Verdict::Pending;
        int count = 0;
        bool isOutOfDate = false;
    };

    /// `file` must outlive this.
    explicit AnnotatedSource(const SourceFile& file);

    /// -1 for none.
    void select(int mutant);
    void verdictsChanged();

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
    Badge badge(int line) const;
    std::vector<Underline> underlines(int line) const;
    /// The mutants that start on a line: undetected ones first, and among those the nearest to the column.
    std::vector<int> mutantsAt(int line, int column = 0) const;

private:
    std::span<const Mutant> mutantsOn(int line) const;
    Underline extentOf(const Mutant& mutant) const;

    const SourceFile& m_file;
    LineIndex m_lines;
    std::map<int, Note> m_notes;
    std::vector<Row> m_rows;
    int m_selected = -1;
    MutantDiff m_diff;
};

} // namespace mutalens
