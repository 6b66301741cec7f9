#pragma once

#include "core/model/runstate.h"
#include "core/mutation/mutator.h"

#include <QSet>

namespace mutalens {

class LanguagePack;

/// A source file, ready to be woven. Probes, methods and mutants are numbered across the whole program.
struct ProgramFile {
    const LanguagePack* language = nullptr;
    SourceFile source;
    Outline outline;
    Mutations mutations;
    int index = 0;
    int firstProbe = 0;
    int firstMethod = 0;
    int firstSwitch = 0;

    int statementProbe(int statement) const { return firstProbe + statement; }
    int siteProbe(int site) const { return firstProbe + static_cast<int>(source.statements.size()) + site; }
    int methodNumber(int method) const { return firstMethod + method; }
    /// Never 0, which stands for no mutant.
    int switchNumber(int mutant) const { return firstSwitch + mutant + 1; }
};

struct Program {
    std::vector<ProgramFile> files;
    int probeCount = 0;
    int methodCount = 0;
    /// The names of generators and coroutines, whose callers a trace has to note when they are called.
    QSet<QByteArray> resumableNames;

    void add(ProgramFile file);
    const Mutant& mutant(MutantRef ref) const { return files[ref.file].source.mutants[ref.mutant]; }
    const MutantPlan& plan(MutantRef ref) const { return files[ref.file].mutations.plans[ref.mutant]; }
};

/// The forms that a program's files take in a sandbox.
enum class Weave {
    Plain,   ///< As the user wrote them.
    Probes,  ///< Recording what runs, with no mutant in them.
    Switches ///< Holding every switchable mutant, and counting steps.
};

} // namespace mutalens
