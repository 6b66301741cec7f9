#include "ui/methods/methodspage.h"

#include "core/base/files.h"
#include "core/triage/wording.h"
#include "ui/common/celltable.h"
#include "ui/common/filterbar.h"
#include "ui/common/widgets.h"
#include "ui/shell/projectsession.h"

#include <QSortFilterProxyModel>

#include <span>

namespace mutalens {
namespace {

constexpr int kUndetectedColumn = 6;

CellTable::Row methodHeaders()
{
    return {{Tr::tr("Method")},
            {Tr::tr("File")},
            {Tr::tr("Scope")},
            {Tr::tr("Unit tests"), {}, true},
            {.text = Tr::tr("Statements"),
             .isRightAligned = true,
             .toolTip = Tr::tr("Those that ran in direct calls by the method's unit tests")},
            {Tr::tr("Mutation"), {}, true},
            {Tr::tr("Listed"), {}, true},
            {Tr::tr("EQS"), {}, true}};
}

Cell scopeCell(const Method& method, const MethodScore& score)
{
    const bool isInScope = score.scope == MethodScore::Scope::InScope;
    const bool isJudged = score.counts.scopeCoverage().has_value();
    QString text = (isInScope ? "✓ " : isJudged ? "✕ " : "") + scopeText(method, score);
    if (score.pseudoTested)
        text += " · " + Tr::tr("pseudo-tested");
    return {text,
            score.pseudoTested ? Tone::Danger
            : isInScope        ? Tone::Good
            : isJudged         ? Tone::Warning
                               : Tone::Muted,
            false, static_cast<int>(score.scope)};
}

std::vector<CellTable::Row> rowsOf(const SourceFile& file, const std::vector<int>& listed)
{
    std::vector<CellTable::Row> rows;
    const std::vector<MethodScore> scores = scoreMethods(file);
    for (size_t index = 0; index < scores.size(); ++index) {
        const Method& method = file.methods[index];
        const MethodScore& score = scores[index];
        Cell statements{.isRightAligned = true, .sortKey = -1.0};
        if (score.counts.scopeCoverage()) {
            statements.text = Tr::tr("%L1 of %L2").arg(score.statementsCoveredDirectly).arg(score.statements);
            statements.sortKey = static_cast<double>(score.statementsCoveredDirectly) / score.statements;
        }
        Cell eqs = Cell::ofRatio(score.counts.eqs());
        eqs.text = pointsText(score.counts.eqs());
        rows.push_back({{method.qualifiedName(), Tone::Link},
                        {file.path + u':' + QString::number(method.line), Tone::Muted, false, file.path},
                        scopeCell(method, score),
                        Cell::ofCount(static_cast<int>(method.unitTests.size())),
                        statements,
                        Cell::ofRatio(score.counts.mutationScore()),
                        Cell::ofCount(listed[index], Tone::Danger),
                        eqs});
    }
    return rows;
}

} // namespace

MethodsPage::MethodsPage(ProjectSession& session)
    : m_session(session), m_table(new CellTable(methodHeaders(), this)), m_summary(makeLabel({}, "muted")),
      m_refresher(this, [this] { reload(); })
{
    auto* sorted = new QSortFilterProxyModel(this);
    sorted->setSourceModel(m_table);
    sorted->setSortRole(SortRole);
    QTreeView* view = makeRowView(Tr::tr("Methods"));
    view->setObjectName("methods");
    view->setModel(sorted);
    view->setHeaderHidden(false);
    view->setSortingEnabled(true);
    view->sortByColumn(kUndetectedColumn, Qt::DescendingOrder);
    setColumnWidths(view, {290, 280, 100, 110, 100, 116, 70});
    auto* filter = new FilterBar(session, Qt::Horizontal);
    filter->textField().setObjectName("methodFilter");
    setLayout(
        columnOf({makeFrame("card", columnOf({makeFrame("", rowOf({filter, nullptr, m_summary}, {4, 4, 6, 6})), view},
                                             {7, 7, 7, 7}))},
                 {14, 14, 14, 14}));
    setRole(this, "canvas");
    setFocusProxy(view);

    connect(&session, &ProjectSession::stateReplaced, &m_refresher, &Refresher::request);
    connect(&session, &ProjectSession::mutantsChanged, &m_refresher, &Refresher::request);
    connect(&session, &ProjectSession::filterChanged, &m_refresher, &Refresher::request);
    onRowChosen(view, [this, sorted](const QModelIndex& index) {
        const auto [path, line] = m_places[sorted->mapToSource(index).row()];
        emit placeChosen(path, line);
    });
}

void MethodsPage::reload()
{
    const MutantFilter& filter = m_session.filter();
    // Unless the filter asks for certain mutants, a method with none to list still has its scope to show.
    const bool needsMutants = filter != MutantFilter{.path = filter.path, .text = filter.text};
    const QStringList words = filter.text.split(u' ', Qt::SkipEmptyParts);
    std::vector<CellTable::Row> rows;
    m_places.clear();
    for (int index = 0; index < std::ssize(m_session.state().files); ++index) {
        const SourceFile& file = m_session.state().files[index];
        if (!isWithin(file.path, filter.path))
            continue;
        std::vector<int> listed(file.methods.size());
        for (const int mutant : m_session.listing().listedIn(index)) {
            if (const int method = file.mutants[mutant].method; method >= 0)
                ++listed[method];
        }
        for (size_t method = 0; CellTable::Row & row : rowsOf(file, listed)) {
            const auto isInRow = [&](const QString& word) {
                return std::ranges::any_of(std::span(row).first(3), [&](const Cell& cell) {
                    return cell.text.contains(word, Qt::CaseInsensitive);
                });
            };
            if (listed[method] > 0 || (!needsMutants && std::ranges::all_of(words, isInRow))) {
                rows.push_back(std::move(row));
                m_places.emplace_back(file.path, file.methods[method].line);
            }
            ++method;
        }
    }
    m_table->setRows(std::move(rows));
    const Factor scope = factorsOf(m_session.counts(filter.path)).back();
    m_summary->setText(scope.name + u' ' + percentText(scope.ratio) + " · " + scope.detail);
}

} // namespace mutalens
