#include "ui/shell/exportmenu.h"

#include "core/base/files.h"
#include "ui/common/widgets.h"
#include "ui/shell/projectsession.h"

namespace mutalens {

ExportMenu::ExportMenu(const ProjectSession& session, QWidget* window)
    : QMenu(Tr::tr("E&xport"), window), m_session(session)
{
    addFormat(ReportFormat::Html, Tr::tr("Export an &HTML Page…"), "mutalens.html");
    addFormat(ReportFormat::Markdown, Tr::tr("Export a &Markdown Summary…"), "mutalens.md");
    addFormat(ReportFormat::Csv, Tr::tr("Export &CSV…"), "mutalens.csv");
    addFormat(ReportFormat::Sarif, Tr::tr("Export &SARIF…"), "mutalens.sarif");
    addFormat(ReportFormat::Elements, Tr::tr("Export Stryker's &Report Format…"), "mutalens.json");
    addFormat(ReportFormat::Summary, Tr::tr("Export a &JSON Summary…"), "mutalens-summary.json");
    connect(&session, &ProjectSession::stateReplaced, this, [this] {
        for (QAction* action : actions())
            action->setEnabled(m_session.hasResults());
    });
}

void ExportMenu::addFormat(ReportFormat format, const QString& title, const QString& fileName)
{
    const auto write = [this, format](const QString& path) {
        const std::optional<qint64> earlier = m_session.comparedRun();
        m_writer.run(
            [path, root = m_session.project().root,
             options = ReportOptions{.format = format, .against = earlier ? QString::number(*earlier) : QString()}] {
                return attempt([&] { writeFileAtomically(path, orThrow(makeReport(root, options)).content); });
            },
            [this, path](const Result<void>& result) {
                if (result)
                    emit written(path);
                else
                    emit failed(result.error().message);
            });
    };
    addAction(title, this, [=, this] {
        askWhereToSave(parentWidget(), Tr::tr("Export"), fileName, {"*." + fileName.section(u'.', -1)}, write);
    })->setEnabled(false);
}

} // namespace mutalens
