#pragma once

#include "core/model/sourcefile.h"
#include "core/syntax/grammar.h"

namespace mutalens {

/// `Stryker disable` and `Stryker restore`. They go by where a mutant begins, and by Stryker's names for mutators.
class StrykerComments
{
public:
    StrykerComments(const SourceFile& file, const ParsedFile& parsed);

    /// A mutator that Stryker lacks has no name, and only `all` covers it.
    bool disable(int offset, const QString& mutator) const;

private:
    struct Rule {
        int end = 0;
        bool disables = false;
    };

    /// By mutator in lower case and by where they begin: those for the rest of the file, and those for one line.
    std::map<std::pair<QString, int>, Rule> m_lasting;
    std::map<std::pair<QString, int>, Rule> m_passing;
};

} // namespace mutalens
