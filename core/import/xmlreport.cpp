#include "core/import/xmlreport.h"

#include "core/base/tr.h"

#include <QRegularExpression>

namespace mutalens {
namespace {

/// PIT writes the control characters in test names as XML 1.1 does, under a header that says 1.0.
QString withoutControlReferences(const QByteArray& text)
{
    static const QRegularExpression control(
        R"(&#0*(?:[0-8]|1[124-9]|2\d|3[01]);|&#x0*(?:[0-8bcef]|1[\da-f]);|[\x00-\x08\x0b\x0c\x0e-\x1f])",
        QRegularExpression::CaseInsensitiveOption);
    return QString::fromUtf8(QByteArrayView(text).trimmed()).replace(control, "\uFFFD");
}

} // namespace

XmlReport::XmlReport(const ReportFile& file) : m_file(file), m_reader(withoutControlReferences(file.text))
{
    m_reader.setNamespaceProcessing(false);
    next();
}

bool XmlReport::next()
{
    constexpr int kElementsBetweenNews = 5000;
    while (!m_reader.atEnd()) {
        const QXmlStreamReader::TokenType token = m_reader.readNext();
        if (token == QXmlStreamReader::DTD && !m_reader.entityDeclarations().isEmpty())
            refuse(Tr::tr("it declares entities, which no report does. They are never loaded."));
        if (token == QXmlStreamReader::EndElement)
            m_open.removeLast();
        if (token != QXmlStreamReader::StartElement)
            continue;
        m_open << name();
        if (m_open.size() > ReportFile::kMostDepth)
            refuse(tooDeepText());
        if (++m_elements % kElementsBetweenNews == 0)
            m_file.pace.reach(m_reader.characterOffset(), m_file.text.size());
        return true;
    }
    if (m_reader.hasError()) {
        refuse(m_reader.error() == QXmlStreamReader::PrematureEndOfDocumentError
                   ? cutOffText()
                   : Tr::tr("this is not well-formed XML: %1").arg(m_reader.errorString()));
    }
    return false;
}

QString XmlReport::takeText()
{
    m_open.removeLast();
    return m_reader.readElementText().trimmed();
}

void XmlReport::refuse(const QString& cause) const
{
    m_file.refuseAt(m_reader.lineNumber(), m_reader.columnNumber() + 1, cause);
}

} // namespace mutalens
