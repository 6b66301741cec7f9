#pragma once

#include "core/model/text.h"

#include <QTextLayout>

#include <memory>

namespace mutalens {

/// Syntax colours for a file, worked out only as far as lines are asked for. This is the one home of
/// KSyntaxHighlighting.
class Highlighter
{
public:
    using Formats = QList<QTextLayout::FormatRange>;

    Highlighter(const QString& path, LineIndex lines);
    ~Highlighter();

    Formats line(int number);
    /// For another text in place of that line.
    Formats alternative(int number, const QString& text);

private:
    class Engine;
    std::unique_ptr<Engine> m_engine;
};

} // namespace mutalens
