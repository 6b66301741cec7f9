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
            if (placed.mutants.empty() && placed.mark->id.compare(id.trimmed(), Qt::CaseInsensitive) == 0)
                unplaced.push_back(placed.mark);
        }
        MarkChange change = !decision.kind && !unplaced.empty()
                                ? planRemoval(unplaced)
                                : planDecision(state, {findMutant(state, id)}, decision);
        change.write(root);
        return change;
    });
}

Result<void> addIgnoreRule(const QString& folder, const IgnoreRule& rule)
{
    return attempt([&] {
        const QString root = resolveRoot(folder);
        Settings settings = readSettings(root);
        rule.addTo(settings);
        writeSettings(root, settings);
    });
}

} // namespace mutalens
