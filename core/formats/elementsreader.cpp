#include "core/formats/elementsreader.h"

#include "core/base/json.h"
#include "core/base/result.h"
#include "core/formats/elementsreport.h"

#include <QTextStream>

namespace mutalens {
namespace {

constexpr int kDeepestReport = 64;

Span spanAt(const LineIndex& lines, const Json& location)
{
    const auto offset = [&](const Json& place) { return lines.offsetAt({place.at("line"), place.at("column")}); };
    return {offset(location.at("start")), offset(location.at("end"))};
}

int methodAt(const Json& index, const SourceFile& file)
{
    const int method = index;
    if (method < -1 || method >= std::ssize(file.methods))
        throw std::out_of_range("no such method");
    return method;
}

void readStructure(const Json& json, const LineIndex& lines, SourceFile& file)
{
    file.traced = json.at("traced");
    for (const Json& scope : json.at("classes"))
        file.classes.push_back({scope.at("name").get<QString>(), scope.at("firstLine"), scope.at("lastLine")});
    for (const Json& entry : json.at("methods")) {
        const auto kind =
            std::ranges::find(kMethodKindNames, entry.at("kind").get<std::string>()) - kMethodKindNames.begin();
        Method& method = file.methods.emplace_back(
            entry.at("name").get<QString>(), entry.at("className").get<QString>(), static_cast<Method::Kind>(kind),
            spanAt(lines, entry.at("location")), entry.at("line").get<int>());
        for (const Json& test : entry.at("unitTests"))
            method.unitTests.push_back(test.get<QString>().toInt());
    }
    for (const Json& entry : json.at("statements"))
        file.statements.push_back(
            {entry.at("line"), methodAt(entry.at("method"), file), entry.at("covered"), entry.at("coveredDirectly")});
}

Mutant readMutant(const Json& json, const LineIndex& lines, const SourceFile& file)
{
    const Json& own = json.at("mutalens");
    const QString status = own.value("verdict", json.at("status").get<QString>());
    const std::optional<Verdict> verdict = parseVerdict(status);
    if (!verdict)
        throw std::out_of_range("unknown status " + status.toStdString());
    const Json& anchor = own.at("anchor");
    const auto hash = [&](int part) { return anchor.at(part).get<QString>().toULongLong(nullptr, 16); };
    Mutant mutant{.id = json.at("id").get<QString>(),
                  .operatorName = json.at("mutatorName").get<QString>(),
                  .span = spanAt(lines, json.at("location")),
                  .replacement = json.at("replacement").get<QByteArray>(),
                  .line = json.at("location").at("start").at("line"),
                  .symbol = own.at("symbol").get<QString>(),
                  .method = methodAt(own.at("method"), file),
                  .outcome = {.verdict = *verdict, .outOfDate = own.at("outOfDate")},
                  .anchor = {hash(0), hash(1), hash(2), anchor.at(3)}};
    if (const auto mark = own.find("mark"); mark != own.end()) {
        mutant.marking = {
            std::make_shared<Mark>(parseMarkKind(mark->at("mark").get<QString>()).value_or(Mark::Kind::NeedsTest),
                                   mark->at("reason").get<QString>()),
            mark->at("standing").get<QString>() != standingName(Standing::ToReview)};
    }
    return mutant;
}

RunState readState(const Json& report)
{
    const Json& run = report.at("mutalens").at("run");
    const auto text = [&](const char* key) { return run.at(key).is_null() ? QString() : run.at(key).get<QString>(); };
    RunState state{{.id = run.at("id"),
                    .started = QDateTime::fromString(text("started"), Qt::ISODateWithMs).toLocalTime(),
                    .commit = text("commit"),
                    .branch = text("branch"),
                    .configuration = text("configuration").toUtf8(),
                    .label = text("label")}};
    for (const auto& [path, json] : report.at("files").items()) {
        SourceFile& file = state.files.emplace_back(QString::fromStdString(path), json.at("language").get<QString>(),
                                                    json.at("source").get<QByteArray>());
        const LineIndex lines(file.text);
        readStructure(json.at("mutalens"), lines, file);
        for (const Json& mutant : json.at("mutants"))
            file.mutants.push_back(readMutant(mutant, lines, file));
    }
    std::ranges::sort(state.files, {}, &SourceFile::path);
    return state;
}

} // namespace

RunState readElementsReport(const QString& name, const QByteArray& text)
{
    const auto refuse = [&](const QString& cause) {
        failInput(Tr::tr("%1 cannot be compared with: %2. Write it with `mutalens report --format elements`.")
                      .arg(name, cause));
    };
    try {
        const Json report =
            Json::parse(QTextStream(text).readAll().toStdString(), [&](int depth, Json::parse_event_t, const Json&) {
                if (depth > kDeepestReport)
                    refuse(Tr::tr("it is nested more than %1 levels deep").arg(kDeepestReport));
                return true;
            });
        if (!report.is_object() || !report.contains("mutalens") || !report.contains("schemaVersion"))
            refuse(Tr::tr("it is another kind of file"));
        if (const int version = report["mutalens"].at("formatVersion"); version > kElementsExtrasVersion)
            failInput(Tr::tr("%1 has format %2, and this Mutalens reads format %3. Upgrade Mutalens.")
                          .arg(name, QString::number(version), QString::number(kElementsExtrasVersion)));
        return readState(report);
    } catch (const std::exception& problem) {
        refuse(QString::fromUtf8(problem.what()).section("] ", -1).left(200));
        return {};
    }
}

} // namespace mutalens
