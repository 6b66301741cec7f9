#pragma once

#include "core/model/text.h"

#include <QHash>

#include <map>
#include <memory>

struct TSLanguage;

namespace mutalens {

struct Capture {
    QByteArray name;
    /// Without the redundant parentheses around the node.
    Span span;
    Span withParentheses;
};

struct Match {
    std::vector<Capture> captures;
    /// From the pattern's `#set!` directives.
    QHash<QByteArray, QByteArray> properties;

    const Capture* find(const char* name) const;
    /// For a capture that the pattern always has.
    Span span(const char* name) const;
};

struct TokenDepth {
    int own = 0;
    /// Of the nearest node that also holds the token before.
    int shared = 0;
};

/// What the queries found in a file. The syntax tree is gone by now: everything after this works on spans.
class ParsedFile
{
public:
    /// The leaves of the tree, without comments.
    std::vector<Span> tokens;
    /// In step with the tokens. Together they give the tree's shape, without redundant parentheses.
    std::vector<TokenDepth> depths;

    void add(const Match& match);
    /// The matches that have a capture of this name, which has no dot in it.
    const std::vector<Match>& matches(const char* role) const;
    /// The spans of those matches' capture of the same name, outer before inner.
    std::vector<Span> spans(const char* role) const;
    /// The index of the first token that begins at or after the offset.
    int tokenFrom(int offset) const;

private:
    std::map<QByteArray, std::vector<Match>> m_matches;
};

enum class SyntaxErrors { Refused, Skipped };

/// A tree-sitter grammar with its compiled query. This is the only place that knows tree-sitter.
class Grammar
{
public:
    static constexpr int kMaxBytes = 4 * 1024 * 1024;
    static constexpr int kMaxDepth = 1000;

    Grammar(const TSLanguage* language, const QByteArray& query);
    ~Grammar();

    /// Throws an Error that names `path` and the place of the first syntax error, or the limit that the file is past.
    /// Then it first tries the text as `disguise` changes it, without moving anything, to get round the grammar's gaps.
    ParsedFile parse(const QString& path, const QByteArray& text, SyntaxErrors errors,
                     QByteArray (*disguise)(const QByteArray&) = nullptr) const;

private:
    struct Compiled;
    std::unique_ptr<Compiled> m_compiled;
};

} // namespace mutalens
