#pragma once

#include "core/project/reporting.h"
#include "ui/common/background.h"

#include <QMenu>

namespace mutalens {

class ProjectSession;

/// Writes the current state to a file, in any of the formats.
class ExportMenu final : public QMenu
{
    Q_OBJECT

public:
    ExportMenu(const ProjectSession& session, QWidget* window);

signals:
    void written(const QString& path);
    void failed(const QString& message);

private:
    void addFormat(ReportFormat format, const QString& title, const QString& fileName);

    const ProjectSession& m_session;
    Background m_writer;
};

} // namespace mutalens
