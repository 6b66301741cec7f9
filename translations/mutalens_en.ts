<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="en" sourcelanguage="en">
<context>
    <name>mutalens::Tr</name>
    <message numerus="yes">
        <source>%n test(s) cannot run on instrumented code, such as %1. Each undetected mutant is edited in and tried against them, and they earn no coverage.</source>
        <translation>
            <numerusform>%n test cannot run on instrumented code, such as %1. Each undetected mutant is edited in and tried against it, and it earns no coverage.</numerusform>
            <numerusform>%n tests cannot run on instrumented code, such as %1. Each undetected mutant is edited in and tried against them, and they earn no coverage.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>and %Ln more: `mutalens report`</source>
        <translation>
            <numerusform>and %Ln more: `mutalens report`</numerusform>
            <numerusform>and %Ln more: `mutalens report`</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln test(s) left out:</source>
        <translation>
            <numerusform>%Ln test left out:</numerusform>
            <numerusform>%Ln tests left out:</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>and %Ln more</source>
        <translation>
            <numerusform>and %Ln more</numerusform>
            <numerusform>and %Ln more</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln source file(s)</source>
        <translation>
            <numerusform>%Ln source file</numerusform>
            <numerusform>%Ln source files</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Reached by %Ln test(s)</source>
        <translation>
            <numerusform>Reached by %Ln test</numerusform>
            <numerusform>Reached by %Ln tests</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%L1 of %Ln line(s)</source>
        <translation>
            <numerusform>%L1 of %Ln line</numerusform>
            <numerusform>%L1 of %Ln lines</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%L1 of %Ln public method(s)</source>
        <translation>
            <numerusform>%L1 of %Ln public method</numerusform>
            <numerusform>%L1 of %Ln public methods</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln mutant(s) pending</source>
        <translation>
            <numerusform>%Ln mutant pending</numerusform>
            <numerusform>%Ln mutants pending</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln verdict(s) out of date</source>
        <translation>
            <numerusform>%Ln verdict out of date</numerusform>
            <numerusform>%Ln verdicts out of date</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln harness error(s)</source>
        <translation>
            <numerusform>%Ln harness error</numerusform>
            <numerusform>%Ln harness errors</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>unit tests miss line(s) %1</source>
        <translation>
            <numerusform>unit tests miss line %1</numerusform>
            <numerusform>unit tests miss lines %1</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln mutant(s) judged</source>
        <translation>
            <numerusform>%Ln mutant judged</numerusform>
            <numerusform>%Ln mutants judged</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln test(s) pass</source>
        <translation>
            <numerusform>%Ln test passes</numerusform>
            <numerusform>%Ln tests pass</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln unit test(s)</source>
        <translation>
            <numerusform>%Ln unit test</numerusform>
            <numerusform>%Ln unit tests</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%L1 of %Ln statement(s)</source>
        <translation>
            <numerusform>%L1 of %Ln statement</numerusform>
            <numerusform>%L1 of %Ln statements</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>and %Ln more line(s)</source>
        <translation>
            <numerusform>and %Ln more line</numerusform>
            <numerusform>and %Ln more lines</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln verdict(s) checked</source>
        <translation>
            <numerusform>%Ln verdict checked</numerusform>
            <numerusform>%Ln verdicts checked</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln disagreement(s)</source>
        <translation>
            <numerusform>%Ln disagreement</numerusform>
            <numerusform>%Ln disagreements</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>`mutalens list` shows the %Ln open mutant(s), and `mutalens show ID` explains one.</source>
        <translation>
            <numerusform>`mutalens list` shows the %Ln open mutant, and `mutalens show ID` explains one.</numerusform>
            <numerusform>`mutalens list` shows the %Ln open mutants, and `mutalens show ID` explains one.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>It could be meant for any of %Ln mutant(s). It counts again once it is confirmed on one.</source>
        <translation>
            <numerusform>It could be meant for any of %Ln mutant. It counts again once it is confirmed on one.</numerusform>
            <numerusform>It could be meant for any of %Ln mutants. It counts again once it is confirmed on one.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln open mutant(s)</source>
        <translation>
            <numerusform>%Ln open mutant</numerusform>
            <numerusform>%Ln open mutants</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Decide · %Ln mutant(s)</source>
        <translation>
            <numerusform>Decide · %Ln mutant</numerusform>
            <numerusform>Decide · %Ln mutants</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln more mutant(s) share this cause. X unfolds them.</source>
        <translation>
            <numerusform>%Ln more mutant shares this cause. X unfolds it.</numerusform>
            <numerusform>%Ln more mutants share this cause. X unfolds them.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Hides %Ln mutant(s): %L1 open and %L2 detected.</source>
        <translation>
            <numerusform>Hides %Ln mutant: %L1 open and %L2 detected.</numerusform>
            <numerusform>Hides %Ln mutants: %L1 open and %L2 detected.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln assertion(s)</source>
        <translation>
            <numerusform>%Ln assertion</numerusform>
            <numerusform>%Ln assertions</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln mutant(s)</source>
        <translation>
            <numerusform>%Ln mutant</numerusform>
            <numerusform>%Ln mutants</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Editing the source gives the same verdict(s).</source>
        <translation>
            <numerusform>Editing the source gives the same verdict.</numerusform>
            <numerusform>Editing the source gives the same verdicts.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Copied %Ln Markdown note(s).</source>
        <translation>
            <numerusform>Copied %Ln Markdown note.</numerusform>
            <numerusform>Copied %Ln Markdown notes.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln new survivor(s)</source>
        <translation>
            <numerusform>%Ln new survivor</numerusform>
            <numerusform>%Ln new survivors</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln method(s) entered scope</source>
        <translation>
            <numerusform>%Ln method entered scope</numerusform>
            <numerusform>%Ln methods entered scope</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln method(s) left scope</source>
        <translation>
            <numerusform>%Ln method left scope</numerusform>
            <numerusform>%Ln methods left scope</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln commit(s)</source>
        <translation>
            <numerusform>%Ln commit</numerusform>
            <numerusform>%Ln commits</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>kill %Ln mutant(s)</source>
        <translation>
            <numerusform>kill %Ln mutant</numerusform>
            <numerusform>kill %Ln mutants</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>cover %Ln line(s)</source>
        <translation>
            <numerusform>cover %Ln line</numerusform>
            <numerusform>cover %Ln lines</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln mark(s) to review</source>
        <translation>
            <numerusform>%Ln mark to review</numerusform>
            <numerusform>%Ln marks to review</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln contradicted mark(s)</source>
        <translation>
            <numerusform>%Ln contradicted mark</numerusform>
            <numerusform>%Ln contradicted marks</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln pseudo-tested method(s)</source>
        <translation>
            <numerusform>%Ln pseudo-tested method</numerusform>
            <numerusform>%Ln pseudo-tested methods</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln test(s) kill nothing</source>
        <translation>
            <numerusform>%Ln test kills nothing</numerusform>
            <numerusform>%Ln tests kill nothing</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln test(s) only repeat others</source>
        <translation>
            <numerusform>%Ln test only repeats others</numerusform>
            <numerusform>%Ln tests only repeat others</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln test(s) already fail</source>
        <translation>
            <numerusform>%Ln test already fails</numerusform>
            <numerusform>%Ln tests already fail</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln flaky test(s)</source>
        <translation>
            <numerusform>%Ln flaky test</numerusform>
            <numerusform>%Ln flaky tests</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln test(s)</source>
        <translation>
            <numerusform>%Ln test</numerusform>
            <numerusform>%Ln tests</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln other mutant(s) died.</source>
        <translation>
            <numerusform>%Ln other mutant died.</numerusform>
            <numerusform>%Ln other mutants died.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln run(s) added to the history. The current one is run %1.</source>
        <translation>
            <numerusform>%Ln run added to the history. The current one is run %1.</numerusform>
            <numerusform>%Ln runs added to the history. The current one is run %1.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>The coverage leaves out %Ln file(s) with mutants: %1</source>
        <translation>
            <numerusform>The coverage leaves out %Ln file with mutants: %1</numerusform>
            <numerusform>The coverage leaves out %Ln files with mutants: %1</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>The source of %Ln file(s) is neither in the report nor in the project: %1</source>
        <translation>
            <numerusform>The source of %Ln file is neither in the report nor in the project: %1</numerusform>
            <numerusform>The source of %Ln files is neither in the report nor in the project: %1</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln file(s) changed since the report was made, and so the source is not shown: %1</source>
        <translation>
            <numerusform>%Ln file changed since the report was made, and so the source is not shown: %1</numerusform>
            <numerusform>%Ln files changed since the report was made, and so the source is not shown: %1</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>The reports disagree on %Ln mutant(s), and the newest counts. For a trend, import them one at a time.</source>
        <translation>
            <numerusform>The reports disagree on %Ln mutant, and the newest counts. For a trend, import them one at a time.</numerusform>
            <numerusform>The reports disagree on %Ln mutants, and the newest counts. For a trend, import them one at a time.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>The run has %Ln mark(s) that this project lacks. They count in its point of the trend, and not in the current state.</source>
        <translation>
            <numerusform>The run has %Ln mark that this project lacks. They count in its point of the trend, and not in the current state.</numerusform>
            <numerusform>The run has %Ln marks that this project lacks. They count in its point of the trend, and not in the current state.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln mutant(s) with an unknown status</source>
        <translation>
            <numerusform>%Ln mutant with an unknown status</numerusform>
            <numerusform>%Ln mutants with an unknown status</numerusform>
        </translation>
    </message>
</context>
</TS>
