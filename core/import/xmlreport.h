#pragma once

#include "core/import/reportfile.h"

#include <QXmlStreamReader>

namespace mutalens {

/// Walks an XML report. It loads no DTD and expands no entity, and throws where the file is not well-formed.
class XmlReport
{
public:
    /// Stands on the root element.
    explicit XmlReport(const ReportFile& file);

    /// Moves to the next element at any depth. False at the end of the document.
    bool next();
    bool is(const char* name) const { return m_reader.name() == QLatin1String(name); }
    /// Whether the element stands directly in one of this name.
    bool isIn(const char* parent) const { return m_open.value(m_open.size() - 2) == QLatin1String(parent); }
    QString name() const { return m_reader.name().toString(); }
    QString attribute(const char* name) const
    {
        return m_reader.attributes().value(QLatin1String(name)).toString().trimmed();
    }
    /// Of an element with no others in it, without the blanks at its ends.
    QString takeText();
    [[noreturn]] void refuse(const QString& cause) const;

private:
    const ReportFile& m_file;
    QXmlStreamReader m_reader;
    QStringList m_open;
    int m_elements = 0;
};

} // namespace mutalens
