#include "tests/support/verdicts.h"

#include "core/formats/textreport.h"

#include <QTest>

namespace mutalens::testing {

void checkExpectations(const RunState& state)
{
    int checked = 0;
    for (const SourceFile& file : state.files) {
        const LineIndex lines(file.text);
        for (int line = 1; line <= lines.lineCount(); ++line) {
            for (const QString& expected :
                 lines.lineText(line).section(" expect: ", 1).split("; ", Qt::SkipEmptyParts)) {
                const QString change = expected.section(u' ', 0, -2);
                const Verdict verdict = mutantOf(file, change, line).outcome.verdict;
                const bool isEitherRight = expected.endsWith(" Detected") && isDetected(verdict);
                QCOMPARE(change + u' ' + (isEitherRight ? "Detected" : verdictName(verdict)), expected);
                ++checked;
            }
        }
    }
    QVERIFY(checked > 0);
}

void checkAgainstPlainPatching(const SampleProject& project, const VerifyOptions& options)
{
    RunObserver unobserved;
    const Verification verification = valueOf(verifyProject(project.root(), options, unobserved));
    for (const Judgement& disagreement : verification.disagreements)
        QFAIL(qPrintable(writeMutantDetails(verification.state, disagreement.ref) + disagreement.outcome.reason));
    for (const MutantRef ref : verification.byChance)
        QFAIL(qPrintable(writeMutantDetails(verification.state, ref)));
    QVERIFY(verification.checked > 0);
}

QStringList leftOut(const RunState& state)
{
    QStringList names;
    for (const TestCase& test : state.tests) {
        if (test.isLeftOut())
            names << test.name + (test.state == TestCase::State::Flaky ? " flaky" : " failing");
    }
    names.sort();
    return names;
}

} // namespace mutalens::testing
