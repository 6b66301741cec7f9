#include "core/base/configfile.h"

#include "core/base/files.h"
#include "core/base/result.h"

#include <QFileInfo>
#include <QRegularExpression>
#include <toml++/toml.h>

#include <sstream>

namespace mutalens {
namespace {

void flatten(const toml::node& node, const QString& key, std::map<QString, ConfigFile::Entry>& entries)
{
    using enum ConfigFile::Entry::Type;
    if (const toml::table* table = node.as_table()) {
        for (const auto& [name, child] : *table)
            flatten(child, (key.isEmpty() ? key : key + u'.') + QString::fromStdString(std::string(name.str())),
                    entries);
        return;
    }
    ConfigFile::Entry& entry = entries[key];
    entry.line = static_cast<int>(node.source().begin.line);
    if (const toml::array* array = node.as_array()) {
        for (const toml::node& element : *array)
            flatten(element, key, entries);
        entry.type = array->empty() || array->is_homogeneous(toml::node_type::string) ? List : Other;
    } else if (const auto* text = node.as_string()) {
        entry.type = Text;
        entry.values << QString::fromStdString(text->get());
    } else if (node.is_number()) {
        entry = {Number, entry.values, entry.line, node.value_or(0.0)};
    } else if (node.is_boolean()) {
        entry = {Boolean, entry.values, entry.line, node.value_or(false) ? 1.0 : 0.0};
    }
}

/// toml++ counts columns in code points, from after a byte order mark.
qsizetype offsetOf(const QByteArray& text, toml::source_position position)
{
    qsizetype offset = text.startsWith("\xEF\xBB\xBF") ? 3 : 0;
    for (uint line = 1; line < position.line; ++line)
        offset = text.indexOf('\n', offset) + 1;
    const std::u32string rest = QString::fromUtf8(text.mid(offset)).toStdU32String();
    return offset + QString::fromStdU32String(rest.substr(0, position.column - 1)).toUtf8().size();
}

} // namespace

ConfigFile ConfigFile::fromToml(const QString& path)
{
    return QFileInfo(path).isFile() ? fromToml(QFileInfo(path).fileName(), readFile(path)) : ConfigFile();
}

ConfigFile ConfigFile::fromToml(const QString& name, const QByteArray& text)
{
    ConfigFile file;
    try {
        flatten(toml::parse(text.toStdString()), {}, file.m_entries);
    } catch (const toml::parse_error& error) {
        failInput(Tr::tr("%1:%2: this is not valid TOML: %3. Correct that line.")
                      .arg(name, QString::number(error.source().begin.line), QString::fromUtf8(error.what())));
    }
    return file;
}

ConfigFile ConfigFile::fromIni(const QString& path)
{
    static const QRegularExpression assignment(R"(^([^=:]+?)\s*[=:]\s*(.*)$)");
    ConfigFile file;
    if (!QFileInfo(path).isFile())
        return file;
    QString section;
    Entry* open = nullptr;
    qsizetype keyIndent = 0;
    for (const QString& line : QTextStream(readFile(path)).readAll().replace(u'\r', u'\n').split(u'\n')) {
        QString content = line.trimmed();
        if (content.isEmpty() || content.startsWith(u'#') || content.startsWith(u';'))
            continue;
        if (const qsizetype indent = line.indexOf(content); !open || indent <= keyIndent) {
            keyIndent = indent;
            open = nullptr;
            const QRegularExpressionMatch match = assignment.match(content);
            if (content.startsWith(u'['))
                section = content.mid(1).section(u']', 0, 0);
            else if (match.hasMatch())
                open = &file.m_entries[section + u'.' + match.captured(1).toLower()];
            content = match.captured(2);
        }
        if (open && !content.isEmpty())
            open->values << content;
    }
    return file;
}

QStringList ConfigFile::values(const QString& key) const
{
    const auto found = m_entries.find(key);
    return found == m_entries.end() ? QStringList() : found->second.values;
}

bool ConfigFile::hasTable(const QString& name) const
{
    const auto first = m_entries.lower_bound(name + u'.');
    return first != m_entries.end() && first->first.startsWith(name + u'.');
}

QByteArray tomlString(const QString& text)
{
    std::ostringstream stream;
    stream << toml::toml_formatter(toml::value(text.toStdString()), toml::format_flags::allow_unicode_strings);
    return QByteArray::fromStdString(stream.str());
}

QByteArray tomlList(const QStringList& texts)
{
    QByteArrayList items;
    std::ranges::transform(texts, std::back_inserter(items), tomlString);
    constexpr int kMostOnOneLine = 4;
    return items.size() > kMostOnOneLine ? "[\n    " + items.join(",\n    ") + ",\n]" : '[' + items.join(", ") + ']';
}

QByteArray withTomlValue(const QByteArray& text, const QString& table, const QString& key, const QByteArray& value)
{
    const toml::table document = toml::parse(text.toStdString());
    const toml::table* section = document[table.toStdString()].as_table();
    const QByteArray lineBreak = text.contains("\r\n") ? "\r\n" : "\n";
    const QByteArray lines = QByteArray(value).replace("\n", lineBreak);
    const QByteArray assignment = key.toUtf8() + " = " + lines;
    if (!section)
        return text + (text.isEmpty() ? "" : lineBreak) + '[' + table.toUtf8() + ']' + lineBreak + assignment
               + lineBreak;
    if (const toml::node* old = section->get(key.toStdString())) {
        const qsizetype begin = offsetOf(text, old->source().begin);
        return QByteArray(text).replace(begin, offsetOf(text, old->source().end) - begin, lines);
    }
    const qsizetype header = offsetOf(text, section->source().begin);
    if (section->is_inline())
        return QByteArray(text).insert(header + 1, assignment + (section->empty() ? "" : ", "));
    if (text[header] != '[')
        return QByteArray(text).insert(header, table.toUtf8() + '.' + assignment + lineBreak);
    const qsizetype lineEnd = text.indexOf(lineBreak, header);
    return QByteArray(text).insert(lineEnd < 0 ? text.size() : lineEnd, lineBreak + assignment);
}

} // namespace mutalens
