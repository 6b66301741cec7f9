#include "ui/overview/overviewlinks.h"

#include "core/base/tr.h"
#include "core/formats/digest.h"
#include "core/scoring/testscores.h"

#include <ranges>

namespace mutalens {
namespace {

constexpr int kMostLinks = 100;

/// The first few of the files that these are in.
template <typename Ref>
QString filesOf(const RunState& state, const std::vector<Ref>& refs)
{
    constexpr int kMostNamed = 2;
    QStringList names;
    for (auto ref = refs.begin(); ref != refs.end() && names.size() <= kMostNamed; ++ref) {
        if (const QString name = state.files[ref->file].path.section(u'/', -1); !names.contains(name))
            names << name;
    }
    return names.mid(0, kMostNamed).join(", ") + (names.size() > kMostNamed ? ", …" : "");
}

} // namespace

std::vector<LinkList::Link> nextStepLinks(const RunState& state)
{
    std::vector<LinkList::Link> links;
    for (const std::vector<NextStep> steps = nextSteps(state);
         const NextStep& step : steps | std::views::take(kMostLinks)) {
        const SourceFile& file = state.files[step.file];
        const auto outside = std::ranges::find_if(
            file.mutants, [](const Mutant& mutant) { return mutant.method < 0 && mutant.isOpen(); });
        links.push_back({{step.title},
                         step.action + " · " + gainText(step.gain),
                         Destination{.path = file.path,
                                     .line = step.method < 0 ? outside->line : file.methods[step.method].line,
                                     .filter = MutantFilter()}});
    }
    return links;
}

std::vector<LinkList::Link> hotSpotLinks(const RunState& state, const std::vector<HotSpot>& spots)
{
    std::vector<LinkList::Link> links;
    for (const HotSpot& spot : spots | std::views::take(kMostLinks))
        links.push_back({{state.files[spot.file].path},
                         hotSpotText(spot),
                         Destination{.filter = MutantFilter{.path = state.files[spot.file].path}}});
    return links;
}

std::vector<LinkList::Link> changeLinks(const RunState& state, const std::optional<Comparison>& comparison)
{
    std::vector<LinkList::Link> links;
    if (comparison) {
        // In step with the sentences.
        QStringList places{filesOf(state, comparison->newSurvivors), filesOf(state, comparison->newlyKilled),
                           filesOf(state, comparison->enteredScope), filesOf(state, comparison->leftScope)};
        places.removeAll(QString());
        for (const QString& sentence : describeChanges(*comparison)) {
            const bool isOfSurvivors = links.empty() && !comparison->newSurvivors.empty();
            links.push_back({{sentence},
                             places.value(std::ssize(links)),
                             isOfSurvivors ? Destination{.filter = MutantFilter{.onlyNew = true}}
                                           : Destination{.page = Page::Trends, .run = comparison->earlier.id}});
        }
    }
    if (const int count = countMarks(state, Standing::ToReview); count > 0)
        links.push_back({{Tr::tr("%Ln mark(s) to review", nullptr, count)},
                         Tr::tr("their code changed"),
                         Destination{Page::Marks}});
    if (const int count = countMarks(state, Standing::Contradicted); count > 0)
        links.push_back({{Tr::tr("%Ln contradicted mark(s)", nullptr, count)},
                         Tr::tr("killed after all"),
                         Destination{.filter = MutantFilter{.standings = {Standing::Contradicted}}}});
    return links;
}

std::vector<LinkList::Link> weakTestLinks(const RunState& state)
{
    std::vector<LinkList::Link> links;
    if (const auto count = static_cast<int>(pseudoTestedMethods(state).size()); count > 0)
        links.push_back({{Tr::tr("%Ln pseudo-tested method(s)", nullptr, count)},
                         Tr::tr("body removal survives"),
                         Destination{.page = Page::Methods, .filter = MutantFilter(), .choice = "pseudoTested"}});
    const std::vector<TestScore> scores = scoreTests(state);
    const auto withWorth = [&](TestScore::Worth worth) {
        return static_cast<int>(std::ranges::count(scores, worth, &TestScore::worth));
    };
    const auto inState = [&](TestCase::State wanted) {
        return static_cast<int>(std::ranges::count(state.tests, wanted, &TestCase::state));
    };
    const auto add = [&](const QString& title, const QString& remark, const char* choice) {
        links.push_back({{title}, remark, Destination{.page = Page::Tests, .choice = choice}});
    };
    if (const int count = withWorth(TestScore::Worth::KillsNothing); count > 0)
        add(Tr::tr("%Ln test(s) kill nothing", nullptr, count), Tr::tr("only coverage"), "killsNothing");
    if (const int count = withWorth(TestScore::Worth::Repeated); count > 0)
        add(Tr::tr("%Ln test(s) only repeat others", nullptr, count), Tr::tr("no kill of their own"), "repeated");
    if (const int count = inState(TestCase::State::Failing); count > 0)
        add(Tr::tr("%Ln test(s) already fail", nullptr, count), Tr::tr("left out of the run"), "leftOut");
    if (const int count = inState(TestCase::State::Flaky); count > 0)
        add(Tr::tr("%Ln flaky test(s)", nullptr, count), Tr::tr("left out of the run"), "leftOut");
    if (!hasFullMatrix(state) && state.info.tool.isEmpty() && countPath(state).untracedFiles == 0)
        add(Tr::tr("Which tests kill nothing?"), Tr::tr("needs the full matrix"), "all");
    return links;
}

} // namespace mutalens
