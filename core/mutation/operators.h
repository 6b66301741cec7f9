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
    /// What Stryker's comments call such an edit, if it has the like.
    QString strykerName;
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
        QString strykerName;
        /// One edit for each match, instead of one for all.
        QRegularExpression each;
        QByteArray compose;
    };

    static QByteArrayList replacementsOfEach(const Rule& rule, const QByteArray& original);
    static std::optional<QByteArray> replacementFor(const Rule& rule, const QByteArray& text, Span span,
                                                    const Match& match);

    std::map<QByteArray, std::vector<Rule>> m_groups;
};

} // namespace mutalens
