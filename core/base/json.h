#pragma once

#include <QByteArray>
#include <QFloat16> // Clang tries Qt's comparisons on any JSON value, and needs the whole type for that.
#include <QString>
#include <QStringList>
#include <nlohmann/json.hpp>

template <>
struct nlohmann::adl_serializer<QString> {
    template <typename BasicJson>
    static void to_json(BasicJson& json, const QString& text)
    {
        json = text.toStdString();
    }
    template <typename BasicJson>
    static void from_json(const BasicJson& json, QString& text)
    {
        text = QString::fromStdString(json.template get_ref<const std::string&>());
    }
};

template <>
struct nlohmann::adl_serializer<QByteArray> {
    template <typename BasicJson>
    static void to_json(BasicJson& json, const QByteArray& bytes)
    {
        json = bytes.toStdString();
    }
    template <typename BasicJson>
    static void from_json(const BasicJson& json, QByteArray& bytes)
    {
        bytes = QByteArray::fromStdString(json.template get_ref<const std::string&>());
    }
};

namespace mutalens {

using Json = nlohmann::json;

inline QByteArray toText(const Json& json, int indent = -1)
{
    return QByteArray::fromStdString(json.dump(indent, ' ', false, Json::error_handler_t::replace));
}

} // namespace mutalens
