#include "core/project/marking.h"

#include "core/git/head.h"
#include "core/project/lookup.h"
#include "core/project/project.h"
#include "core/project/settingsfile.h"

namespace mutalens {

Result<MarkChange> markMutant(const QString& folder, const QString& id, Decision decision)
{
    return attempt([&] {
        const QString root = resolveRoot(folder);
        const RunState state = requireState(root);
        if (decision.author.isEmpty())
            decision.author = readAuthor(root);
        std::vector<std::shared_ptr<const Mark>> unplaced;
        for (const PlacedMark& placed : state.marks) {
            if (placed.mutants.empty() && !id.isEmpty() && placed.mark->id.startsWith(id, Qt::CaseInsensitive))
                unplaced.push_back(placed.mark);
        }
        const auto isNamed = [&](const SourceFile&, const Mutant& mutant) {
            return mutant.marking.mark && mutant.id.startsWith(id, Qt::CaseInsensitive);
        };
        if (!decision.kind && !unplaced.empty() && (!state.select(isNamed).empty() || unplaced.size() > 1)
            && id.size() < unplaced.front()->id.size())
            failInput(Tr::tr("Several marks have an id that starts with “%1”. Give more of it.").arg(id));
        MarkChange change = !decision.kind && !unplaced.empty()
                                ? planRemoval(unplaced)
                                : planDecision(state, {findMutant(state, id)}, decision);
        change.write(root);
        return change;
    });
}

Result<void> setIgnoreRule(const QString& folder, const IgnoreRule& rule, bool isOn)
{
    return attempt([&] {
        const QString root = resolveRoot(folder);
        Settings settings = readSettings(root);
        rule.setIn(settings, isOn);
        writeSettings(root, settings);
    });
}

} // namespace mutalens
