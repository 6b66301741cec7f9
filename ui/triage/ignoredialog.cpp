#include "ui/triage/ignoredialog.h"

#include "core/triage/mutantview.h"
#include "ui/common/celltable.h"
#include "ui/common/widgets.h"
#include "ui/shell/markkeeper.h"
#include "ui/shell/projectsession.h"

#include <QComboBox>

namespace mutalens {
namespace {

constexpr size_t kMostPreviewed = 500;

std::vector<IgnoreRule> rulesFor(const SourceFile& file, const Mutant& mutant)
{
    std::vector<IgnoreRule> rules;
    for (const QString& call : mutant.calls)
        rules.push_back({IgnoreRule::Kind::Call, call});
    // The settings know only our own operators.
    if (!file.isForeign)
        rules.push_back({IgnoreRule::Kind::Operator, mutant.operatorName});
    for (QString path = file.path; !path.isEmpty(); path = path.section(u'/', 0, -2))
        rules.push_back({IgnoreRule::Kind::Path, path});
    return rules;
}

QString titleOf(const IgnoreRule& rule)
{
    const QStringList titles{Tr::tr("Everything in %1"), Tr::tr("The operator %1"), Tr::tr("Calls of %1")};
    return titles[static_cast<int>(rule.kind)].arg(rule.pattern);
}

} // namespace

IgnoreDialog::IgnoreDialog(const ProjectSession& session, MarkKeeper& marks, MutantRef ref, QWidget* parent)
    : QDialog(parent), m_session(session),
      m_offers(rulesFor(session.state().files[ref.file], session.state().mutant(ref))), m_choice(new QComboBox),
      m_pattern(makeField(Tr::tr("Name or pattern, in which * stands for anything"), "ignorePattern")),
      m_summary(makeParagraph({}, "strong")), m_hidden(new CellTable({{}, {}}, this)),
      m_save(makeButton(Tr::tr("Add to mutalens.toml"), "primary"))
{
    setWindowTitle(Tr::tr("Ignore mutants like this one"));
    setAttribute(Qt::WA_DeleteOnClose);
    m_choice->setObjectName("ignoreChoice");
    m_choice->setAccessibleName(Tr::tr("What to ignore"));
    m_choice->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_summary->setObjectName("ignoreSummary");
    QTreeView* list = makeRowView(Tr::tr("Mutants that the rule hides"));
    list->setModel(m_hidden);
    setColumnWidths(list, {290});
    QPushButton* cancel = makeButton(Tr::tr("Cancel"));
    setLayout(
        columnOf({m_choice, m_pattern, m_summary, makeFrame("card", columnOf({list}, {4, 4, 4, 4})),
                  makeParagraph(
                      Tr::tr("Ignored mutants leave the score for the whole team. Deleting the rule brings them back."),
                      "muted"),
                  makeFrame("", rowOf({nullptr, cancel, m_save}))},
                 {16, 16, 16, 16}, 10));
    m_save->setDefault(true);
    resize(680, 500);

    connect(m_choice, &QComboBox::currentIndexChanged, this, [this](int index) {
        m_pattern->setText(m_offers[index].pattern);
        m_pattern->setEnabled(m_offers[index].kind != IgnoreRule::Kind::Operator);
        preview();
    });
    connect(m_pattern, &QLineEdit::textEdited, this, &IgnoreDialog::preview);
    connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
    connect(m_save, &QPushButton::clicked, this, [this, &marks] {
        marks.perform(rule());
        accept();
    });
    for (const IgnoreRule& offer : m_offers)
        m_choice->addItem(titleOf(offer));
}

IgnoreRule IgnoreDialog::rule() const
{
    return {m_offers[m_choice->currentIndex()].kind, m_pattern->text().trimmed()};
}

void IgnoreDialog::preview()
{
    const RunState& state = m_session.state();
    Settings settings;
    if (!rule().pattern.isEmpty())
        rule().setIn(settings);
    std::vector<MutantRef> hidden = IgnoreRules(settings).hiddenIn(state);
    const auto others =
        std::ranges::stable_partition(hidden, [&](MutantRef ref) { return state.mutant(ref).isOpen(); });
    m_summary->setText(
        Tr::tr("Hides %Ln mutant(s): %L1 open and %L2 detected.", nullptr, static_cast<int>(hidden.size()))
            .arg(hidden.size() - others.size())
            .arg(std::ranges::count_if(others,
                                       [&](MutantRef ref) { return isDetected(state.mutant(ref).outcome.verdict); })));
    m_save->setEnabled(!hidden.empty());
    hidden.resize(std::min(hidden.size(), kMostPreviewed));
    std::vector<CellTable::Row> rows;
    for (const MutantRef ref : hidden) {
        const SourceFile& file = state.files[ref.file];
        const Mutant& mutant = state.mutant(ref);
        rows.push_back({{.text = changeText(file, mutant), .status = statusOf(mutant), .isCode = true},
                        {file.path + u':' + QString::number(mutant.line), Tone::Muted, true}});
    }
    m_hidden->setRows(std::move(rows));
}

} // namespace mutalens
