#pragma once

#include "core/syntax/grammar.h"

#include <QRegularExpression>

namespace mutalens {

struct Edit {
    QString operatorName;
    Span span;
    QByteArray replacement;
    /// Tells the edit from its siblings, whatever the formatting: "<=", "True", "+1".
    QByteArray variant;
};

/// A language's operators.json: for each group that a query pattern can name, the edits to make.
class OperatorTable
{
public:
    explicit OperatorTable(const QByteArray& json);

    QStringList operatorNames() const;
    /// The edits of `span`. `match` provides the captures that a rule exchanges.
    std::vector<Edit> edits(const QByteArray& group, const QByteArray& text, Span span, const Match& match = {}) const;

private:
    struct Rule {
        QString operatorName;
        std::map<QByteArray, QByteArray> swaps;
        QRegularExpression match;
        QByteArray to;
        int add = 0;
        bool exchange = false;
    };

    static std::optional<QByteArray> replacementFor(const Rule& rule, const QByteArray& text, Span span,
                                                    const Match& match);

    std::map<QByteArray, std::vector<Rule>> m_groups;
};

} // namespace mutalens
