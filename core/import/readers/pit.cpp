#include "core/import/readers/readers.h"

#include "core/base/tr.h"

#include <QRegularExpression>

namespace mutalens::readers {
namespace {

struct Mutation {
    QString status;
    QHash<QString, QString> fields;
    int index = 0;
};

QString outerClassPath(const QString& className)
{
    return className.section(u'$', 0, 0).replace(u'.', u'/');
}

/// From `pkg.T.m(pkg.T)`, or JUnit 5's `pkg.T.[engine:junit-jupiter]/[class:pkg.T]/[method:m()]`.
int testNamed(const QString& raw, ToolReport& report)
{
    static const QRegularExpression plain(R"(^([\w.$]+)\.(.+)\(\1\)$)");
    static const QRegularExpression step(R"(\[(?!engine:|class:|runner:)[\w-]+:(.*?)\](?=/|$))");
    if (const QRegularExpressionMatch match = plain.match(raw); match.hasMatch())
        return report.test(outerClassPath(match.captured(1)) + ".java", match.captured(2));
    QStringList steps;
    for (const QRegularExpressionMatch& match : step.globalMatch(raw))
        steps << match.captured(1);
    return steps.isEmpty() ? report.test({}, raw)
                           : report.test(outerClassPath(raw.section(".[", 0, 0)) + ".java", steps.join("::"));
}

QList<int> testsNamed(const QStringList& names, QHash<QString, int>& known, ToolReport& report)
{
    QList<int> indexes;
    for (const QString& name : names) {
        if (name.isEmpty())
            continue;
        if (!known.contains(name))
            known.insert(name, testNamed(name, report));
        indexes << known[name];
    }
    return asTestList(indexes);
}

void addMutation(const Mutation& mutation, QHash<QString, int>& tests, ToolReport& report)
{
    using enum Verdict;
    const auto field = [&](const char* name) { return mutation.fields.value(name); };
    const QString className = field("mutatedClass");
    const QString package = className.section(u'.', 0, -2).replace(u'.', u'/');
    // As in `….MathMutator`, and `….RemoveConditionalMutator_EQUAL_IF`.
    Mutant mutant{.operatorName = field("mutator").section(u'.', -1).remove("Mutator"),
                  .symbol = className.section(u'.', -1).replace(u'$', u'.') + u'.' + field("mutatedMethod"),
                  .outcome = outcomeOf(mutation.status, {{"KILLED", Killed},
                                                         {"SURVIVED", Survived},
                                                         {"NO_COVERAGE", NoCoverage},
                                                         {"TIMED_OUT", Timeout},
                                                         {"NON_VIABLE", CompileError},
                                                         {"MEMORY_ERROR", RuntimeError},
                                                         {"RUN_ERROR", RuntimeError},
                                                         {"NOT_STARTED", Pending},
                                                         {"STARTED", Pending},
                                                         {"EQUIVALENT", Ignored}}),
                  .description = field("description")};
    const QStringList killers = field("killingTests").split(u'|') << field("killingTest");
    mutant.outcome.allKillers = testsNamed(killers, tests, report);
    mutant.evidence.reachedBy =
        testsNamed(killers + field("succeedingTests").split(u'|') + field("coveringTests").split(u'|'), tests, report);
    report.file((package.isEmpty() ? package : package + u'/') + field("sourceFile"))
        .add(mutant, {Lead::Kind::Bytecode, {field("lineNumber").toInt(), mutation.index}});
}

} // namespace

void readPit(XmlReport& xml, ToolReport& report)
{
    QHash<QString, int> tests;
    std::optional<Mutation> mutation;
    int count = 0;
    int detected = 0;
    for (bool hasMore = true; hasMore;) {
        hasMore = xml.next();
        if (mutation && (!hasMore || xml.is("mutation"))) {
            if (mutation->fields.value("sourceFile").isEmpty())
                xml.refuse(Tr::tr("the mutation before this place has no sourceFile."));
            addMutation(*mutation, tests, report);
        }
        if (hasMore && xml.is("mutation")) {
            mutation = {xml.attribute("status")};
            detected += xml.attribute("detected").toLower() == "true" ? 1 : 0;
            report.info.toolScore = static_cast<double>(detected) / ++count;
        } else if (hasMore && mutation && xml.is("index")) {
            mutation->index = xml.takeText().toInt();
        } else if (static const QStringList wanted{"sourceFile", "mutatedClass", "mutatedMethod", "lineNumber",
                                                   "mutator", "description", "killingTest", "killingTests",
                                                   "succeedingTests", "coveringTests"};
                   hasMore && mutation && wanted.contains(xml.name())) {
            const QString name = xml.name();
            mutation->fields[name] = xml.takeText();
        }
    }
}

} // namespace mutalens::readers
