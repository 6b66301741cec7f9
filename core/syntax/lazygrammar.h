#pragma once

#include "core/base/files.h"
#include "core/syntax/grammar.h"

#include <mutex>

namespace mutalens {

/// Compiling a query takes up to some tenths of a second, so it waits for the first file.
class LazyGrammar
{
public:
    using Parser = const TSLanguage* (*)();

    /// The queries are named as in "java/structure".
    LazyGrammar(Parser parser, QStringList queries) : m_parser(parser), m_queries(std::move(queries)) {}

    const Grammar* operator->() const
    {
        std::call_once(m_once, [this] {
            QByteArray query;
            for (const QString& file : m_queries)
                query += readFile(":/languages/" + file + ".scm");
            m_compiled = std::make_unique<Grammar>(m_parser(), query);
        });
        return m_compiled.get();
    }

private:
    Parser m_parser;
    QStringList m_queries;
    mutable std::once_flag m_once;
    mutable std::unique_ptr<Grammar> m_compiled;
};

} // namespace mutalens
