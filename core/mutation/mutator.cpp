#include "core/mutation/mutator.h"

#include "core/mutation/fingerprints.h"
#include "core/mutation/hoistednames.h"
#include "core/mutation/strykercomments.h"
#include "core/mutation/suppressions.h"

#include <set>

namespace mutalens {
namespace {

// Each switch repeats its site's text and adds brackets, so these keep woven code linear and parsable.
constexpr int kMaxSiteDepth = 24;
constexpr int kMaxMutantsPerSite = 32;

constexpr int kMaxNamedCalls = 16;

struct Candidate {
    Edit edit;
    Site site;
    /// Where Stryker would say that the mutant begins.
    int origin = 0;
};

class Mutator
{
public:
    Mutator(SourceFile& file, const Outline& outline, const OperatorTable& operators)
        : m_file(file), m_outline(outline), m_operators(operators), m_opaque(outline.parsed.spans("opaque")),
          m_atomic(outline.parsed.spans("atomic")), m_unswitchable(outline.parsed.spans("unswitchable")),
          m_effects(outline.parsed.spans("effect")), m_yields(outline.parsed.spans("yield")),
          m_calls(outline.parsed.spans("call")), m_concise(outline.parsed.spans("concise")), m_hoisted(file, outline),
          m_suppressions(file, outline, operators.operatorNames()), m_strykerComments(file, outline.parsed)
    {
        for (const Match& match : outline.parsed.matches("call"))
            m_calledNames[match.span("call")] = {dottedName(match.span("call.name")), match.span("call.name").begin};
        std::map<QByteArray, std::vector<Span>> spansByRule;
        for (const Match& match : outline.parsed.matches("leave"))
            spansByRule[match.properties.value("rule")].push_back(match.span("leave"));
        for (auto& [rule, spans] : spansByRule) {
            std::ranges::sort(spans, outerFirst);
            m_leftAlone.emplace_back(QString::fromUtf8(rule), SpanTree(spans));
        }
        m_leftAlone.emplace_back("not-built", outline.notBuilt);
        m_leftAlone.emplace_back("coverage-exclusion", outline.excludedFromCoverage);
    }

    Mutations run(const IgnoreRules& rules)
    {
        std::vector<Candidate> candidates = bodyRemovals();
        addBlockRemovals(candidates);
        addExpressionCandidates(candidates);
        std::ranges::stable_sort(candidates, outerFirst,
                                 [](const Candidate& candidate) { return candidate.edit.span; });

        Fingerprints fingerprints(m_file, m_outline);
        const LineIndex lines(m_file.text);
        for (const auto& [edit, site, origin] : candidates) {
            Mutant mutant{.operatorName = edit.operatorName,
                          .span = edit.span,
                          .replacement = edit.replacement,
                          .line = lines.lineAt(edit.span.begin),
                          .symbol = m_outline.symbolAt(m_file, edit.span),
                          .method = m_outline.methodAround(edit.span),
                          .anchor = fingerprints.anchorOf(edit),
                          .expression = site.watch == Site::Watch::Operands ? site.span : Span(),
                          .calls = callsAround(edit.span)};
            mutant.id = fingerprints.nextId(mutant.symbol, mutant.anchor);
            if (const QString rule = ignoringRule(edit, origin); !rule.isEmpty())
                mutant.outcome = {.verdict = Verdict::Ignored, .reason = rule};
            m_file.mutants.push_back(mutant);
        }
        rules.apply(m_file);

        Mutations mutations;
        std::vector<Site> requests;
        for (int index = 0; index < std::ssize(candidates); ++index) {
            const auto& [edit, site, origin] = candidates[index];
            if (m_file.mutants[index].outcome.verdict != Verdict::Ignored && isSwitchable(edit, site)) {
                requests.push_back(site);
                requests.back().mutants = {index};
            }
            mutations.plans.push_back({.statement = m_outline.statementAround(edit.span), .variant = edit.variant});
        }
        assignSites(requests, mutations);
        for (Site& site : mutations.sites) {
            // `a < b < c` has no two operands to compare.
            if (site.watch == Site::Watch::Operands && m_operatorCounts[site.span] > 1)
                site.watch = Site::Watch::Reach;
        }
        return mutations;
    }

private:
    std::vector<Candidate> bodyRemovals()
    {
        std::vector<Candidate> candidates;
        for (const Function& function : m_outline.functions) {
            if (function.isNested || function.method < 0
                || m_file.methods[function.method].kind == Method::Kind::Declaration)
                continue;
            const Span code = m_outline.codeOf(function.body);
            const bool isConcise = std::ranges::binary_search(m_concise, function.body, outerFirst);
            const char* group = isConcise ? "concise-body" : function.isGenerator ? "generator-body" : "body";
            for (const Edit& edit : m_operators.edits(group, m_file.text, code)) {
                candidates.push_back(
                    {edit, {code, isConcise ? Site::Kind::Expression : Site::Kind::Body}, function.body.begin});
                m_removedBodies.insert(code);
            }
        }
        return candidates;
    }

    void addBlockRemovals(std::vector<Candidate>& candidates)
    {
        for (const Match& match : m_outline.parsed.matches("mutate")) {
            if (match.properties.value("site") != "block")
                continue;
            // The block can be a statement itself.
            const Span block = match.span("mutate");
            const Span code = m_outline.codeOf({block.begin + 1, block.end});
            if (code.size() == 0 || m_opaque.covers(code) || !m_removedBodies.insert(code).second)
                continue;
            for (const Edit& edit : m_operators.edits(match.properties.value("group"), m_file.text, code))
                candidates.push_back({edit, {code, Site::Kind::Statement}, block.begin});
        }
    }

    void addExpressionCandidates(std::vector<Candidate>& candidates)
    {
        std::set<std::pair<Span, QByteArray>> seen;
        for (const Match& match : m_outline.parsed.matches("mutate")) {
            const Span span = match.find("mutate.edit") ? match.span("mutate.edit") : codeOf(match);
            if (match.properties.value("site") == "operands")
                ++m_operatorCounts[match.span("mutate")];
            if (m_opaque.covers(span) || repeatsBodyRemoval(match) || match.properties.value("site") == "block")
                continue;
            for (const Edit& edit : m_operators.edits(match.properties.value("group"), m_file.text, span, match)) {
                if (seen.emplace(edit.span, edit.replacement).second)
                    candidates.push_back({edit, siteOf(match), match.span("mutate").begin});
            }
        }
    }

    /// Removing a body's only statement, or its only result, is the same program as removing the body.
    bool repeatsBodyRemoval(const Match& match) const
    {
        const Capture* emptied = match.find("mutate.empties");
        return emptied && m_removedBodies.contains(m_outline.withoutComments(emptied->span));
    }

    Span codeOf(const Match& match) const { return m_outline.withoutComments(match.span("mutate")); }

    Site siteOf(const Match& match) const
    {
        Site site{codeOf(match)};
        if (const int whole = m_atomic.outermost(site.span); whole >= 0)
            return {m_atomic.span(whole)};
        const QByteArray kind = match.properties.value("site");
        if (kind == "statement")
            site.kind = Site::Kind::Statement;
        else if (kind == "operands")
            site.watch = Site::Watch::Operands;
        else if (kind == "condition")
            site.watch = m_effects.hasSpanInside(site.span) ? Site::Watch::Truth : Site::Watch::PureTruth;
        return site;
    }

    bool isSwitchable(const Edit& edit, const Site& site) const
    {
        // Without its last `yield` a function is no generator, which no switch inside it can imitate.
        return site.kind == Site::Kind::Body
               || (!m_unswitchable.covers({site.span.begin, site.span.begin + 1}) && !m_yields.hasSpanInside(edit.span)
                   && !m_hoisted.outlive(edit.span));
    }

    QString ignoringRule(const Edit& edit, int origin) const
    {
        for (const auto& [rule, spans] : m_leftAlone) {
            if (spans.covers(edit.span))
                return rule;
        }
        const bool isSuppressed =
            m_suppressions.covers(edit.span, edit.operatorName) || m_strykerComments.disable(origin, edit.strykerName);
        return isSuppressed ? "comment" : QString();
    }

    QStringList callsAround(Span span) const
    {
        QStringList names;
        for (int call = m_calls.innermost(span); call >= 0 && names.size() < kMaxNamedCalls;
             call = m_calls.parent(call)) {
            // What a method is called on is no part of that call.
            if (const auto& [name, nameBegin] = m_calledNames.at(m_calls.span(call)); span.end > nameBegin)
                names << name;
        }
        return names;
    }

    /// As much of `a.b.c` as is only names.
    QString dottedName(Span last) const
    {
        const std::vector<Span>& tokens = m_outline.parsed.tokens;
        QByteArray name = slice(m_file.text, last);
        for (int dot = m_outline.parsed.tokenFrom(last.begin) - 1; dot > 0 && slice(m_file.text, tokens[dot]) == ".";
             dot -= 2) {
            const QByteArray owner = slice(m_file.text, tokens[dot - 1]);
            if (std::ispunct(static_cast<uchar>(owner.back())) != 0 && owner.back() != '_')
                break;
            name = owner + '.' + name;
        }
        return QString::fromUtf8(name);
    }

    static void assignSites(std::vector<Site>& requests, Mutations& mutations)
    {
        const auto key = [](const Site& site) {
            return std::tuple(site.span.begin, -site.span.end, site.kind, site.watch);
        };
        std::ranges::stable_sort(requests, {}, key);
        std::vector<Span> open;
        for (const Site& request : requests) {
            if (mutations.sites.empty() || key(mutations.sites.back()) != key(request)) {
                while (!open.empty() && !open.back().contains(request.span))
                    open.pop_back();
                if (open.size() >= kMaxSiteDepth)
                    continue;
                open.push_back(request.span);
                mutations.sites.push_back({request.span, request.kind, request.watch});
            }
            if (mutations.sites.back().mutants.size() < kMaxMutantsPerSite) {
                mutations.sites.back().mutants.push_back(request.mutants.front());
                mutations.plans[request.mutants.front()].site = static_cast<int>(mutations.sites.size()) - 1;
            }
        }
    }

    SourceFile& m_file;
    const Outline& m_outline;
    const OperatorTable& m_operators;
    SpanTree m_opaque;
    SpanTree m_atomic;
    SpanTree m_unswitchable;
    SpanTree m_effects;
    SpanTree m_yields;
    SpanTree m_calls;
    std::vector<Span> m_concise;
    HoistedNames m_hoisted;
    Suppressions m_suppressions;
    StrykerComments m_strykerComments;
    /// By call, with the start of the last name.
    std::map<Span, std::pair<QString, int>> m_calledNames;
    std::vector<std::pair<QString, SpanTree>> m_leftAlone;
    std::set<Span> m_removedBodies;
    std::map<Span, int> m_operatorCounts;
};

} // namespace

Mutations mutateFile(SourceFile& file, const Outline& outline, const OperatorTable& operators, const IgnoreRules& rules)
{
    return Mutator(file, outline, operators).run(rules);
}

} // namespace mutalens
