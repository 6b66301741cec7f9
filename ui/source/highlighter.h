#pragma once

#include "core/model/sourcefile.h"

#include <QTextLayout>

#include <memory>

namespace mutalens {

/// Syntax colours for a file, worked out only for the statements that are shown. This is the one home of
/// KSyntaxHighlighting.
class Highlighter
{
public:
    using Formats = QList<QTextLayout::FormatRange>;

    Highlighter(const SourceFile& file, LineIndex lines);
    ~Highlighter();

    Formats line(int number);
    /// For another text in place of that line.
    Formats alternative(int number, const QString& text);

private:
    class Engine;
    std::unique_ptr<Engine> m_engine;
};

} // namespace mutalens
