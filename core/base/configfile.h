#pragma once

#include <QStringList>

#include <map>

namespace mutalens {

/// A TOML or INI file as lists of strings under dotted keys. A missing file is empty. This is the one home of toml++.
class ConfigFile
{
public:
    struct Entry {
        enum class Type { Text, List, Number, Boolean, Other };

        Type type = Type::Other;
        QStringList values;
        int line = 0;
        /// 1 for true.
        double number = 0;
    };

    /// Throws an Error that names the place of a syntax error. The tables in an array share their keys.
    static ConfigFile fromToml(const QString& path);
    static ConfigFile fromToml(const QString& name, const QByteArray& text);
    /// Python's dialect, in which indented lines continue a value. Each line is one of the values.
    static ConfigFile fromIni(const QString& path);

    const std::map<QString, Entry>& entries() const { return m_entries; }
    QStringList values(const QString& key) const;
    bool hasTable(const QString& name) const;

private:
    std::map<QString, Entry> m_entries;
};

QByteArray tomlString(const QString& text);
QByteArray tomlList(const QStringList& texts);

/// Sets one key of a valid TOML text to a value in TOML syntax, and keeps the comments and layout around it.
QByteArray withTomlValue(const QByteArray& text, const QString& table, const QString& key, const QByteArray& value);

} // namespace mutalens
