#include "core/mutation/program.h"

namespace mutalens {

void Program::add(ProgramFile file)
{
    file.index = static_cast<int>(files.size());
    file.firstProbe = probeCount;
    file.firstMethod = methodCount;
    if (!files.empty())
        file.firstSwitch = files.back().firstSwitch + static_cast<int>(files.back().source.mutants.size());
    probeCount = file.siteProbe(static_cast<int>(file.mutations.sites.size()));
    methodCount += static_cast<int>(file.source.methods.size());
    for (const Function& function : file.outline.functions) {
        if ((function.isGenerator || function.isAsync) && !function.isNested && function.method >= 0)
            resumableNames.insert(file.source.methods[function.method].name.toUtf8());
    }
    files.push_back(std::move(file));
}

} // namespace mutalens
