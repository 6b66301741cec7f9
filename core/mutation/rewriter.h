#pragma once

#include "core/model/text.h"

namespace mutalens {

/// Collects changes to a text by their places in the original, and applies them in one pass.
class Rewriter
{
public:
    explicit Rewriter(QByteArray text) : m_text(std::move(text)) {}

    /// Wraps nest by their spans. Of two with the same span, the one added first is outside.
    void wrap(Span span, const QByteArray& before, const QByteArray& after);
    /// Goes after all that ends at the offset and before all that begins there, in the order added.
    void insert(int offset, const QByteArray& text);
    /// The span must hold no other change.
    void replace(Span span, const QByteArray& text);

    QByteArray result();

private:
    enum class Step { Close, Insert, Open, Replace };

    struct Change {
        int offset = 0;
        Step step = Step::Insert;
        /// Orders the changes of one step at one offset.
        std::pair<int, int> rank;
        int removed = 0;
        QByteArray text;
    };

    QByteArray m_text;
    std::vector<Change> m_changes;
};

} // namespace mutalens
