#include "ui/methods/methodspage.h"

#include "core/triage/wording.h"
#include "ui/common/celltable.h"
#include "ui/common/widgets.h"
#include "ui/shell/projectsession.h"

#include <QLineEdit>
#include <QSortFilterProxyModel>

#include <set>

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
            {Tr::tr("Undetected"), {}, true},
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

std::vector<CellTable::Row> rowsOf(const SourceFile& file)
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
                        Cell::ofCount(score.counts.undetected(), Tone::Danger),
                        eqs});
    }
    return rows;
}

} // namespace

MethodsPage::MethodsPage(const ProjectSession& session)
    : m_session(session), m_table(new CellTable(methodHeaders(), this)), m_summary(makeLabel({}, "muted"))
{
    auto* sorted = new QSortFilterProxyModel(this);
    sorted->setSourceModel(m_table);
    sorted->setSortRole(SortRole);
    sorted->setFilterKeyColumn(-1);
    sorted->setFilterCaseSensitivity(Qt::CaseInsensitive);
    QTreeView* view = makeRowView(Tr::tr("Methods"));
    view->setObjectName("methods");
    view->setModel(sorted);
    view->setHeaderHidden(false);
    view->setSortingEnabled(true);
    view->sortByColumn(kUndetectedColumn, Qt::DescendingOrder);
    setColumnWidths(view, {290, 280, 100, 110, 100, 116, 70});
    auto* filter = new QLineEdit;
    filter->setObjectName("methodFilter");
    filter->setPlaceholderText(Tr::tr("Filter by method, file or scope"));
    filter->setAccessibleName(filter->placeholderText());
    filter->setClearButtonEnabled(true);
    filter->setFixedWidth(300);
    setLayout(
        columnOf({makeFrame("card", columnOf({makeFrame("", rowOf({filter, nullptr, m_summary}, {4, 4, 6, 6})), view},
                                             {7, 7, 7, 7}))},
                 {14, 14, 14, 14}));
    setRole(this, "canvas");
    setFocusProxy(view);

    connect(filter, &QLineEdit::textChanged, sorted, &QSortFilterProxyModel::setFilterFixedString);
    connect(&session, &ProjectSession::stateReplaced, this, &MethodsPage::reload);
    connect(&session, &ProjectSession::verdictsArrived, this, &MethodsPage::followVerdicts);
    onRowChosen(view, [this, sorted](const QModelIndex& index) {
        const int row = sorted->mapToSource(index).row();
        const auto file = std::ranges::upper_bound(m_firstRows, row) - m_firstRows.begin() - 1;
        const SourceFile& source = m_session.state().files[file];
        emit placeChosen(source.path, source.methods[row - m_firstRows[file]].line);
    });
}

void MethodsPage::reload()
{
    std::vector<CellTable::Row> rows;
    m_firstRows.clear();
    for (const SourceFile& file : m_session.state().files) {
        m_firstRows.push_back(static_cast<int>(rows.size()));
        std::ranges::move(rowsOf(file), std::back_inserter(rows));
    }
    m_table->setRows(std::move(rows));
    const Factor scope = factorsOf(m_session.counts()).back();
    m_summary->setText(scope.name + u' ' + percentText(scope.ratio) + " · " + scope.detail);
}

void MethodsPage::followVerdicts(const std::vector<MutantRef>& judged)
{
    std::map<int, std::set<int>> methodsByFile;
    for (const MutantRef ref : judged) {
        if (const int method = m_session.state().mutant(ref).method; method >= 0)
            methodsByFile[ref.file].insert(method);
    }
    for (const auto& [file, methods] : methodsByFile) {
        const std::vector<CellTable::Row> rows = rowsOf(m_session.state().files[file]);
        for (const int method : methods)
            m_table->setRow(m_firstRows[file] + method, rows[method]);
    }
}

} // namespace mutalens
