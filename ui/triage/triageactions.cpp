#include "ui/triage/triageactions.h"

#include "core/formats/mutantnote.h"
#include "core/formats/patch.h"
#include "core/triage/wording.h"
#include "ui/shell/editor.h"
#include "ui/shell/markkeeper.h"
#include "ui/shell/projectsession.h"
#include "ui/triage/decidepanel.h"
#include "ui/triage/ignoredialog.h"
#include "ui/triage/triagepage.h"

#include <QAction>
#include <QClipboard>
#include <QGuiApplication>

namespace mutalens {
namespace {

constexpr size_t kMostCopied = 50;

} // namespace

TriageActions::TriageActions(ProjectSession& session, MarkKeeper& marks, TriagePage& page, DecidePanel& panel)
    : m_session(session), m_marks(marks), m_page(page), m_panel(panel)
{
    addDecisions();
    addSeparator();
    addTools();
    panel.addButtons({m_byName["needsTest"], m_byName["equivalent"], m_byName["accept"]},
                     {m_byName["confirm"], m_byName["unmark"]},
                     {m_byName["rerun"], m_byName["verify"], m_byName["edit"], m_byName["copyNote"]});
    connect(&panel, &DecidePanel::reasonEntered, this, [this] {
        if (!m_askedFor) {
            m_page.setFocus();
        } else if (!m_panel.reason().isEmpty()) {
            // A run that ended meanwhile has left only one row selected.
            if (targetIds() != m_askedAbout)
                m_page.selectRowsOf(m_askedAbout);
            perform({m_askedFor, m_panel.reason()});
        }
    });
    connect(&marks, &MarkKeeper::failed, this, [this] {
        m_panel.say(m_last && !m_last->reason.isEmpty()
                        ? Tr::tr("That was not saved. The reason was: %1").arg(m_last->reason)
                        : Tr::tr("That was not saved."),
                    "bad");
    });
    connect(&session, &ProjectSession::runningChanged, this, &TriageActions::refresh);
    connect(&session, &ProjectSession::opened, this, &TriageActions::refresh);
    connect(&session, &ProjectSession::rejudged, this, &TriageActions::reportRerun);
    connect(&session, &ProjectSession::verified, this, &TriageActions::reportVerification);
    connect(&session, &ProjectSession::failed, this, [this] { m_panel.say({}); });
}

void TriageActions::refresh()
{
    const std::vector<MutantRef> refs = m_page.isVisible() ? m_page.targets() : std::vector<MutantRef>();
    const auto any = [&](auto holds) {
        return std::ranges::any_of(refs,
                                   [&](MutantRef ref) { return std::invoke(holds, m_session.state().mutant(ref)); });
    };
    const bool canDecide = any([](const Mutant& mutant) { return isUndetected(mutant.outcome.verdict); });
    const bool isToReview = any([](const Mutant& mutant) { return mutant.standing() == Standing::ToReview; });
    const bool isOwn = m_session.state().info.tool.isEmpty();
    const QHash<QString, bool> conditions{
        {"needsTest", canDecide},
        {"equivalent", canDecide},
        {"accept", canDecide},
        {"repeat", canDecide && m_last},
        {"confirm", isToReview},
        {"unmark", any([](const Mutant& mutant) { return !!mutant.marking.mark; })},
        {"copyPatch", any([](const Mutant& mutant) { return mutant.precision == Mutant::Precision::Edit; })},
        {"rerun", isOwn && any([](const Mutant& mutant) { return mutant.outcome.verdict != Verdict::Ignored; })},
        {"verify",
         isOwn && m_session.canRun() && any([](const Mutant& mutant) { return isJudged(mutant.outcome.verdict); })}};
    for (QAction* action : m_all)
        action->setEnabled(!refs.empty() && m_session.takesDecisions() && conditions.value(action->objectName(), true));
    m_panel.describeSelection(static_cast<int>(refs.size()), isToReview || any([](const Mutant& mutant) {
                                                                 return mutant.standing() == Standing::Contradicted;
                                                             }));
}

void TriageActions::cancelQuestion()
{
    if (std::exchange(m_askedFor, {})) {
        m_panel.clearReason();
        m_panel.say({});
    }
}

QAction* TriageActions::add(const char* name, const QString& text, const QString& key, const QString& help,
                            const std::function<void()>& work)
{
    QAction* action = m_page.addAction(text, QKeySequence(key), this, work);
    action->setObjectName(name);
    action->setStatusTip(help);
    action->setAutoRepeat(false);
    m_all << action;
    return m_byName[name] = action;
}

void TriageActions::addSeparator()
{
    m_all << new QAction(this);
    m_all.back()->setSeparator(true);
}

void TriageActions::addDecisions()
{
    add("needsTest", Tr::tr("Needs &Test"), "T",
        Tr::tr("A gap to close. It stays in the score, and goes to the end of the queue"),
        [this] { decide(Mark::Kind::NeedsTest); })
        ->setIconText(Tr::tr("Needs test"));
    add("equivalent", Tr::tr("&Equivalent"), "E", Tr::tr("No test could tell the difference. It leaves the score"),
        [this] { decide(Mark::Kind::Equivalent); });
    add("accept", Tr::tr("&Accept"), "A", Tr::tr("A real gap that nobody will close. It stays in the score"),
        [this] { decide(Mark::Kind::Accepted); });
    add("repeat", Tr::tr("Repeat the &Last Decision"), ".", Tr::tr("With the same reason"), [this] {
        if (m_last)
            perform(*m_last);
    });
    add("confirm", Tr::tr("Con&firm the Mark"), "Y", Tr::tr("The mark still holds for today's code"), [this] {
        commit(
            Tr::tr("Confirmed"),
            [&] { return planConfirmation(m_session.state(), m_page.targets(), m_session.author()); }, true);
    })->setIconText(Tr::tr("Confirm"));
    add("unmark", Tr::tr("Re&move the Mark"), "U", {}, [this] {
        commit(Tr::tr("Mark removed"), [&] { return planDecision(m_session.state(), m_page.targets(), {}); }, false);
    })->setIconText(Tr::tr("Remove mark"));
    add("ignore", Tr::tr("&Ignore Mutants Like This…"), "I", Tr::tr("By called name, operator or path"),
        [this] { (new IgnoreDialog(m_session, m_marks, m_page.targets().front(), &m_page))->open(); });
}

void TriageActions::addTools()
{
    add("rerun", Tr::tr("&Re-run"), "R", Tr::tr("Against the tests as they are now on disk"), [this] {
        m_panel.say(Tr::tr("Re-running…"));
        m_rerun = targetIds();
        m_session.rerun(m_rerun + neighbourIds());
    });
    add("verify", Tr::tr("&Verify"), "V", Tr::tr("By editing a copy of the source and running the whole suite"),
        [this] {
            m_panel.say(Tr::tr("Verifying…"));
            m_session.verify(targetIds());
        });
    add("edit", Tr::tr("&Open in Editor"), "O", Tr::tr("Your editor, at the mutant's line"), [this] {
        openEditor(false);
    })->setIconText(Tr::tr("Edit"));
    add("editExcerpt", Tr::tr("Open the Test in E&ditor"), "Shift+O",
        Tr::tr("The one that is shown, or else the first"), [this] { openEditor(true); });
    add("copyNote", Tr::tr("&Copy as a Note"), "C", Tr::tr("Markdown, for a ticket or a coding assistant"), [this] {
        copy(false);
    })->setIconText(Tr::tr("Copy"));
    add("copyPatch", Tr::tr("Copy as a &Patch"), "Shift+C", {}, [this] { copy(true); });
}

void TriageActions::decide(Mark::Kind kind)
{
    // What was only offered for another kind of mark is no reason for this one.
    cancelQuestion();
    if (!m_panel.reason().isEmpty() || !needsReason(m_session.state(), m_page.targets(), kind)) {
        perform({kind, m_panel.reason()});
        return;
    }
    m_askedFor = kind;
    m_askedAbout = targetIds();
    m_panel.askForReason(kind == Mark::Kind::Equivalent ? Tr::tr("Why is it equivalent?")
                                                        : Tr::tr("Why is it accepted?"),
                         reasonsGiven(m_session.state(), kind));
}

void TriageActions::perform(const Decision& decision)
{
    m_askedFor.reset();
    m_last = {decision.kind, decision.reason, m_session.author()};
    const Decision taken = *m_last;
    std::vector<MutantRef> refs = m_page.targets();
    std::erase_if(refs, [&](MutantRef ref) { return !isUndetected(m_session.state().mutant(ref).outcome.verdict); });
    const Mark::Kind kind = decision.kind.value_or(Mark::Kind::NeedsTest);
    if (decision.reason.isEmpty() && needsReason(m_session.state(), refs, kind))
        decide(kind);
    else
        commit(standingLabel(standingOf(kind)), [&] { return planDecision(m_session.state(), refs, taken); }, true);
}

void TriageActions::commit(const QString& title, const std::function<MarkChange()>& plan, bool advances)
{
    const Result<MarkChange> change = attempt(plan);
    if (!change) {
        m_panel.say(change.error().message, "bad");
        return;
    }
    const int line = m_session.state().mutant(m_page.targets().front()).line;
    m_panel.clearReason();
    m_page.setFocus();
    if (change->files.empty()) {
        m_panel.say(Tr::tr("There is nothing to decide here any more."), "bad");
        return;
    }
    const auto apply = [&] { m_marks.perform(title, *change); };
    if (advances)
        m_page.advanceAfter(apply);
    else
        apply();
    const auto written = std::ranges::count_if(change->files, [](const auto& file) { return !!file.second.after; });
    const auto count = static_cast<int>(written > 0 ? written : std::ssize(change->files));
    const QString what = count > 1 ? Tr::tr("%Ln mutant(s)", nullptr, count) : Tr::tr("line %1").arg(line);
    m_panel.say(Tr::tr("%1: %2. Ctrl+Z undoes it.").arg(title, what));
}

QStringList TriageActions::targetIds() const
{
    QStringList ids;
    for (const MutantRef ref : m_page.targets()) {
        if (const Mutant& mutant = m_session.state().mutant(ref); mutant.outcome.verdict != Verdict::Ignored)
            ids << mutant.id;
    }
    return ids;
}

QStringList TriageActions::neighbourIds() const
{
    constexpr int kMostNeighbours = 40;
    const MutantRef ref = m_page.targets().front();
    const int method = m_session.state().mutant(ref).method;
    QStringList ids;
    for (const Mutant& mutant : m_session.state().files[ref.file].mutants) {
        // One that runs on loading would cost the whole suite.
        if (method >= 0 && mutant.method == method && mutant.isOpen() && !mutant.evidence.reachedWhileLoading
            && !m_rerun.contains(mutant.id))
            ids << mutant.id;
    }
    return ids.mid(0, kMostNeighbours);
}

void TriageActions::reportRerun(const QStringList& ids)
{
    const auto detectedAmong = [&](const QStringList& list) {
        const QSet<QString> wanted(list.begin(), list.end());
        return static_cast<int>(m_session.state()
                                    .select([&](const SourceFile&, const Mutant& mutant) {
                                        return isDetected(mutant.outcome.verdict) && wanted.contains(mutant.id);
                                    })
                                    .size());
    };
    if (m_rerun.isEmpty() || !ids.contains(m_rerun.front()))
        return;
    const int detected = detectedAmong(m_rerun);
    const int others = detectedAmong(ids) - detected;
    const QString single = detected > 0 ? Tr::tr("The tests detect it now.") : Tr::tr("It is still undetected.");
    m_panel.say((m_rerun.size() == 1
                     ? single
                     : Tr::tr("The tests now detect %L1 of the %L2 mutants.").arg(detected).arg(m_rerun.size()))
                    + (others > 0 ? u' ' + Tr::tr("%Ln other mutant(s) died.", nullptr, others) : QString()),
                detected == m_rerun.size() ? "good" : "bad");
}

void TriageActions::reportVerification(const Verification& verification)
{
    if (verification.disagreements.empty() && !verification.byChance.empty()) {
        m_panel.say(Tr::tr("With the source edited, the mutant on line %1 is detected only now and then.")
                        .arg(verification.state.mutant(verification.byChance.front()).line),
                    "bad");
        return;
    }
    if (verification.disagreements.empty()) {
        m_panel.say(Tr::tr("Editing the source gives the same verdict(s).", nullptr, verification.checked), "good");
        return;
    }
    const auto& [ref, outcome] = verification.disagreements.front();
    m_panel.say(Tr::tr("With the source edited, the mutant on line %1 is: %2. If the tests have changed, re-run it.")
                    .arg(QString::number(verification.state.mutant(ref).line),
                         (verdictLabel(outcome.verdict) + u' ' + outcome.killedBy).trimmed()),
                "bad");
}

void TriageActions::openEditor(bool atExcerpt)
{
    const auto start = [this](const QString& path, int line) {
        if (const Result<void> started = openInEditor(m_session.project().root + u'/' + path, line); !started)
            m_panel.say(started.error().message, "bad");
    };
    const MutantRef ref = m_page.selected().value_or(m_page.targets().front());
    if (atExcerpt)
        m_page.withExcerpt([start](const Excerpt& excerpt) { start(excerpt.file->path, excerpt.line); });
    else if (!m_session.state().files[ref.file].isInProject)
        m_panel.say(Tr::tr("This file is not in the project."), "bad");
    else
        start(m_session.state().files[ref.file].path, m_session.state().mutant(ref).line);
}

void TriageActions::copy(bool asPatch)
{
    const RunState& state = m_session.state();
    std::vector<MutantRef> refs = m_page.leads();
    refs.resize(std::min(refs.size(), asPatch ? 1 : kMostCopied));
    if (asPatch) {
        const MutantRef ref = m_page.selected().value_or(refs.front());
        const Result<QByteArray> patch = attempt([&] { return writePatch(state.files[ref.file], state.mutant(ref)); });
        if (patch)
            QGuiApplication::clipboard()->setText(QString::fromUtf8(*patch));
        m_panel.say(patch ? Tr::tr("Copied as a patch.") : patch.error().message, patch ? "muted" : "bad");
        return;
    }
    // The other thread gets a copy of just the files that it needs.
    RunState part{.info = state.info, .tests = state.tests, .files = std::vector<SourceFile>(state.files.size())};
    for (const MutantRef ref : refs) {
        if (part.files[ref.file].path.isEmpty())
            part.files[ref.file] = state.files[ref.file];
    }
    m_noteWriter.runLatest(
        [part = std::move(part), refs, index = m_session.codeIndex()] {
            return attempt([&] {
                QStringList notes;
                for (const MutantRef ref : refs)
                    notes << writeMutantNote(part, ref, *index);
                return notes;
            });
        },
        [this](const Result<QStringList>& notes) {
            if (notes)
                QGuiApplication::clipboard()->setText(notes->join(u'\n'));
            m_panel.say(notes ? Tr::tr("Copied %Ln Markdown note(s).", nullptr, static_cast<int>(notes->size()))
                              : notes.error().message,
                        notes ? "muted" : "bad");
        });
}

} // namespace mutalens
