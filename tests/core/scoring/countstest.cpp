#include "core/triage/wording.h"
#include "tests/support/registry.h"

#include <random>

namespace mutalens::testing {

class CountsTest : public QObject
{
    Q_OBJECT

    static Counts countsOf(std::pair<int, int> lines, std::pair<int, int> mutants, std::pair<int, int> methods)
    {
        Counts counts{.coveredLines = lines.first,
                      .lines = lines.second,
                      .methodsInScope = methods.first,
                      .publicMethods = methods.second};
        counts[Verdict::Killed] = mutants.first;
        counts[Verdict::Survived] = mutants.second - mutants.first;
        return counts;
    }

private slots:
    void thePublishedExamplesComeOut()
    {
        QCOMPARE(percentText(countsOf({84, 100}, {11, 24}, {2, 6}).eqs()), "13%");
        QCOMPARE(percentText(countsOf({69, 100}, {90, 100}, {68, 100}).eqs()), "42%");
    }

    void onlyJudgedMutantsCountInTheScore()
    {
        Counts counts;
        counts.verdicts.fill(1);
        counts[Verdict::Timeout] = 5;
        QCOMPARE(counts.mutationScore(), Ratio());
        counts[Verdict::Pending] = 0;
        QCOMPARE(counts.mutationScore(), 0.75);
        QVERIFY(!counts.isComplete());
    }

    void whatIsNotMeasuredIsUnknown()
    {
        QCOMPARE(Counts().coverage(), Ratio());
        QCOMPARE(Counts().mutationScore(), Ratio());
        QCOMPARE(eqsText(countsOf({1, 2}, {1, 2}, {0, 0})), "not applicable");
        Counts untraced = countsOf({0, 10}, {41, 100}, {0, 3});
        untraced.untracedFiles = untraced.filesWithoutCoverage = 1;
        QCOMPARE(untraced.eqs(), Ratio());
        QCOMPARE(percentText(untraced.coverage()), "–");
        QCOMPARE(eqsText(untraced), "at most 41");
    }

    void roundingClaimsNeitherAllNorNothing()
    {
        QCOMPARE(percentText(0.999), "99%");
        QCOMPARE(percentText(0.001), "1%");
        QCOMPARE(percentText(1.0), "100%");
    }

    void partsAddUpToTheWhole()
    {
        std::mt19937 random(7);
        RunState state;
        for (const char* path : {"a/b/one.py", "a/two.py", "ab/three.py"}) {
            SourceFile file{.path = path, .traced = true, .classes = {{"First", 1, 20}, {"Second", 21, 40}}};
            for (int line = 1; line <= 40; ++line) {
                if (line % 5 == 1)
                    file.methods.push_back({.line = line, .unitTests = {0}});
                file.statements.push_back({line, (line - 1) / 5, random() % 4 > 0, random() % 8 > 0});
                file.mutants.push_back(
                    {.line = line, .method = (line - 1) / 5, .outcome = {kVerdicts.at(random() % kVerdicts.size())}});
            }
            Counts byMethod;
            for (const MethodScore& score : scoreMethods(file))
                byMethod += score.counts;
            QCOMPARE(byMethod, countFile(file));
            Counts byClass = countClass(file, scoreMethods(file), file.classes[0]);
            byClass += countClass(file, scoreMethods(file), file.classes[1]);
            QCOMPARE(byClass, countFile(file));
            state.files.push_back(file);
        }
        QCOMPARE(countPath(state, "a").lines, 80);
        Counts byFolder = countFolders(state).at("a");
        byFolder += countFolders(state).at("ab");
        QCOMPARE(byFolder, countPath(state));
    }
};

const bool kCountsTest = registerTest<CountsTest>();

} // namespace mutalens::testing

#include "countstest.moc"
