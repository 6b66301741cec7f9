#include "ui/trends/comparisonlist.h"

#include "core/formats/digest.h"
#include "core/project/project.h"
#include "core/triage/mutantview.h"
#include "ui/common/linklist.h"
#include "ui/common/widgets.h"

#include <ranges>

namespace mutalens {
namespace {

constexpr int kMostOfAKind = 500;

struct Changes {
    QString title;
    std::vector<LinkList::Link> links;
    QString summary;
};

Changes listChanges(const RunState& before, const RunState& after, const Scope& scope, bool isCurrent)
{
    const Comparison comparison = compare(before, after, scope);
    Changes changes{isCurrent ? Tr::tr("From run %1 to now").arg(before.info.id)
                              : Tr::tr("From run %1 to run %2").arg(before.info.id).arg(after.info.id)};
    QStringList figures{Tr::tr("EQS") + u' ' + trendText(comparison.change(&Counts::eqs))};
    for (const Factor& factor : factorsOf(comparison.after))
        figures << factor.name + u' ' + trendText(comparison.change(factor.figure));
    figures.removeIf([](const QString& text) { return text.endsWith(u' '); });
    changes.summary = (figures.replaceInStrings(" ", QChar(QChar::Nbsp)).join("  ·  ") + u'\n'
                       + describeChanges(comparison).join(" · "))
                          .trimmed();

    for (const auto& [refs, remark] :
         {std::pair(&comparison.newSurvivors, Tr::tr("new")), std::pair(&comparison.newlyKilled, Tr::tr("killed"))}) {
        for (const MutantRef ref : *refs | std::views::take(kMostOfAKind)) {
            const SourceFile& file = after.files[ref.file];
            const Mutant& mutant = after.mutant(ref);
            changes.links.push_back(
                {{.text = changeText(file, mutant), .status = statusOf(mutant), .isCode = true},
                 QString("%1:%2 · %3").arg(file.path.section(u'/', -1), QString::number(mutant.line), remark),
                 Destination{.path = file.path, .line = mutant.line, .mutantId = mutant.id}});
        }
    }
    for (const auto& [refs, remark] : {std::pair(&comparison.leftScope, Tr::tr("left scope")),
                                       std::pair(&comparison.enteredScope, Tr::tr("entered scope"))}) {
        for (const auto& [file, index] : *refs | std::views::take(kMostOfAKind)) {
            const Method& method = after.files[file].methods[index];
            changes.links.push_back(
                {{method.qualifiedName()},
                 remark,
                 Destination{.path = after.files[file].path, .line = method.line, .choice = method.qualifiedName()}});
        }
    }
    return changes;
}

} // namespace

ComparisonList::ComparisonList(const Navigate& navigate) : m_list(new LinkList("comparison", "card", navigate))
{
    setLayout(columnOf({m_list}));
    setMinimumWidth(330);
}

void ComparisonList::compareRuns(const QString& root, qint64 earlier, std::optional<qint64> later, const Scope& scope)
{
    m_loader.runLatest(
        [=] {
            return attempt(
                [&] { return listChanges(requireState(root, earlier), requireState(root, later), scope, !later); });
        },
        [this](const Result<Changes>& changes) {
            if (!changes) {
                showHint(changes.error().message);
                return;
            }
            m_list->setTitle(changes->title);
            m_list->setLinks(changes->links, changes->summary);
        });
}

void ComparisonList::showHint(const QString& hint)
{
    m_loader.forget();
    m_list->setTitle(Tr::tr("Comparison"));
    m_list->setLinks({}, hint);
}

} // namespace mutalens
